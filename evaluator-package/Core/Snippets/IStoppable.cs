using System;

namespace UnityRepl.Snippets
{
    /// <summary>A call, as far as the checks in its code need to know it.</summary>
    internal interface IStoppable
    {
        StopSignal Stop { get; }

        /// <summary>Given true as the call's code takes the main thread, and false as it gives it back.</summary>
        Action<bool>? OnMainThreadSwitch { get; }

        bool IsFinished { get; }
    }
}
