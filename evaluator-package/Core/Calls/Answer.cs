using System;
using Newtonsoft.Json.Linq;

namespace UnityRepl.Calls
{
    internal enum Outcome { Ok, CompileError, Incomplete, RuntimeError, Error, Cancelled, Timeout, Reload, Busy }

    /// <summary>How a call ended. Whether its code ran is the call's to say.</summary>
    internal sealed class Answer
    {
        public static readonly Answer Cancelled = new(Outcome.Cancelled, "cancelled", "the call was cancelled");

        public static readonly Answer Abandoned =
            new(Outcome.Cancelled, "lease_lapsed", "the client stopped renewing its lease");

        public static readonly Answer SenderEnded = new(Outcome.Cancelled, "lease_lapsed", "the client has ended");

        public static readonly Answer Reloaded =
            new(Outcome.Reload, "reload", "a domain reload cut the call short", "Check what it did before you send it again.");

        public static readonly Answer Quit = Error("editor_quit", "the Editor quit during the call");

        public Answer(Outcome outcome, string code, string message, string? hint = null, JToken? data = null)
        {
            Outcome = outcome;
            Code = code;
            Message = message;
            Hint = hint;
            Data = data;
        }

        private Answer(string? text, JToken? data)
        {
            Text = text;
            Data = data;
        }

        public Outcome Outcome { get; }
        public string? Text { get; }
        public JToken? Data { get; }
        public string Code { get; } = "";
        public string Message { get; } = "";
        public string? Hint { get; }

        /// <summary>A failure that left none of the call's changes behind.</summary>
        public bool IsUndone { get; private set; }

        public static Answer Ok(string? text = null, JToken? data = null) => new(text, data);

        public static Answer Error(string code, string message, string? hint = null, JToken? data = null) =>
            new(Outcome.Error, code, message, hint, data);

        public Answer Undone() => new(Outcome, Code, Message, Hint, Data) { IsUndone = true };

        public static Answer TimedOut(TimeSpan timeout) => new(
            Outcome.Timeout, "timeout",
            FormattableString.Invariant($"the call reached its timeout of {timeout.TotalSeconds:0.###} s"),
            "Allow more time with --timeout or //!timeout=2m.");
    }
}
