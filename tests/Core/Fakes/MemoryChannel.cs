using System;
using System.Linq;
using Newtonsoft.Json.Linq;
using UnityRepl.Calls;

namespace UnityRepl.Tests
{
    /// <summary>One call, and what its sender sees of it. The clock stands still unless the test moves it.</summary>
    internal sealed class MemoryChannel : IChannel
    {
        private volatile Answer? answer;

        public MemoryChannel(FakeHost host, Health health, string op = "test", string? sender = null)
        {
            Call = new Call(new Request(op, Now) { Op = op, IsTyped = true, Sender = sender }, this, host, health);
        }

        public Call Call { get; }
        public DateTime Now { get; set; } = new(2020, 1, 1);
        public bool IsWithdrawn { get; set; }
        public bool HasLapsed { get; set; }
        public bool SenderHasEnded { get; set; }
        public Answer? Answer => answer;
        public bool Ran { get; private set; }
        public string Logs { get; private set; } = "";
        public JObject? Suspended { get; private set; }

        /// <summary>Such as "ok, ran" or "timeout, did not run".</summary>
        public string Result => answer == null
            ? "unanswered"
            : $"{(answer.Outcome == Outcome.Ok ? "ok" : answer.Code)}, {(Ran ? "ran" : "did not run")}";

        public bool TryClaim() => !IsWithdrawn;

        public void PublishEvents(CallLog log) => log.TakeEvents();

        public void Deliver(Call call, Answer delivered, bool ran)
        {
            Assert.True(answer == null, "the call was answered twice");
            Ran = ran;
            Logs = string.Join("\n", call.Log.ToJson().Select(entry => entry["message"]));
            answer = delivered;
        }

        public bool TrySuspend(Call call)
        {
            Suspended = call.Checkpoint;
            return true;
        }
    }
}
