using System;
using System.Collections.Generic;

namespace UnityRepl.Snippets
{
    /// <summary>
    /// Gives up on a finally block or Dispose method that was cleaning up after a stop, and had to be stopped itself. In
    /// a recursion that would happen at every level, each time on top of the last exception. The other blocks still run.
    /// </summary>
    internal sealed class CleanUps
    {
        [ThreadStatic] private static CleanUps? latest;

        private readonly object occasion;
        private readonly List<int> running = new();
        private readonly HashSet<int> givenUp = new();

        private CleanUps(object occasion) => this.occasion = occasion;

        /// <summary>What the code is being unwound for. A block gets a new chance in another call.</summary>
        private static object? Occasion => (object?)CallScope.Current ?? StackLimit.OfThread.LastOverflow;

        private static CleanUps? Current => latest != null && latest.occasion == Occasion ? latest : null;

        /// <summary>Called for each exception that no snippet can catch, as this thread is about to throw it.</summary>
        public static void NoteStop()
        {
            if (Current is { } current) current.givenUp.UnionWith(current.running);
            else if (Occasion is { } occasion) latest = new CleanUps(occasion);
        }

        public static bool TryBegin(int block)
        {
            if (Current is not { } current) return true;
            if (current.givenUp.Contains(block) || !StackLimit.OfThread.HasRoomToCleanUp()) return false;
            current.running.Add(block);
            return true;
        }

        public static void End(int block) => Current?.running.Remove(block);
    }
}
