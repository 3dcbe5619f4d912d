using System.Collections.Concurrent;
using System.Threading;
using System.Threading.Tasks;

namespace UnityRepl.Snippets
{
    /// <summary>
    /// Brings snippets' awaits back to the main thread. Each is posted to the host's synchronization context as usual,
    /// and listed here too, as Unity's runs nothing while the game is paused. A context of our own is no way out: Unity
    /// ends the process when it meets one during a compile.
    /// </summary>
    internal static class Resumptions
    {
        private static readonly ConcurrentQueue<Resumption> Posted = new();

        /// <summary>A task that ends on this thread's context, once the given one has.</summary>
        public static Task After(Task task)
        {
            if (Resumption.ForThisThread() is not { } resumption) return task;
            task.ContinueWith(_ =>
            {
                if (CallScope.OnMainThread) resumption.Run();
                else Post(resumption);
            }, CancellationToken.None, TaskContinuationOptions.ExecuteSynchronously, TaskScheduler.Default);
            return resumption.Task;
        }

        /// <summary>As <see cref="Task.Yield"/>.</summary>
        public static Task Yield() => Resumption.ForThisThread() is { } resumption ? Post(resumption) : YieldElsewhere();

        /// <summary>Forgets what the host has run, and runs the rest if asked. Main thread only.</summary>
        public static void Tick(bool runsThem)
        {
            if (Posted.IsEmpty) return;
            // Only what is there now, so that a loop of awaits cannot keep the tick for ever.
            for (var left = Posted.Count; left > 0 && Posted.TryDequeue(out var resumption); left--)
            {
                if (runsThem) resumption.Run();
                else if (!resumption.Task.IsCompleted) Posted.Enqueue(resumption);
            }
        }

        private static Task Post(Resumption resumption)
        {
            Posted.Enqueue(resumption);
            resumption.Context.Post(_ => resumption.Run(), null);
            return resumption.Task;
        }

        private static async Task YieldElsewhere() => await Task.Yield();

        private sealed class Resumption : TaskCompletionSource<bool>
        {
            private Resumption(SynchronizationContext context) => Context = context;

            public SynchronizationContext Context { get; }

            public static Resumption? ForThisThread() =>
                CallScope.OnMainThread && SynchronizationContext.Current is { } context ? new Resumption(context) : null;

            // An await goes on at once only under the context that it captured. Under another it would be posted again.
            public void Run()
            {
                using var scope = new ContextScope(Context);
                TrySetResult(true);
            }
        }
    }
}
