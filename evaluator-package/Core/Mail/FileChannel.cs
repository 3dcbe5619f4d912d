using System;
using UnityRepl.Calls;
using UnityRepl.Hosting;
using UnityRepl.Platform;

namespace UnityRepl.Mail
{
    /// <summary>One request's files.</summary>
    internal sealed class FileChannel : IChannel
    {
        private readonly Request request;
        private readonly IpcFolder folder;
        private readonly HostSettings settings;
        private readonly Outbox outbox;
        private readonly Lease? lease;

        public FileChannel(Request request, IpcFolder folder, HostSettings settings, Outbox outbox)
        {
            this.request = request;
            this.folder = folder;
            this.settings = settings;
            this.outbox = outbox;
            if (request.LeaseLength is { } length)
                lease = new Lease(folder.InRequests(request.Id, ".lease"), length, request.Written, folder.Clock);
        }

        public DateTime Now => folder.Clock.Now;

        public bool IsWithdrawn => !folder.HasRequest(request.Id);

        public bool HasLapsed => lease?.HasLapsed() == true;

        public bool SenderHasEnded => request.LocalPid is { } pid && Processes.HasEnded(pid);

        public bool TryClaim() => folder.TryClaim(request.Id);

        public void PublishEvents(CallLog log)
        {
            if (request.WantsEvents && !log.EventsHaveGap)
                log.EventsHaveGap = !folder.TryAppendEvents(request.Id, log.TakeEvents());
        }

        public void Deliver(Call call, Answer answer, bool ran) =>
            outbox.Send(new AnswerFile(request, answer, ran, call.Log.ToJson(), call.Elapsed, settings.Epoch));

        public bool TrySuspend(Call call) => Suspension.TrySave(folder, call, settings.Instance);
    }
}
