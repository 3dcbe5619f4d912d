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
        private static readonly HashSet<(Assembly Unit, int Token)> Plain = new();

        /// <summary>The Editor resumes an async method or an iterator whoever started it, so only a call may start it.</summary>
        private static readonly HashSet<(Assembly Unit, int Token)> Resumable = new();

        /// <summary>Any thread.</summary>
        public static bool AnyIsResumable => Resumable.Count > 0;

        public static void Add(MethodBase callback)
        {
            (callback.Name == nameof(IAsyncStateMachine.MoveNext) ? Resumable : Plain).Add(KeyOf(callback));
            SetFlag(callback.Module.Assembly, true);
        }

        /// <summary>For a snippet that is run again, and so means its callbacks to be called.</summary>
        public static void Release(Assembly unit)
        {
            if (Plain.RemoveWhere(key => key.Unit == unit) + Resumable.RemoveWhere(key => key.Unit == unit) > 0)
                SetFlag(unit, false);
        }

        /// <summary>Releases the async method or iterator that called the guard, if a call is starting it. Any thread.</summary>
        public static void ReleaseCaller()
        {
            if (AnyIsResumable && CallScope.OnMainThread && CallScope.MainThreadIsInACall && Caller() is { } method)
                Resumable.Remove(KeyOf(method));
        }

        /// <summary>Whether the method that called the guard is one of them, and is being called back. Any thread.</summary>
        public static bool IncludeCaller() => CallScope.OnMainThread && !CallScope.MainThreadIsInACall &&
            Caller() is { } method && (Resumable.Contains(KeyOf(method)) ||
                (Plain.Contains(KeyOf(method)) && Callback.OnThisThread() is { IsInnermost: true }));

        private static (Assembly, int) KeyOf(MethodBase method) => (method.Module.Assembly, method.MetadataToken);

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
