using System;
using System.ComponentModel;
using System.Diagnostics;
using System.IO;
using System.Linq;
using UnityRepl.Platform;

namespace UnityRepl.Compilation
{
    /// <summary>Starts and ends programs under the compiler's dotnet.</summary>
    internal static class DotnetProcess
    {
        public static Process Start(CompilerInstall install, string workingFolder, params string[] arguments)
        {
            var start = new ProcessStartInfo(install.Dotnet, string.Join(" ", arguments.Select(Quote)))
            {
                UseShellExecute = false,
                CreateNoWindow = true,
                WorkingDirectory = workingFolder,
                RedirectStandardInput = true,
                RedirectStandardOutput = true,
                RedirectStandardError = true,
                StandardOutputEncoding = Files.Utf8,
                StandardErrorEncoding = Files.Utf8,
            };
            start.Environment["DOTNET_ROOT"] = Path.GetDirectoryName(install.Dotnet);
            start.Environment["DOTNET_MULTILEVEL_LOOKUP"] = "0";
            // With no culture data the machine needs no ICU, and with no diagnostics a kill leaves no sockets behind.
            start.Environment["DOTNET_SYSTEM_GLOBALIZATION_INVARIANT"] = "1";
            start.Environment["COMPlus_EnableDiagnostics"] = "0";
            return Process.Start(start) ?? throw new IOException($"{install.Dotnet} did not start");
        }

        /// <summary>False when the process had ended by itself.</summary>
        public static bool TryKill(Process process)
        {
            try
            {
                process.Kill();
                return true;
            }
            catch (Exception error) when (error is InvalidOperationException or Win32Exception)
            {
                return false;
            }
        }

        public static bool TryKill(int pid)
        {
            try
            {
                using var process = Process.GetProcessById(pid);
                return TryKill(process);
            }
            catch (Exception error) when (error is ArgumentException or InvalidOperationException)
            {
                return false;
            }
        }

        private static string Quote(string argument) => $"\"{argument.TrimEnd('\\').Replace("\"", "\\\"")}\"";
    }
}
