using System;

namespace UnityRepl.Snippets
{
    /// <summary>
    /// Throws before a thread's stack overflows, which would end the Editor. Finally blocks run on top of the code that
    /// threw, so each overflow leaves them a little more room.
    /// </summary>
    internal sealed unsafe class StackLimit
    {
        public const string TooDeep = "the recursion is too deep, and was stopped before the stack overflowed";

        // Half is for finally blocks, and half for compiled code between two checks and for throwing.
        private const ulong Reserve = 1 << 20;
        private const ulong RoomToCleanUp = 64 << 10;

        // A stack of unlimited size would take all memory.
        private const ulong MostUsed = 64 << 20;

        // Mono copies an exception's whole trace at each catch clause that it passes, which takes quadratic time.
        private const ulong MostUsedWithCatches = 2 << 20;

        [ThreadStatic] private static StackLimit? ofThread;

        // Zero, as on a new thread, sends every check the long way.
        [ThreadStatic] private static ulong safeAbove;

        private readonly ulong floor;
        private readonly ulong cleanUpBottom;
        private ulong outermostCatch;
        private ulong overflowedAt;
        private ulong cleanUpFloor;

        private StackLimit()
        {
            var (low, high) = ThreadStack.Bounds();
            var size = Math.Min(high - low, MostUsed);
            var reserve = Math.Min(Reserve, size / 4);
            floor = high - size + reserve;
            cleanUpBottom = floor - reserve / 2;
        }

        public static StackLimit OfThread => ofThread ??= new StackLimit();

        /// <summary>Stands for the overflow that this thread last began to unwind from.</summary>
        public object? LastOverflow { get; private set; }

        public static Exception Overflow()
        {
            CleanUps.NoteStop();
            return new InsufficientExecutionStackException(TooDeep);
        }

        /// <summary>Whether it is ours. The type is sealed, and other code throws it too.</summary>
        public static bool IsOverflow(Exception? error) =>
            error is InsufficientExecutionStackException && ReferenceEquals(error.Message, TooDeep);

        public static void Ensure()
        {
            byte here;
            if ((ulong)&here <= unchecked(safeAbove - 1)) OfThread.Check((ulong)&here, hasTooManyCatches: false);
        }

        public static void EnsureForCatch()
        {
            byte here;
            var limit = OfThread;
            limit.outermostCatch = Math.Max(limit.outermostCatch, (ulong)&here);
            limit.Check((ulong)&here, limit.outermostCatch - (ulong)&here > MostUsedWithCatches);
        }

        public bool HasRoomToCleanUp()
        {
            byte here;
            return (ulong)&here > cleanUpBottom;
        }

        private void Check(ulong here, bool hasTooManyCatches)
        {
            if (here > overflowedAt) (overflowedAt, LastOverflow, safeAbove) = (0, null, floor);
            if (overflowedAt == 0 ? here >= floor && !hasTooManyCatches : here >= cleanUpFloor) return;
            if (overflowedAt == 0) (overflowedAt, LastOverflow, safeAbove) = (here, new object(), 0);
            cleanUpFloor = Math.Max(here - RoomToCleanUp, cleanUpBottom);
            throw Overflow();
        }
    }
}
