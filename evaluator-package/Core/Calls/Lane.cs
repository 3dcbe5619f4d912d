using System;

namespace UnityRepl.Calls
{
    /// <summary>Each lane has a thread that prepares its calls, so that quick ones need not wait for slow ones.</summary>
    internal enum Lane
    {
        Quick,

        /// <summary>For calls whose preparation can take any time, as compiling can.</summary>
        Slow,
    }

    /// <summary>Abandons the preparation of a call in the quick lane, to start it again in the slow one.</summary>
    internal sealed class SlowLaneException : Exception
    {
        public SlowLaneException() : base("This can only be done while a call is being prepared.") { }
    }
}
