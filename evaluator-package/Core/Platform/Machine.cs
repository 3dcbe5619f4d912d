using System;
using System.Diagnostics;
using System.IO;
using System.Runtime.InteropServices;
using System.Text;

namespace UnityRepl.Platform
{
    /// <summary>Where this process runs, which tells a reader of the status whether its pid means anything.</summary>
    internal static class Machine
    {
        public static readonly bool IsMono = Type.GetType("Mono.Runtime") != null;

        public static readonly string System =
            RuntimeInformation.IsOSPlatform(OSPlatform.Windows) ? "windows"
            : RuntimeInformation.IsOSPlatform(OSPlatform.OSX) ? "macos"
            : "linux";

        public static readonly bool IsMacOS = System == "macos";

        private static readonly Lazy<int> OwnPid = new(() =>
        {
            using var self = Process.GetCurrentProcess();
            return self.Id;
        });

        private static readonly Lazy<string?> OwnPidNamespace = new(ReadPidNamespace);

        public static int Pid => OwnPid.Value;

        public static string? PidNamespace => OwnPidNamespace.Value;

        public static bool IsRunning(int pid)
        {
            try
            {
                // A killed process lingers as a zombie until its parent collects it.
                if (System == "linux") return !File.ReadAllText($"/proc/{pid}/status").Contains("State:\tZ");
                using var process = Process.GetProcessById(pid);
                return true;
            }
            catch (Exception error) when (error is IOException or ArgumentException)
            {
                return false;
            }
        }

        private static string? ReadPidNamespace()
        {
            if (System != "linux") return null;
            var target = new byte[64];
            var length = (int)readlink("/proc/self/ns/pid", target, (IntPtr)target.Length);
            return length > 0 ? Encoding.ASCII.GetString(target, 0, length) : null;
        }

        [DllImport("libc")]
        private static extern IntPtr readlink(string path, byte[] buffer, IntPtr size);
    }
}
