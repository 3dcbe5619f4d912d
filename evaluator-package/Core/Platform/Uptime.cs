using System;
using System.Diagnostics;

namespace UnityRepl.Platform
{
    /// <summary>A clock that never jumps.</summary>
    internal static class Uptime
    {
        private static readonly Stopwatch Watch = Stopwatch.StartNew();

        public static TimeSpan Now => Watch.Elapsed;
    }
}
