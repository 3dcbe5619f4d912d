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
        private readonly IHost host;
        private readonly Lease? lease;

        public FileChannel(Request request, IpcFolder folder, IHost host)
        {
            this.request = request;
            this.folder = folder;
            this.host = host;
            if (request.LeaseLength is { } length)
                lease = new Lease(folder.InRequests(request.Id, ".lease"), length, request.Written, folder.Clock);
        }

        public DateTime Now => folder.Clock.Now;

        public bool IsWithdrawn => !folder.HasRequest(request.Id);

        public bool HasLapsed => lease?.HasLapsed() == true;

        public bool TryClaim() => folder.TryClaim(request.Id);

        public void PublishEvents(CallLog log)
        {
            if (request.WantsEvents) folder.AppendEvents(request.Id, log.TakeEvents());
        }

        public void Deliver(Call call, Answer answer, bool ran)
        {
            try
            {
                AnswerFile.Publish(folder, call, answer, ran, host.Settings.Epoch);
            }
            catch (Exception error) when (Files.IsFailure(error))
            {
                host.Log(LogLevel.Warning, $"Could not answer request {request.Id}: {error.Message}");
            }
        }

        public bool TrySuspend(Call call) => Suspension.TrySave(folder, call, host.Settings.Instance);
    }
}
