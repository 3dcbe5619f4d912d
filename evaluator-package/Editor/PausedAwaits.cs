using System;
using System.Reflection;
using System.Threading;
using UnityEditor;
using UnityEngine;
using UnityRepl.Snippets;

namespace UnityRepl.Editor
{
    /// <summary>
    /// Lets the project's async methods go on when a call starts them while the game is paused, and leaves the game's
    /// own paused. They get a second context of Unity's own class, since Unity ends the process on meeting any other.
    /// </summary>
    internal sealed class PausedAwaits
    {
        private const string ContextType = "UnityEngine.UnitySynchronizationContext";
        private const string Feature = "awaiting the project's methods while Play Mode is paused";

        private static readonly OptionalApi<MethodInfo> Exec = OptionalApi.Method(ContextType, "Exec", Feature);

        private static readonly OptionalApi<ConstructorInfo> Constructor = new($"{ContextType}(int)", Feature, () =>
            OptionalApi.FindType(ContextType)?.GetConstructor(
                BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic, null, new[] { typeof(int) }, null));

        private SynchronizationContext? context;
        private Action? runPosted;

        /// <summary>Null unless the game is paused.</summary>
        public SynchronizationContext? Context => IsPaused ? context ?? Create() : null;

        private static bool IsPaused => EditorApplication.isPlaying && EditorApplication.isPaused;

        public void Tick(bool isACallRunning)
        {
            if (runPosted == null || (IsPaused && !isACallRunning)) return;
            // Once the game goes on, the next await returns the code to Unity's context.
            using var scope = new ContextScope(Context);
            try
            {
                runPosted();
            }
            catch (Exception error)
            {
                // It comes from an async void method, and Unity would log it too.
                Debug.LogException(error);
            }
        }

        private SynchronizationContext? Create()
        {
            if (Constructor.OrNull == null || Exec.OrNull == null) return null;
            context = (SynchronizationContext)Constructor.OrNull.Invoke(new object[] { Environment.CurrentManagedThreadId });
            runPosted = (Action)Exec.OrNull.CreateDelegate(typeof(Action), context);
            return context;
        }
    }
}
