using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.ComponentModel;
using System.IO;
using System.Linq;
using System.Threading;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;
using UnityRepl.Calls;
using UnityRepl.Hosting;
using UnityRepl.Platform;

namespace UnityRepl.Compilation
{
    /// <summary>
    /// The conversation with the compiler worker. The worker keeps the declarations in a journal, so one that has died
    /// is simply replaced.
    /// </summary>
    internal sealed class Session
    {
        private const int MaxAttempts = 3;

        private static readonly TimeSpan SavePatience = TimeSpan.FromSeconds(2);

        private readonly IHost host;
        private readonly Func<CompilerInstall> findCompiler;
        private readonly object conversation = new();
        private readonly CancellationTokenSource closing = new();
        private readonly References references = new();
        private readonly ConcurrentQueue<(string Unit, int Index)> unsaved = new();
        private readonly RecentReplies recent = new();
        private readonly List<string> notices = new();
        private readonly string journalFolder;
        private volatile Worker? worker;
        private volatile JObject? compiler;
        private bool announced;
        private int earlyOpens;

        public Session(IHost host, Func<CompilerInstall> findCompiler)
        {
            this.findCompiler = findCompiler;
            this.host = host;
            journalFolder = host.Settings.SessionFolder;
        }

        public LoadedUnits Units { get; } = new();

        /// <summary>The compiler's path and version, or why it did not start; null until one is known.</summary>
        public JObject? Compiler => compiler;

        private string WorkerNote => Path.Combine(journalFolder, "worker.txt");

        /// <summary>Starts the worker ahead of the first call. If that fails, each call tries again and says why.</summary>
        public void Start()
        {
            try
            {
                lock (conversation) Connect();
            }
            catch (AnswerException failure) when (!closing.IsCancellationRequested)
            {
                host.Log(LogLevel.Warning, $"{failure.Answer.Message}\n{failure.Answer.Hint}");
            }
        }

        /// <summary>Records that one of a unit's declarations has taken effect. Any thread.</summary>
        public void Declare(string unit, int index) => unsaved.Enqueue((unit, index));

        public JObject Ask(JObject message, Call call)
        {
            lock (conversation)
            {
                // No message runs the user's code, so asking a fresh worker again is safe.
                for (var attempt = 1; ; attempt++)
                {
                    try
                    {
                        var live = Connect();
                        if (references.Update())
                        {
                            recent.Clear();
                            Exchange(live, new JObject { ["op"] = "references", ["references"] = new JArray(references.Paths) });
                        }
                        Save(live);
                        if (recent.Find(message) is { } known) return known;
                        var reply = Exchange(live, message, () => call.IsFinished);
                        recent.Note(message, reply);
                        return reply;
                    }
                    catch (IOException error)
                    {
                        Disconnect();
                        if (attempt == MaxAttempts || call.IsFinished)
                            throw new AnswerException("compiler_failed", $"the compiler failed: {error.Message}");
                    }
                }
            }
        }

        /// <summary>Gives the caller what the worker has had to say since the last time.</summary>
        public void DeliverNotices(Call call)
        {
            lock (conversation)
            {
                foreach (var notice in notices) call.Log.Add(LogLevel.Warning, notice);
                notices.Clear();
            }
        }

        public void SaveDeclarations()
        {
            if (unsaved.IsEmpty || !Monitor.TryEnter(conversation, SavePatience)) return;
            try
            {
                if (!Files.Try(() => Save(Connect()))) Disconnect();
            }
            catch (AnswerException failure)
            {
                host.Log(LogLevel.Warning, $"The latest declarations could not be saved: {failure.Message}");
            }
            finally
            {
                Monitor.Exit(conversation);
            }
        }

        public void Close(bool keep)
        {
            if (keep) SaveDeclarations();
            closing.Cancel();
            if (keep && Monitor.TryEnter(conversation))
            {
                if (worker?.TryLeave(WorkerNote) == true) worker = null;
                Monitor.Exit(conversation);
            }
            worker?.Kill();
            if (!keep) Files.TryDeleteFolder(journalFolder);
        }

