using System;
using System.Collections.Generic;

namespace UnityRepl.Snippets
{
    /// <summary>
    /// Gives up on a finally block or Dispose method that has itself been stopped twice. In a recursion it would be
    /// stopped again at every level, each time on top of the last exception. The other blocks still run.
    /// </summary>
    internal static class CleanUps
    {
        [ThreadStatic] private static Failures? recent;

        /// <summary>What the code is being unwound for. A block gets a new chance in another call.</summary>
        private static object? Occasion => (object?)CallScope.Current ?? StackLimit.OfThread.LastOverflow;

        public static bool MayRun(int site) =>
            recent == null || recent.Occasion != Occasion || (!recent.GivenUp.Contains(site) && StackLimit.OfThread.HasRoomToCleanUp());

        public static void NoteStopped(int site, Exception stop)
        {
            if (Occasion is not { } occasion) return;
            if (recent?.Occasion != occasion) recent = new Failures(occasion);
            // One exception passes the same block at many levels.
            if (!recent.FirstStops.TryGetValue(site, out var first)) recent.FirstStops[site] = stop;
            else if (first != stop) recent.GivenUp.Add(site);
        }

        private sealed class Failures
        {
            public Failures(object occasion) => Occasion = occasion;

            public object Occasion { get; }
            public Dictionary<int, Exception> FirstStops { get; } = new();
            public HashSet<int> GivenUp { get; } = new();
        }
    }
}
