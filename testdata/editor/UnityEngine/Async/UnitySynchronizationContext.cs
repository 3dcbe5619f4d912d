using System;
using System.Collections.Concurrent;
using System.Threading;
using SimulatedEditor;

namespace UnityEngine
{
    internal sealed class UnitySynchronizationContext : SynchronizationContext
    {
        private readonly ConcurrentQueue<Action> queue;
        private readonly int mainThreadID;

        private UnitySynchronizationContext(int mainThreadID) : this(new ConcurrentQueue<Action>(), mainThreadID)
        {
        }

        private UnitySynchronizationContext(ConcurrentQueue<Action> queue, int mainThreadID)
        {
            this.queue = queue;
            this.mainThreadID = mainThreadID;
        }

        public static void InitializeSynchronizationContext()
        {
            var context = new UnitySynchronizationContext(Thread.CurrentThread.ManagedThreadId);
            SetSynchronizationContext(context);
            Awaitable.MainContext = context;
        }

        /// <summary>Serves whichever context is the current one, if it is of this class.</summary>
        public static void ExecuteTasks() => (Current as UnitySynchronizationContext)?.Exec();

        /// <summary>Runs what was queued before this call. An exception leaves the rest for the next one.</summary>
        public void Exec()
        {
            for (int left = queue.Count; left > 0 && queue.TryDequeue(out Action work); left--)
            {
                work();
            }
        }

        // Posting does not wake the Editor.
        public override void Post(SendOrPostCallback callback, object state) => queue.Enqueue(() => callback(state));

        public override void Send(SendOrPostCallback callback, object state)
        {
            if (Thread.CurrentThread.ManagedThreadId == mainThreadID)
            {
                callback(state);
                return;
            }

            using var done = new ManualResetEventSlim();
            queue.Enqueue(() =>
            {
                try
                {
                    callback(state);
                }
                finally
                {
                    done.Set();
                }
            });
            done.Wait();
        }

        public override SynchronizationContext CreateCopy() => new UnitySynchronizationContext(queue, mainThreadID);
    }
}
