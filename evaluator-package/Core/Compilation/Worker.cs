using System;
using System.Diagnostics;
using System.IO;
using System.Threading;
using Microsoft.Win32.SafeHandles;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;
using UnityRepl.Platform;

namespace UnityRepl.Compilation
{
    /// <summary>One run of the compiler worker. It ends by itself when its input closes or this process dies.</summary>
    internal sealed class Worker : IDisposable
    {
        private const int PatienceCheckMs = 2000;

        private readonly Stream input;
        private readonly StreamReader output;

        /// <summary>Null for a worker that an earlier domain started.</summary>
        private readonly Process? process;

        private Worker(string build, Stream input, StreamReader output, Process? process)
        {
            Build = build;
            this.input = input;
            this.output = output;
            this.process = process;
        }

        /// <summary>The path of the program that is running.</summary>
        public string Build { get; }

        public static Worker Start(CompilerInstall install, string build)
        {
            var process = DotnetProcess.Start(
                install, Path.GetDirectoryName(build) ?? "", build, install.RoslynFolder, Machine.Pid.ToString());
            return new Worker(build, process.StandardInput.BaseStream, process.StandardOutput, process);
        }

        /// <summary>Takes over the worker that the previous domain left with <see cref="TryLeave"/>, if any.</summary>
        public static Worker? Adopt(string note)
        {
            if (!File.Exists(note)) return null;
            var lines = File.ReadAllLines(note);
            // The handles have one owner, so the note must never be read twice.
            File.Delete(note);
            FileStream Open(string handle, FileAccess access) =>
                new(new SafeFileHandle((IntPtr)long.Parse(handle), ownsHandle: true), access);
            return new Worker(
                lines[0], Open(lines[1], FileAccess.Write), new StreamReader(Open(lines[2], FileAccess.Read), Files.Utf8), null);
        }

        /// <summary>
        /// Leaves an idle worker running for the next domain, which saves a second of warming up at each reload. Its
        /// pipes belong to the process, so they stay open as long as nothing finalises them.
        /// </summary>
        public bool TryLeave(string note)
        {
            if (!Machine.IsMono || input is not FileStream to || output.BaseStream is not FileStream from) return false;
            var (toHandle, fromHandle) = (to.SafeFileHandle, from.SafeFileHandle);
            var text = Build + "\n" + toHandle.DangerousGetHandle().ToString() + "\n" +
                fromHandle.DangerousGetHandle().ToString();
            if (!Files.Try(() => Files.Publish(note, text))) return false;
            GC.SuppressFinalize(to);
            GC.SuppressFinalize(from);
            toHandle.SetHandleAsInvalid();
            fromHandle.SetHandleAsInvalid();
            return true;
        }

        /// <summary>Sends one message and returns its reply. Throws IOException when the worker has gone.</summary>
        /// <param name="message">The message.</param>
        /// <param name="isUnwanted">Asked now and then; the worker is ended rather than left on a pointless job.</param>
        public JObject Exchange(JObject message, Func<bool>? isUnwanted = null)
        {
            using var watchdog = isUnwanted == null ? null : new Timer(_ =>
            {
                if (isUnwanted()) Kill();
            }, null, PatienceCheckMs, PatienceCheckMs);
            var bytes = Files.Utf8.GetBytes(Json.Text(message) + "\n");
            var reply = (TrySend(bytes) ? output.ReadLine() : null) ?? throw new IOException(LastWords());
            try
            {
                return Json.ParseObject(reply);
            }
            catch (JsonException)
            {
                throw new IOException($"the worker answered '{Printing.Excerpt.Of(reply, 200)}'");
            }
        }

        // An adopted worker's pid may be another process's by now, but closing its input ends it as promptly.
        public void Kill()
        {
            if (process != null) DotnetProcess.TryKill(process);
            else Files.Try(input.Dispose);
        }

        public void Dispose()
        {
            Kill();
            process?.WaitForExit(1000);
            Files.Try(input.Dispose);
            output.Dispose();
            process?.Dispose();
        }

        private bool TrySend(byte[] bytes)
        {
            try
            {
                input.Write(bytes, 0, bytes.Length);
                input.Flush();
                return true;
            }
            catch (Exception error) when (error is IOException or ObjectDisposedException)
            {
                return false;
            }
        }

        private string LastWords()
        {
            Kill();
            var said = process?.StandardError.ReadToEnd().Trim() ?? "";
            return $"the worker ended. {Printing.Excerpt.Of(said, 2000)}".TrimEnd();
        }
    }
}
