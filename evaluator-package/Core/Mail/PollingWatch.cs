using System;
using System.IO;
using System.Threading;
using UnityRepl.Platform;

namespace UnityRepl.Mail
{
    /// <summary>Polls a folder: finely while it is in use, and for the price of one stat while it is quiet.</summary>
    internal sealed class PollingWatch : IFolderWatch
    {
        private const int ActivePollMs = 1;
        private const int QuietPollMs = 10;

        private static readonly TimeSpan ActiveTime = TimeSpan.FromMilliseconds(500);

        // For a change that falls within the same file time as the one before, and so does not show.
        private static readonly TimeSpan ListAtLeastEvery = TimeSpan.FromMilliseconds(500);

        private readonly string path;
        private DateTime stamp;
        private TimeSpan activeUntil;
        private TimeSpan nextListing;

        public PollingWatch(string path) => this.path = path;

        public bool Wait(int milliseconds)
        {
            Thread.Sleep(Math.Min(milliseconds, Uptime.Now < activeUntil ? ActivePollMs : QuietPollMs));
            var now = Uptime.Now;
            var current = Directory.GetLastWriteTimeUtc(path);
            if (current != stamp) activeUntil = now + ActiveTime;
            stamp = current;
            if (now >= activeUntil && now < nextListing) return false;
            nextListing = now + ListAtLeastEvery;
            return true;
        }

        public void Dispose() { }
    }
}
