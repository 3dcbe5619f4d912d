using System;
using System.Collections;
using System.IO;
using System.Threading;
using UnityRepl.Hosting;

namespace UnityRepl.Headless
{
    internal sealed class HeadlessHost : IHost
    {
        private const int UsageErrorExit = 3;

        private readonly MainLoop loop;

        // Taken before Core copies the console to callers.
        private readonly TextWriter output = Console.Out;
        private readonly TextWriter errors = Console.Error;

        public HeadlessHost(MainLoop loop, HostSettings settings)
        {
            this.loop = loop;
            Settings = settings;
        }

        public HostSettings Settings { get; }

        public int ExitCode { get; private set; }

        public SynchronizationContext? ContextWhilePaused => null;

        public HostState Observe() => HostState.Idle;

        public void Wake() => loop.Wake();

        public void Log(LogLevel level, string message) => output.WriteLine("[UnityREPL] " + message);

        public Func<bool>? WaitFor(object yielded) => null;

        public IFrameRun? TryRunInFrames(IEnumerator routine) => null;

        public void FolderIsTaken(string explanation)
        {
            errors.WriteLine(explanation);
            ExitCode = UsageErrorExit;
            loop.Quit();
        }
    }
}
