using System;
using System.ComponentModel;
using System.Runtime.CompilerServices;
using System.Threading.Tasks;

namespace UnityRepl.Snippets
{
    /// <summary>The checks that the compiler adds to a snippet. Public for generated code only.</summary>
    [EditorBrowsable(EditorBrowsableState.Never)]
    public static class Guard
    {
        /// <summary>Throws when the call that this code runs for has been stopped.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static void Check()
        {
            if (StopSignal.RaisedCount != 0) CheckCurrentCall();
        }

        /// <summary>As <see cref="Check"/>, and also throws before the stack can overflow.</summary>
        public static void Enter()
        {
            Check();
            StackLimit.Ensure();
        }

        /// <summary>As <see cref="Enter()"/>, in a unit that says whether one of its callbacks has been stopped.</summary>
        public static void Enter(bool stopped) => Enter();

        /// <summary><see cref="Enter()"/> as an expression, which is always true.</summary>
        public static bool Entered()
        {
            Enter();
            return true;
        }

        /// <summary>Throws before catch clauses are nested so deeply that passing them would freeze the Editor.</summary>
        public static void EnterTry() => StackLimit.EnsureForCatch();

        /// <summary>Whether a snippet's catch clause may have this exception.</summary>
        public static bool MayCatch(Exception error) =>
            error is not SnippetStoppedException && !StackLimit.IsOverflow(error);

        /// <summary>Whether the finally block or Dispose method with this number is to run.</summary>
        public static bool BeginCleanUp(int block) => CleanUps.TryBegin(block);

        /// <summary>Follows such a block, however it ended.</summary>
        public static void EndCleanUp(int block) => CleanUps.End(block);

        /// <summary>A task that ends with the given one, or fails as soon as the call is stopped.</summary>
        public static Task Watch(Task task) => SignalFor(task) is { } signal ? Race(task, signal) : task;

        /// <summary>A task that ends with the given one, or fails as soon as the call is stopped.</summary>
        public static Task<T> Watch<T>(Task<T> task) => SignalFor(task) is { } signal ? Race(task, signal) : task;

        /// <summary>Other awaitables cannot be woken early; the check that follows them stops the code.</summary>
        public static T Watch<T>(T awaitable) => awaitable;

        private static void CheckCurrentCall() => CallScope.Current?.Stop.ThrowIfDue();

        private static StopSignal? SignalFor(Task? task)
        {
            Check();
            // Rethrown by each await of a deep recursion, one exception would gather frames in quadratic time.
            if (task?.IsFaulted == true && StackLimit.IsOverflow(task.Exception!.InnerException)) throw StackLimit.Overflow();
            var signal = CallScope.Current?.Stop;
            // Past the check, a raised signal means that a finally block is awaiting its clean-up.
            return task == null || task.IsCompleted || signal == null || signal.IsRaised ? null : signal;
        }

        private static async Task Race(Task task, StopSignal signal)
        {
            if (await Task.WhenAny(task, signal.Unwinding) != task) throw signal.Interrupt();
            await task;
        }

        private static async Task<T> Race<T>(Task<T> task, StopSignal signal)
        {
            if (await Task.WhenAny(task, signal.Unwinding) != task) throw signal.Interrupt();
            return await task;
        }
    }
}
