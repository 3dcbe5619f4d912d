using System;
using System.Reflection;
using UnityEngine;
using UnityRepl.Platform;

namespace UnityRepl.Editor
{
    /// <summary>Wait instructions for when Unity's scheduler is not running. A CustomYieldInstruction needs nothing.</summary>
    internal static class EditModeWaits
    {
        private static readonly OptionalApi<FieldInfo> Seconds =
            OptionalApi.Field<float>("UnityEngine.WaitForSeconds", "m_Seconds", "yielding WaitForSeconds");

        public static Func<bool>? For(object yielded) => yielded switch
        {
            WaitForSeconds wait => After(wait),
            AsyncOperation operation => () => operation.isDone,
            // There are no frames or physics steps to wait for, so these take one tick.
            YieldInstruction => () => true,
            _ => null,
        };

        private static Func<bool> After(WaitForSeconds wait)
        {
            var end = Uptime.Now.TotalSeconds + (float)Seconds.Require().GetValue(wait);
            return () => !(Uptime.Now.TotalSeconds < end);
        }
    }
}
