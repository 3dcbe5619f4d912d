using System;
using System.Runtime.InteropServices;
using System.Threading;
using UnityRepl.Platform;

namespace UnityRepl.Mail
{
    /// <summary>On Linux the kernel says when a file arrives, which is sooner than a poll and free while idle.</summary>
    internal sealed unsafe class InotifyWatch : IFolderWatch
    {
        // From <sys/inotify.h> and <poll.h>.
        private const int NonBlockingAndCloseOnExec = 0x800 | 0x80000;
        private const uint WrittenOrMovedIn = 0x8 | 0x80;
        private const short Readable = 1;

        // Network and virtual machine mounts send no events.
        private const int ListAtLeastEveryMs = 100;

        private readonly object gate = new();
        private readonly int descriptor;
        private readonly byte[] path;
        private readonly byte[] events = new byte[16 << 10];
        private readonly CancellationToken shutdown;
        private readonly CancellationTokenRegistration waking;
        private int watch = -1;
        private TimeSpan nextListing;

        private InotifyWatch(int descriptor, string folder, CancellationToken shutdown)
        {
            this.descriptor = descriptor;
            this.shutdown = shutdown;
            path = Files.Utf8.GetBytes(folder + "\0");
            waking = shutdown.Register(Unwatch);
        }

        /// <summary>Null on other systems, and when the user's inotify instances are used up.</summary>
        public static InotifyWatch? TryCreate(string folder, CancellationToken shutdown) =>
            Machine.System == "linux" && inotify_init1(NonBlockingAndCloseOnExec) is >= 0 and var descriptor
                ? new InotifyWatch(descriptor, folder, shutdown)
                : null;

        public bool Wait(int milliseconds)
        {
            lock (gate)
            {
                if (shutdown.IsCancellationRequested) return false;
                // The same folder gives the same watch. Another means that it was replaced, and may hold files.
                var previous = watch;
                watch = inotify_add_watch(descriptor, path, WrittenOrMovedIn);
                if (watch != previous)
                {
                    inotify_rm_watch(descriptor, previous);
                    return true;
                }
            }
            var request = new PollRequest { Descriptor = descriptor, Wanted = Readable, Seen = 0 };
            var length = poll(&request, (UIntPtr)1, Math.Min(milliseconds, ListAtLeastEveryMs)) > 0
                ? (int)read(descriptor, events, (UIntPtr)events.Length)
                : 0;
            if (!NamesMail(length) && Uptime.Now < nextListing) return false;
            nextListing = Uptime.Now + TimeSpan.FromMilliseconds(ListAtLeastEveryMs);
            return true;
        }

        // Most events are drafts, claims and lease renewals, which call for no listing.
        private bool NamesMail(int length)
        {
            if (length <= 0) return false;
            var names = Files.Utf8.GetString(events, 0, length);
            return names.Contains(".req\0") || names.Contains(".cancel\0");
        }

        public void Dispose()
        {
            waking.Dispose();
            close(descriptor);
        }

        // Removing a watch sends an event, which ends the wait.
        private void Unwatch()
        {
            lock (gate) inotify_rm_watch(descriptor, watch);
        }

        private struct PollRequest
        {
            public int Descriptor;
            public short Wanted;
            public short Seen;
        }

        [DllImport("libc")]
        private static extern int inotify_init1(int flags);

        [DllImport("libc")]
        private static extern int inotify_add_watch(int descriptor, byte[] path, uint mask);

        [DllImport("libc")]
        private static extern int inotify_rm_watch(int descriptor, int watch);

        [DllImport("libc")]
        private static extern int poll(PollRequest* requests, UIntPtr count, int timeoutMs);

        [DllImport("libc")]
        private static extern IntPtr read(int descriptor, byte[] buffer, UIntPtr size);

        [DllImport("libc")]
        private static extern int close(int descriptor);
    }
}
