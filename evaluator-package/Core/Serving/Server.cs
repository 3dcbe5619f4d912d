using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading;
using Newtonsoft.Json.Linq;
using UnityRepl.Abilities;
using UnityRepl.Calls;
using UnityRepl.Compilation;
using UnityRepl.Hosting;
using UnityRepl.Mail;
using UnityRepl.Tools;

namespace UnityRepl.Serving
{
    /// <summary>Puts the parts together for one domain, and runs the three background threads.</summary>
    internal sealed class Server
    {
        private static readonly TimeSpan ExitPatience = TimeSpan.FromSeconds(2);

        private readonly IHost host;
        private readonly Action<IDictionary<string, Operation>> addOperations;
        private readonly Scheduler scheduler;
        private readonly CancellationTokenSource shutdown = new();
        private readonly List<Thread> threads = new();
        private volatile Session? session;
        private volatile Heartbeat? heartbeat;
        private volatile Discovery? tools;
        private string? lastFault;

        /// <summary>Starts serving. Any thread.</summary>
        /// <param name="host">The host, whose main thread goes on to call <see cref="Tick"/>.</param>
        /// <param name="addOperations">Adds the host's own operations. Called on a background thread.</param>
        public Server(IHost host, Func<CompilerInstall> findCompiler, Action<IDictionary<string, Operation>> addOperations)
        {
            this.host = host;
            this.addOperations = addOperations;
            scheduler = new Scheduler(host);
            Calls = new CallList(host.Settings.StartsPaused);
            StartThread("heartbeat", () => Boot(findCompiler));
        }

        public CallList Calls { get; }

        public string State => heartbeat?.OwnsFolder != true ? "not serving"
            : StatusReport.StateOf(scheduler.State, Calls.All.Any(StatusReport.IsListed), Calls.Pause.IsOn);

        public JObject? Compiler => session?.Compiler;

        public void Tick()
        {
            try
            {
                tools?.Tick();
                scheduler.Tick();
            }
            catch (Exception error)
            {
                // Thrown on, it would skip the Editor's other update callbacks, and fill the Console at every tick.
                if (error.Message != lastFault) host.Log(LogLevel.Error, $"A tick failed: {error}");
                lastFault = error.Message;
            }
        }

        public void SetPaused(bool isPaused)
        {
            Calls.Pause.Set(isPaused);
            heartbeat?.BeatSoon();
        }

        /// <summary>Answers what is running, and leaves what has not started on disk for whoever comes next.</summary>
        public void Stop(bool willReload)
        {
            if (shutdown.IsCancellationRequested) return;
            shutdown.Cancel();
            var reason = willReload ? Answer.Reloaded : Answer.Quit;
            try
            {
                scheduler.Abort(reason, willReload);
                session?.Close(keep: willReload);
            }
            finally
            {
                foreach (var thread in StartedThreads()) thread.Join(ExitPatience);
                foreach (var call in Calls.All)
                {
                    if (!call.IsWaiting && !(willReload && call.TrySuspend())) call.Finish(reason);
                }
                heartbeat?.PublishLast(willReload ? "reloading" : "stopped");
            }
        }

        private void Boot(Func<CompilerInstall> findCompiler)
        {
            var folder = new IpcFolder(host.Settings.IpcFolder);
            var newSession = session = new Session(host, findCompiler);
            var operations = new Dictionary<string, Operation>();
            new SnippetOperations(newSession).AddTo(operations);
            var discovery = tools = new Discovery(host, shutdown.Token);
            new ToolOperations(host, newSession, discovery).AddTo(operations);
            Queries.QueryOperations.AddTo(operations);
            addOperations(operations);
            var dispatcher = new Dispatcher(operations, scheduler);
            var mirrors = new IMirror[] { new AbilityMirror(folder), new CatalogueMirror(folder, host, discovery) };
            var newHeartbeat = heartbeat = new Heartbeat(
                folder, host, new StatusReport(host.Settings, scheduler, Calls, () => Compiler), scheduler, mirrors);

            newHeartbeat.Run(whenOwned: () =>
            {
                StartThread("dispatcher", () =>
                {
                    newSession.Start();
                    newHeartbeat.BeatSoon();
                    Precompiler.CompileCallPath(() => dispatcher.IsIdle && !shutdown.IsCancellationRequested);
                    dispatcher.Run(newSession.SaveDeclarations, shutdown.Token);
                });
                ConsoleTee.Install(Calls);
                var mailbox = new Mailbox(folder, host, Calls, dispatcher, newHeartbeat);
                StartThread("mailbox", () => mailbox.Run(shutdown.Token));
            }, shutdown.Token);
        }

        private void StartThread(string name, Action body)
        {
            var thread = new Thread(() =>
            {
                try
                {
                    body();
                }
                catch (Exception error)
                {
                    if (!shutdown.IsCancellationRequested) host.Log(LogLevel.Error, $"The {name} thread failed: {error}");
                }
            })
            { Name = "UnityRepl " + name, IsBackground = true };
            lock (threads)
            {
                if (shutdown.IsCancellationRequested) return;
                thread.Start();
                threads.Add(thread);
            }
        }

        private Thread[] StartedThreads()
        {
            lock (threads) return threads.ToArray();
        }
    }
}
