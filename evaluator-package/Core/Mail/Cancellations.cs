using System;
using System.Collections.Generic;
using System.IO;
using UnityRepl.Calls;
using UnityRepl.Platform;
using UnityRepl.Snippets;

namespace UnityRepl.Mail
{
    /// <summary>Applies .cancel files to the calls in hand, and to a stuck callback.</summary>
    internal static class Cancellations
    {
        private const string Everything = "__all__";

        // A cancellation can overtake its request.
        private static readonly TimeSpan UnmatchedLife = TimeSpan.FromSeconds(1);

        public static bool SameId(string one, string other) => string.Equals(one, other, StringComparison.OrdinalIgnoreCase);

        public static void Apply(string path, IReadOnlyList<Call> calls, Watchdog watchdog, Arrivals arrivals, FileClock clock)
        {
            var id = Path.GetFileNameWithoutExtension(path);
            var written = File.GetLastWriteTimeUtc(path);
            if (id == Everything) watchdog.Cancel();
            var matched = false;
            foreach (var call in calls)
            {
                if (id == Everything ? call.Request.Written > written : !SameId(call.Request.Id, id)) continue;
                call.RequestStop(Answer.Cancelled);
                matched = true;
            }
            var isSpent = id == Everything
                ? !arrivals.AnyUnsettled
                : matched || (!arrivals.IsUnsettled(id) && (clock.Now - written).Duration() > UnmatchedLife);
            if (isSpent) Files.TryDelete(path);
        }
    }
}
