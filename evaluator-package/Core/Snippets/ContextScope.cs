using System;
using System.Threading;

namespace UnityRepl.Snippets
{
    /// <summary>Makes a synchronization context the current one for a while. Given null, it changes nothing.</summary>
    internal readonly struct ContextScope : IDisposable
    {
        private readonly SynchronizationContext? outer;
        private readonly bool isChanged;

        public ContextScope(SynchronizationContext? context)
        {
            outer = SynchronizationContext.Current;
            isChanged = context != null && context != outer;
            if (isChanged) SynchronizationContext.SetSynchronizationContext(context);
        }

        public void Dispose()
        {
            if (isChanged) SynchronizationContext.SetSynchronizationContext(outer);
        }
    }
}