        private void Save(Worker live)
        {
            if (unsaved.IsEmpty) return;
            recent.Clear();
            var declared = unsaved.ToArray();
            var items = declared.Select(item => new JObject { ["unit"] = item.Unit, ["index"] = item.Index });
            var reply = live.Exchange(new JObject { ["op"] = "commit", ["items"] = new JArray(items) });
            // Dropped even if refused, or every later call would fail in the same way.
            foreach (var _ in declared) unsaved.TryDequeue(out var _);
            Absorb(reply);
        }

        private JObject Exchange(Worker live, JObject message, Func<bool>? isUnwanted = null) =>
            Absorb(live.Exchange(message, isUnwanted));

        private JObject Absorb(JObject reply)
        {
            if (reply["failure"] is { } failure) throw new AnswerException("compiler_failed", $"the compiler failed: {failure}");
            foreach (var unit in reply["units"] ?? new JArray()) Units.Load(unit);
            foreach (var notice in reply["notices"] ?? new JArray()) notices.Add(notice.ToString());
            return reply;
        }

        private Worker Connect(int attempt = 1)
        {
            if (worker is { } live) return live;
            try
            {
                closing.Token.ThrowIfCancellationRequested();
                var settings = host.Settings;
                var install = findCompiler();
                var build = WorkerBuild.Ensure(install, settings.PackageFolder, settings.CacheFolder, closing.Token);
                PrepareJournal();
                references.Update();
                var opened = TryReopen(build) ?? Open(Worker.Start(install, build));
                compiler = new JObject { ["path"] = install.RoslynFolder, ["version"] = opened["version"] };
                if (!announced)
                    host.Log(LogLevel.Log,
                        $"Evaluator ready (Roslyn {opened["version"]}, C# {opened["language"]}). Validate rollback enabled.");
                announced = true;
                return worker!;
            }
            catch (Exception error) when (Files.IsFailure(error) ||
                error is Win32Exception or BadImageFormatException or JsonException or AnswerException)
            {
                var hadStarted = worker != null;
                Disconnect();
                // Closing kills the worker, which is no fault of the compiler.
                closing.Token.ThrowIfCancellationRequested();
                if (hadStarted && error is IOException && attempt < MaxAttempts) return Connect(attempt + 1);
                compiler = new JObject { ["error"] = error.Message };
                throw new AnswerException(
                    "no_compiler", $"the C# compiler could not be started: {error.Message}", CompilerInstall.HowToOverride);
            }
        }

        private JObject? TryReopen(string build)
        {
            JObject? opened = null;
            worker = Worker.Adopt(WorkerNote);
            if (worker?.Build != build || !Files.Try(() => opened = Open(worker))) Disconnect();
            return opened;
        }

        private JObject Open(Worker started)
        {
            worker = started;
            if (closing.IsCancellationRequested) started.Kill();
            return Exchange(started, OpenMessage(host.Settings));
        }

        private JObject OpenMessage(HostSettings settings) => new()
        {
            ["op"] = "open",
            ["session"] = journalFolder,
            // A worker may die having restored the definitions but not sent them. A new epoch has that done again.
            ["epoch"] = ((long)settings.Epoch << 32) + (announced ? earlyOpens : ++earlyOpens),
            ["references"] = new JArray(references.Paths),
            ["usings"] = new JArray(settings.Usings),
            ["aliases"] = new JObject(settings.Aliases.Select(alias => new JProperty(alias.Key, alias.Value))),
            ["defines"] = new JArray(settings.Defines),
        };

        // Any other journal was left by an Editor that crashed.
        private void PrepareJournal()
        {
            var own = Directory.CreateDirectory(journalFolder);
            foreach (var journal in own.Parent!.GetDirectories("session-*"))
            {
                if (journal.Name != own.Name) Files.TryDeleteFolder(journal.FullName);
            }
        }

        private void Disconnect()
        {
            recent.Clear();
            worker?.Dispose();
            worker = null;
        }
    }
}
