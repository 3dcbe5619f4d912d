using System;
using System.Collections.Generic;
using System.Linq;
using UnityRepl.Hosting;
using UnityRepl.Snippets;

namespace UnityRepl.Calls
{
    /// <summary>The calls that are in hand, oldest first. Safe from any thread.</summary>
    internal sealed class CallList
    {
        private readonly List<Call> calls = new();
        private volatile Call[] snapshot = Array.Empty<Call>();

        public CallList(bool isPaused)
        {
            Pause = new PauseSwitch(this);
            Pause.Set(isPaused);
        }

        public IReadOnlyList<Call> All => snapshot;
        public RecentCalls Recent { get; } = new();
        public PauseSwitch Pause { get; }

        public void Add(Call call)
        {
            lock (calls)
            {
                calls.Add(call);
                snapshot = calls.ToArray();
            }
            Pause.Screen(call);
        }

        public void RemoveFinished(Action<Call> removed)
        {
            lock (calls)
            {
                if (calls.Count == 0) return;
                var finished = new HashSet<Call>(calls.Where(call => call.IsFinished));
                if (calls.RemoveAll(finished.Contains) == 0) return;
                snapshot = calls.ToArray();
                foreach (var call in finished)
                {
                    Recent.Add(call);
                    removed(call);
                }
            }
        }

        public void Log(LogLevel level, string message)
        {
            foreach (var call in Listeners()) call.Log.Add(level, message);
        }

        public void Write(string output)
        {
            foreach (var call in Listeners()) call.Log.Write(output);
        }

        // Output of a call's own code is that caller's alone. The game's and the Editor's goes to whoever is running.
        private IEnumerable<Call> Listeners() =>
            (CallScope.Current is Call current ? new[] { current } : snapshot.Where(call => !call.IsQueued))
            .Where(call => !call.IsWaiting && !call.IsFinished);
    }
}
