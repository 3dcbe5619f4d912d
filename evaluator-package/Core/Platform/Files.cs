using System;
using System.IO;
using System.Text;
using System.Threading;

namespace UnityRepl.Platform
{
    /// <summary>File operations that readers in other processes can rely on.</summary>
    internal static class Files
    {
        public static readonly Encoding Utf8 = new UTF8Encoding(encoderShouldEmitUTF8Identifier: false);

        private const int Attempts = 20;
        private const int BufferSize = 4096;

        // .NET reports a file that has reached the system's limit on size as an argument that is out of range.
        public static bool IsFailure(Exception error) =>
            error is IOException or UnauthorizedAccessException or ArgumentOutOfRangeException { ParamName: "value" };

        public static void Publish(string path, string text) => Publish(path, writer => writer.Write(text));

        /// <summary>Makes the file appear whole, in place of any older one. A failure leaves nothing behind.</summary>
        public static void Publish(string path, Action<TextWriter> write)
        {
            var draft = $"{path}.{Machine.Pid}.tmp";
            try
            {
                using (var writer = new StreamWriter(OpenForWriting(draft, FileMode.Create), Utf8, BufferSize)) write(writer);
                Retry(draft, () =>
                {
                    if (File.Exists(path)) File.Replace(draft, path, null);
                    else File.Move(draft, path);
                });
            }
            catch
            {
                TryDelete(draft);
                throw;
            }
        }

        /// <summary>One atomic rename. False when somebody else got to the file first.</summary>
        /// <remarks>File.Move may link and then unlink, which two racing processes can both win.</remarks>
        public static bool TryRename(string from, string to) => Try(() => Retry(from, () => Directory.Move(from, to)));

        /// <summary>False when the file is still there, for the sweeper to try later.</summary>
        public static bool TryDelete(string path) => Try(() => File.Delete(path));

        public static bool TryDeleteFolder(string path) => Try(() => Directory.Delete(path, recursive: true));

        public static bool Try(Action change)
        {
            try
            {
                change();
                return true;
            }
            catch (Exception error) when (IsFailure(error))
            {
                return false;
            }
        }

        /// <summary>
        /// Unbuffered, since Mono's buffer mishandles a write that only partly fits on the disk: it throws
        /// ArgumentException, and not the disk's error.
        /// </summary>
        public static FileStream OpenForWriting(string path, FileMode mode) =>
            new(path, mode, FileAccess.Write, FileShare.Read, bufferSize: 1);

        public static FileStream OpenShared(string path) =>
            new(path, FileMode.Open, FileAccess.Read, FileShare.ReadWrite | FileShare.Delete);

        // On Windows a reader or a virus scanner can hold a file for a moment.
        private static void Retry(string source, Action move)
        {
            for (var attempt = 1; ; attempt++)
            {
                try
                {
                    move();
                    return;
                }
                catch (Exception error) when (IsFailure(error) && attempt < Attempts && File.Exists(source))
                {
                    Thread.Sleep(5);
                }
            }
        }
    }
}
