using System.Threading;

namespace UnityRepl.Snippets
{
    /// <summary>Makes every guard look further. That slows all snippets' loops, so whoever raises it soon lowers it.</summary>
    internal static class Alarm
    {
        /// <summary>While this is zero, a guard costs one read.</summary>
        public static volatile int Count;

        private static volatile int stops;

        /// <summary>False when it is raised only to find out what holds the main thread.</summary>
        public static bool IsForAStop => stops != 0;

        public static void Raise(bool forAStop) => Add(1, forAStop);

        public static void Lower(bool forAStop) => Add(-1, forAStop);

        private static void Add(int change, bool forAStop)
        {
            if (forAStop) Interlocked.Add(ref stops, change);
            Interlocked.Add(ref Count, change);
        }
    }
}
