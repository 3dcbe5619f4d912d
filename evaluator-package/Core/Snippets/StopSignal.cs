using System;
using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;
using UnityRepl.Platform;

namespace UnityRepl.Snippets
{
    /// <summary>Tells one call's code to stop, and gives its finally blocks time to run.</summary>
    internal sealed class StopSignal
    {
        public static readonly TimeSpan CleanUpTime = TimeSpan.FromSeconds(1);

        // Long enough for the call's other threads to use up their own clean-up time.
        private static readonly TimeSpan Linger = TimeSpan.FromSeconds(2);

        private readonly Dictionary<int, TimeSpan> cleanUpEndByThread = new();
        private readonly TaskCompletionSource<bool> unwinding = new();
        private readonly CancellationTokenSource cancellation = new();
        private volatile bool raised;
        private volatile bool retired;

        public bool IsRaised => raised;

        /// <summary>Whether the call's code is still to be stopped wherever it is found running.</summary>
        public bool IsDue => raised && !retired;

        /// <summary>True once the code has really been cut short, rather than only asked to stop.</summary>
        public bool HasInterrupted { get; private set; }

        public CancellationToken Token => cancellation.Token;

        public Task Unwinding => unwinding.Task;

        public void Raise()
        {
            Alarm.Raise(forAStop: true);
            raised = true;
            // The token's callbacks are users' code, which must not hold up the mailbox, nor wait for a busy pool.
            Task.Factory.StartNew(cancellation.Cancel, default, TaskCreationOptions.LongRunning, TaskScheduler.Default);
        }

        /// <summary>Wakes the code's awaits. On the main thread, so that their finally blocks run at once.</summary>
        public void Unwind()
        {
            AwaitToken();
            unwinding.TrySetResult(true);
        }

        /// <summary>To be called once, when the call is over, whether or not its code is.</summary>
        public void LowerAlarm()
        {
            if (raised) Task.Delay(Linger).ContinueWith(_ => Alarm.Lower(forAStop: true), TaskScheduler.Default);
        }

        /// <summary>Ends the signal's effect, so that what the code left behind is not hit by an old deadline.</summary>
        public void RetireAfter(Task work)
        {
            if (!raised) return;
            work.ContinueWith(_ => Task.Delay(Linger), TaskScheduler.Default).Unwrap()
                .ContinueWith(_ => retired = true, TaskScheduler.Default);
        }

        public void ThrowIfDue()
        {
            if (!IsDue) return;
            lock (cleanUpEndByThread)
            {
                if (cleanUpEndByThread.TryGetValue(Environment.CurrentManagedThreadId, out var end) && Uptime.Now < end)
                    return;
            }
            throw Interrupt();
        }

        /// <summary>Starts this thread's clean-up time, unless it has started, and returns what to throw.</summary>
        public SnippetStoppedException Interrupt()
        {
            AwaitToken();
            lock (cleanUpEndByThread)
            {
                HasInterrupted = true;
                if (!cleanUpEndByThread.ContainsKey(Environment.CurrentManagedThreadId))
                    cleanUpEndByThread.Add(Environment.CurrentManagedThreadId, Uptime.Now + CleanUpTime);
            }
            return new SnippetStoppedException();
        }

        // A finally block may ask the token why it is running. The flag is set before any callback runs.
        private void AwaitToken() => SpinWait.SpinUntil(() => cancellation.IsCancellationRequested, CleanUpTime);
    }
}
