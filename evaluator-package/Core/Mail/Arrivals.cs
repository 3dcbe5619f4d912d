using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnityRepl.Calls;
using UnityRepl.Platform;

namespace UnityRepl.Mail
{
    /// <summary>
    /// Reads new request files, in the order sent. People also write a .req in place, and half a program must never
    /// run, so a file that cannot prove itself whole is only taken once it has stopped changing.
    /// </summary>
    internal sealed class Arrivals
    {
        private static readonly TimeSpan ClassicSettleTime = TimeSpan.FromMilliseconds(10);
        private static readonly TimeSpan SuspectSettleTime = TimeSpan.FromMilliseconds(500);

        private readonly IpcFolder folder;
        private Dictionary<string, Arrival> unsettled = new();

        public Arrivals(IpcFolder folder) => this.folder = folder;

        public bool AnyUnsettled => unsettled.Count > 0;

        public bool IsUnsettled(string id) => unsettled.Values.Any(arrival => Cancellations.SameId(arrival.Request.Id, id));

        public List<Request> Take(List<string> paths)
        {
            var whole = new List<Request>();
            if (paths.Count == 0 && unsettled.Count == 0) return whole;
            var arrivals = paths.Select(Look).OfType<Arrival>()
                .OrderBy(arrival => arrival.Request.Written)
                .ThenBy(arrival => arrival.Request.SentUs)
                .ThenBy(arrival => arrival.Path, StringComparer.Ordinal)
                .ToList();
            unsettled = new Dictionary<string, Arrival>();
            var holdingBack = false;
            foreach (var arrival in arrivals)
            {
                if (holdingBack || arrival.Looked - arrival.Seen < arrival.SettleTime)
                {
                    unsettled.Add(arrival.Path, arrival);
                    holdingBack |= arrival.SettleTime == ClassicSettleTime;
                }
                else
                {
                    whole.Add(arrival.Request);
                }
            }
            return whole;
        }

        private Arrival? Look(string path)
        {
            var file = new FileInfo(path);
            var now = Uptime.Now;
            if (!file.Exists) return null;
            try
            {
                if (unsettled.TryGetValue(path, out var known) && !known.WasUnreadable &&
                    known.Length == file.Length && known.Request.Written == file.LastWriteTimeUtc)
                {
                    known.Looked = now;
                    return known;
                }
                return new Arrival(path, file.Length, RequestFile.Read(file), now);
            }
            catch (Exception error) when (Files.IsFailure(error))
            {
                // On Windows a file that is still being written cannot be opened.
                var request = new Request(Path.GetFileNameWithoutExtension(path), folder.Clock.Now)
                {
                    Refusal = Answer.Error("bad_request", $"cannot read the request: {error.Message}"),
                };
                var since = unsettled.TryGetValue(path, out var earlier) ? earlier.Seen : now;
                return new Arrival(path, 0, request, since) { WasUnreadable = true, Looked = now };
            }
        }

        private sealed class Arrival
        {
            public Arrival(string path, long length, Request request, TimeSpan seen)
            {
                Path = path;
                Length = length;
                Request = request;
                Seen = Looked = seen;
            }

            public string Path { get; }
            public long Length { get; }
            public Request Request { get; }
            public TimeSpan Seen { get; }
            public TimeSpan Looked { get; set; }
            public bool WasUnreadable { get; set; }

            public TimeSpan SettleTime =>
                Length == 0 || Request.Refusal?.Code is "bad_request" or "invalid_text" ? SuspectSettleTime
                : Request.IsTyped ? TimeSpan.Zero
                : ClassicSettleTime;
        }
    }
}
