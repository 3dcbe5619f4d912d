using System;
using UnityRepl.Platform;

namespace UnityRepl.Snippets
{
    /// <summary>
    /// Finds and stops a snippet's callback that holds the main thread outside any call. One thread cannot read
    /// another's stack, so when the ticks cease it has the next guard on the main thread say where it is.
    /// </summary>
    internal sealed class Watchdog
    {
        /// <summary>How long the ticks must have ceased before we look, and a callback have run before it is blamed.</summary>
        public static readonly TimeSpan Patience = TimeSpan.FromMilliseconds(400);

        /// <summary>How long a callback may run once the domain is ending, when no one can cancel it any more.</summary>
        private static readonly TimeSpan PatienceAtTheEnd = TimeSpan.FromSeconds(10);

        private static volatile Watchdog? listening;

        private readonly object gate = new();
        private readonly Action<Callback> stopped;
        private volatile Callback? stuck;
        private volatile bool isIdle = true;
        private Callback? suspect;
        private TimeSpan suspectedAt;
        private bool isCancelled;
        private bool isStopping;
        private bool isEnding;
        private TimeSpan quietUntil;

        /// <param name="stopped">Told, on the main thread, of each callback that is stopped.</param>
        public Watchdog(Action<Callback> stopped) => this.stopped = stopped;

        /// <summary>Raised when the main thread has come back from a stuck callback.</summary>
        public event Action? Freed;

        public Callback? Stuck => stuck;

        /// <summary>Called by guards while the alarm is raised.</summary>
        /// <param name="isAtEntry">Whether the guard is the one at the start of a method.</param>
        public static void Report(bool isAtEntry)
        {
            if (CallScope.OnMainThread) listening?.Examine(isAtEntry);
        }

        /// <summary>To be called now and then, off the main thread.</summary>
        public void Look(TimeSpan tickAge)
        {
            if (tickAge < Patience || CallScope.MainThreadIsInACall) return;
            lock (gate) Listen(true);
        }

        /// <summary>Stops whatever callback turns out to be stuck before the next tick. Any thread.</summary>
        public void Cancel()
        {
            lock (gate)
            {
                (isCancelled, isIdle) = (true, false);
                if (stuck != null) Listen(true);
            }
        }

        /// <summary>For the handlers of a reload or of quitting, which run after our threads have ended.</summary>
        public void WatchAlone()
        {
            lock (gate)
            {
                (isEnding, isCancelled) = (true, false);
                Listen(true);
            }
        }

        /// <summary>The main thread has come back.</summary>
        public void Tick()
        {
            if (isIdle) return;
            var wasStuck = stuck != null;
            lock (gate)
            {
                // A callback that was behind the stopped one gets its turn only now, and may be just as stuck.
                isCancelled = isStopping;
                (suspect, stuck, isStopping, quietUntil, isIdle) = (null, null, false, TimeSpan.Zero, !isCancelled);
                Listen(false);
            }
            if (wasStuck) Freed?.Invoke();
        }

        private void Examine(bool isAtEntry)
        {
            if (Uptime.Now < quietUntil) return;
            var callback = CallScope.MainThreadIsInACall ? null : Callback.OnThisThread();
            // One that has only just been called is not what holds the thread, as when an import calls it for each asset.
            if (isAtEntry && callback?.IsInnermost == true) callback = null;
            lock (gate)
            {
                if (callback == null || callback.Method != suspect?.Method)
                    (suspect, suspectedAt, stuck, isStopping) = (callback, Uptime.Now, null, false);
                else if (Uptime.Now - suspectedAt >= (isEnding ? PatienceAtTheEnd : Patience))
                    stuck = callback;
                if (stuck == null || !(isCancelled || isEnding))
                {
                    if (isEnding) quietUntil = Uptime.Now + Patience;
                    else Listen(false);
                    return;
                }
            }
            if (!isStopping) BeginStopping(callback!);
            throw SnippetStoppedException.ForCallback();
        }

        private void BeginStopping(Callback callback)
        {
            (isStopping, quietUntil) = (true, Uptime.Now + StopSignal.CleanUpTime);
            StoppedCallbacks.Add(callback.Method);
            stopped(callback);
        }

        private void Listen(bool isOn)
        {
            if (isOn == (listening == this)) return;
            listening = isOn ? this : null;
            isIdle &= !isOn;
            if (isOn) Alarm.Raise(forAStop: false);
            else Alarm.Lower(forAStop: false);
        }
    }
}
