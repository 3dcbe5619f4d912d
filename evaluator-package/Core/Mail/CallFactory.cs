using Newtonsoft.Json.Linq;
using UnityRepl.Calls;
using UnityRepl.Hosting;

namespace UnityRepl.Mail
{
    /// <summary>Makes calls of the requests in one folder.</summary>
    internal sealed class CallFactory
    {
        private readonly IpcFolder folder;
        private readonly IHost host;
        private readonly Health health;
        private readonly Outbox outbox;

        public CallFactory(IpcFolder folder, IHost host, Health health, Outbox outbox)
        {
            this.folder = folder;
            this.host = host;
            this.health = health;
            this.outbox = outbox;
        }

        public Call Create(Request request, JObject? resumed = null) =>
            new(request, new FileChannel(request, folder, host.Settings, outbox), host, health, resumed);
    }
}
