using System.Collections.Generic;
using System.Diagnostics;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace UnityRepl.Snippets
{
    /// <summary>
    /// The methods that were stopped for holding the main thread. We cannot know which events still have them, so each
    /// asks on entry whether it is being called back again. Main thread only, unless stated.
    /// </summary>
    internal static class StoppedCallbacks
    {
        private static readonly Dictionary<Assembly, HashSet<int>> TokensByUnit = new();

        public static void Add(MethodBase callback)
        {
            var unit = callback.Module.Assembly;
            if (!TokensByUnit.TryGetValue(unit, out var tokens)) TokensByUnit[unit] = tokens = new HashSet<int>();
            tokens.Add(callback.MetadataToken);
            SetFlag(unit, true);
        }

        /// <summary>For a snippet that is run again, and so means its callbacks to be called.</summary>
        public static void Release(Assembly unit)
        {
            if (TokensByUnit.Remove(unit)) SetFlag(unit, false);
        }

        /// <summary>Whether the method that called the guard is one of them, and is being called back. Any thread.</summary>
        public static bool IncludeCaller()
        {
            if (!CallScope.OnMainThread || TokensByUnit.Count == 0 || Caller() is not { } method) return false;
            if (!TokensByUnit.TryGetValue(method.Module.Assembly, out var tokens) || !tokens.Contains(method.MetadataToken))
                return false;
            if (method.Name != nameof(IAsyncStateMachine.MoveNext))
                return !CallScope.MainThreadIsInACall && Callback.OnThisThread() is { IsInnermost: true };
            // The Editor resumes an async method or an iterator whoever started it, so only a call may start it again.
            if (CallScope.MainThreadIsInACall) tokens.Remove(method.MetadataToken);
            return !CallScope.MainThreadIsInACall;
        }

        // How many frames of our own there are depends on what was inlined.
        private static MethodBase? Caller()
        {
            for (var depth = 1; ; depth++)
            {
                var method = new StackFrame(depth, false).GetMethod();
                if (method?.Module != typeof(Guard).Module) return method;
            }
        }

        private static void SetFlag(Assembly unit, bool isSet) =>
            SnippetAssemblies.ClassOf(unit).GetField("Stopped")!.SetValue(null, isSet);
    }
}
