using System;
using System.Threading;
using UnityRepl.Platform;

namespace UnityRepl.Tests
{
    internal static class Eventually
    {
        /// <summary>Waits for another thread. The limit only keeps a failing test from hanging.</summary>
        public static void True(Func<bool> condition, string what, Action? meanwhile = null)
        {
            var limit = Uptime.Now + TimeSpan.FromSeconds(30);
            while (!condition())
            {
                Assert.True(Uptime.Now < limit, $"gave up waiting until {what}");
                meanwhile?.Invoke();
                Thread.Sleep(1);
            }
        }
    }
}
