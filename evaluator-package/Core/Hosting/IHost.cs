using System;
using System.Collections;
using System.Threading;

namespace UnityRepl.Hosting
{
    internal enum LogLevel { Log, Warning, Error, Output }

    /// <summary>All that Core needs of Unity, or of the headless host. Main thread only, unless stated.</summary>
    internal interface IHost
    {
        HostSettings Settings { get; }

        /// <summary>Called on every tick, so it returns the same object while nothing changes.</summary>
        HostState Observe();

        /// <summary>Asks for a tick soon. Any thread.</summary>
        void Wake();

        /// <summary>Writes to the host's own log, and to no caller's. Any thread.</summary>
        void Log(LogLevel level, string message);

        /// <summary>A test for the end of a yielded wait instruction, or null when the value is not one.</summary>
        Func<bool>? WaitFor(object yielded);

        /// <summary>Gives the routine to the game's own scheduler, or returns null when the game is not running.</summary>
        IFrameRun? TryRunInFrames(IEnumerator routine);

        /// <summary>While the game is paused, a context whose awaits still resume. Otherwise null.</summary>
        SynchronizationContext? ContextWhilePaused { get; }

        /// <summary>Another host has the IPC folder. Any thread.</summary>
        void FolderIsTaken(string explanation);
    }

    internal interface IFrameRun
    {
        /// <summary>False once the game has stopped driving the routine.</summary>
        bool IsAlive { get; }

        void Stop();
    }
}
