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
            if (Alarm.Count != 0) AnswerAlarm(isAtEntry: false);
        }

        /// <summary>As <see cref="Check"/>, and also throws before the stack can overflow.</summary>
        public static void Enter()
        {
            Check();
            StackLimit.Ensure();
        }

        /// <summary>
        /// As <see cref="Enter()"/>, for a method of a unit that says whether one of its callbacks was stopped.
        /// </summary>
        public static void Enter(bool stopped)
        {
            if (stopped && Skips()) throw SnippetStoppedException.ForCallback();
            if (Alarm.Count != 0) AnswerAlarm(isAtEntry: true);
            StackLimit.Ensure();
        }

        /// <summary>Whether the calling method is a callback that was stopped, and is being called back again.</summary>
        public static bool Skips() => StoppedCallbacks.IncludeCaller();

        /// <summary>Comes first in an async method or an iterator, which a call puts back to work by starting it.</summary>
        public static void Restart() => StoppedCallbacks.ReleaseCaller();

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

        /// <summary>The same yield, as a task that also ends while the game is paused.</summary>
        public static Task Watch(YieldAwaitable _) => Resumptions.Yield();

        /// <summary>Other awaitables cannot be woken early; the check that follows them stops the code.</summary>
        public static T Watch<T>(T awaitable) => awaitable;

        /// <summary>The check after an await, which may end on any thread and long after the alarm was lowered.</summary>
        public static void Resumed()
        {
            CallScope.Current?.Stop.ThrowIfDue();
            if (StoppedCallbacks.AnyIsResumable && Skips()) throw SnippetStoppedException.ForCallback();
            Check();
        }

        /// <summary>As <see cref="Resumed()"/>, before the await's value is used.</summary>
        public static T Resumed<T>(T value)
        {
            Resumed();
            return value;
        }

        /// <summary>For a dynamic value that is null, from which no type can be inferred.</summary>
        public static object? Resumed(object? value) => Resumed<object?>(value);

        private static void AnswerAlarm(bool isAtEntry)
        {
            // On a bare thread or a timer nothing would catch the exception, and the process could end.
            if (Alarm.IsForAStop && (CallScope.OnMainThread || Task.CurrentId != null)) CallScope.Current?.Stop.ThrowIfDue();
            Watchdog.Report(isAtEntry);
        }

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
            var first = Task.WhenAny(task, signal.Unwinding);
            await Resumptions.After(first);
            if (first.Result != task) throw signal.Interrupt();
            await task;
        }

        private static async Task<T> Race<T>(Task<T> task, StopSignal signal)
        {
            var first = Task.WhenAny(task, signal.Unwinding);
            await Resumptions.After(first);
            if (first.Result != task) throw signal.Interrupt();
            return await task;
        }
    }
}
