using System;
using UnityRepl.Platform;

namespace UnityRepl.Editor
{
    /// <summary>Measures how long something has held while the Editor was ticking, and so had the chance to end it.</summary>
    internal sealed class TickTimer
    {
        private static readonly TimeSpan LongestTick = TimeSpan.FromMilliseconds(250);

        private TimeSpan? lastTick;
        private TimeSpan total;

        public TimeSpan Count(bool holds)
        {
            var now = holds ? Uptime.Now : (TimeSpan?)null;
            total = now - lastTick is { } tick ? total + (tick < LongestTick ? tick : LongestTick) : TimeSpan.Zero;
            lastTick = now;
            return total;
        }
    }
}
