using System;
using System.Collections;
using System.Collections.Concurrent;
using System.Threading;
using UnityRepl.Hosting;

namespace UnityRepl.Tests
{
    /// <summary>A host whose state the test sets, and whose main thread is the test's.</summary>
    internal sealed class FakeHost : IHost
    {
        public HostSettings Settings { get; } = new("test");
        public HostState State { get; set; } = HostState.Idle;

        /// <summary>While set, observing the host throws this.</summary>
        public Exception? Fault { get; set; }

        public ConcurrentQueue<string> Logged { get; } = new();

        public SynchronizationContext? ContextWhilePaused => null;

        public HostState Observe() => Fault == null ? State : throw Fault;

        public void Wake() { }

        public void Log(LogLevel level, string message) => Logged.Enqueue(message);

        public Func<bool>? WaitFor(object yielded) => null;

        public IFrameRun? TryRunInFrames(IEnumerator routine) => null;

        public void FolderIsTaken(string explanation) => Logged.Enqueue(explanation);
    }
}
