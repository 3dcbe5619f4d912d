using System;
using System.Collections.Generic;
using System.Threading;

namespace UnityRepl.Calls
{
    /// <summary>Runs the background threads. One that fails is reported, and goes on with its next round.</summary>
    internal sealed class Supervisor
    {
        private static readonly TimeSpan PauseAfterFailure = TimeSpan.FromMilliseconds(100);
        private static readonly TimeSpan ExitPatience = TimeSpan.FromSeconds(2);

        private readonly Health health;
        private readonly CancellationToken shutdown;
        private readonly List<Thread> threads = new();

        public Supervisor(Health health, CancellationToken shutdown)
        {
            this.health = health;
            this.shutdown = shutdown;
        }

        /// <summary>Repeats a round on a thread of its own until the shutdown.</summary>
        public void Start(string name, Action round, Action? atEnd = null)
        {
            var part = $"the {name} thread";
            var thread = new Thread(() =>
            {
                while (!shutdown.IsCancellationRequested)
                {
                    if (health.Attempt(part, round, shutdown) != null) shutdown.WaitHandle.WaitOne(PauseAfterFailure);
                }
                if (atEnd != null) health.Attempt(part, atEnd, shutdown);
            })
            { Name = "UnityRepl " + name, IsBackground = true };
            lock (threads)
            {
                if (shutdown.IsCancellationRequested) return;
                thread.Start();
                threads.Add(thread);
            }
        }

        /// <summary>After the shutdown, waits a while for each thread to end.</summary>
        public void Join()
        {
            Thread[] started;
            lock (threads) started = threads.ToArray();
            foreach (var thread in started) thread.Join(ExitPatience);
        }
    }
}
