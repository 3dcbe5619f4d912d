using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Newtonsoft.Json.Linq;
using UnityRepl.Calls;
using UnityRepl.Hosting;
using UnityRepl.Platform;

namespace UnityRepl.Mail
{
    /// <summary>Composes status.json, without the main thread.</summary>
    internal sealed class StatusReport
    {
        // Every waiting client reads the status, so a list of them all would make a crowd cost its square.
        private const int MostQueuedListed = 20;

        private static readonly TimeSpan ListedAfter = TimeSpan.FromMilliseconds(50);

        private readonly HostSettings settings;
        private readonly Scheduler scheduler;
        private readonly CallList calls;
        private readonly Func<JObject?> compiler;
        private readonly string? packageVersion;
        private long beat;

        public StatusReport(HostSettings settings, Scheduler scheduler, CallList calls, Func<JObject?> compiler)
        {
            this.settings = settings;
            this.scheduler = scheduler;
            this.calls = calls;
            this.compiler = compiler;
            var manifest = File.ReadAllText(Path.Combine(settings.PackageFolder, "package.json"));
            packageVersion = (string?)Json.ParseObject(manifest)["version"];
        }

        /// <summary>Most calls are over before anyone could read about them, so those cost no status.</summary>
        public static bool IsListed(Call call) => !call.IsFinished && call.Elapsed >= ListedAfter;

        public static string StateOf(HostState host, bool isBusy, bool isPaused) =>
            isPaused ? "paused" : host.IsCompiling ? "compiling" : isBusy ? "busy" : "ready";

        public JObject Compose(string? state)
        {
            var host = scheduler.State;
            var open = calls.All.Where(IsListed).ToLookup(call => call.IsWaiting || call.IsQueued);
            return new JObject
            {
                ["protocol"] = RequestFile.Version,
                ["package"] = packageVersion,
                ["host"] = settings.Kind,
                ["project"] = settings.ProjectFolder,
                ["unityVersion"] = settings.UnityVersion,
                ["state"] = state ?? StateOf(host, open[false].Any(), calls.Pause.IsOn),
                ["instance"] = settings.Instance,
                ["epoch"] = settings.Epoch,
                ["beat"] = ++beat,
                ["pid"] = Machine.Pid,
                ["os"] = Machine.System,
                ["hostname"] = Environment.MachineName,
                ["pidNamespace"] = Machine.PidNamespace,
                ["tickAgeMs"] = (long)scheduler.TickAge.TotalMilliseconds,
                ["playMode"] = host.PlayMode.ToString().ToLowerInvariant(),
                ["compileErrors"] = ScriptError.ToJson(host.Errors),
                ["compiler"] = compiler(),
                ["running"] = Describe(open[false]),
                ["queued"] = Describe(open[true].Take(MostQueuedListed)),
                ["queuedCount"] = open[true].Count(),
            };
        }

        private static JArray Describe(IEnumerable<Call> calls) => new(calls.Select(call => new JObject
        {
            ["id"] = call.Request.Id,
            ["op"] = call.Request.Op,
            ["summary"] = call.Request.Summary,
            ["elapsedMs"] = (long)call.Elapsed.TotalMilliseconds,
        }));
    }
}
