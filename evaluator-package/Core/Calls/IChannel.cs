using System;

namespace UnityRepl.Calls
{
    /// <summary>The way back to the sender of one request. Its call uses it from one thread at a time.</summary>
    internal interface IChannel
    {
        /// <summary>The clock that <see cref="Request.Written"/> was read from. Any thread.</summary>
        DateTime Now { get; }

        /// <summary>Whether the sender has taken back a request that was not claimed.</summary>
        bool IsWithdrawn { get; }

        /// <summary>Whether the sender has been silent for too long. Any thread.</summary>
        bool HasLapsed { get; }

        /// <summary>Whether the sender is known to have died. It costs more to ask than <see cref="HasLapsed"/>.</summary>
        bool SenderHasEnded { get; }

        /// <summary>Takes the request, so that it cannot be withdrawn or run twice. False when it has gone.</summary>
        bool TryClaim();

        /// <summary>Passes on the logs and progress so far, if the sender has asked for them.</summary>
        void PublishEvents(CallLog log);

        /// <summary>Answers a claimed request.</summary>
        void Deliver(Call call, Answer answer, bool ran);

        /// <summary>Keeps a claimed request and its checkpoint for the next domain.</summary>
        bool TrySuspend(Call call);
    }
}
