using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using UnityRepl.Platform;

namespace UnityRepl.Snippets
{
    /// <summary>
    /// Throws before the stack overflows, which would end the Editor. Mono's own check does nothing on Windows and
    /// Linux, so there the system is asked where the stack ends.
    /// </summary>
    internal static unsafe class StackLimit
    {
        private const string TooDeep = "the recursion is too deep, and was stopped before the stack overflowed";

        // Room for compiled code between two checks, and for throwing.
        private const ulong Reserve = 512 << 10;

        // A stack of unlimited size would take all memory.
        private const ulong MostUsed = 64 << 20;

        // Mono copies an exception's whole trace at each catch clause that it passes, which takes quadratic time.
        private const ulong MostUsedWithCatches = 2 << 20;

        [ThreadStatic] private static ulong floor;
        [ThreadStatic] private static ulong outermostCatch;

        public static Exception Overflow() => new InsufficientExecutionStackException(TooDeep);

        /// <summary>Whether it is ours. The type is sealed, and other code throws it too.</summary>
        public static bool IsOverflow(Exception? error) =>
            error is InsufficientExecutionStackException && ReferenceEquals(error.Message, TooDeep);

        public static void EnsureForCatch()
        {
            byte here;
            outermostCatch = Math.Max(outermostCatch, (ulong)&here);
            if (outermostCatch - (ulong)&here > MostUsedWithCatches) throw Overflow();
        }

        public static void Ensure()
        {
            if (!Machine.IsMono || Machine.IsMacOS)
            {
                try
                {
                    RuntimeHelpers.EnsureSufficientExecutionStack();
                    return;
                }
                catch (InsufficientExecutionStackException)
                {
                    throw Overflow();
                }
            }
            byte here;
            if (floor == 0) floor = FindFloor();
            if ((ulong)&here < floor) throw Overflow();
        }

        private static ulong FindFloor()
        {
            var (low, high) = Machine.System == "windows" ? WindowsStack() : LinuxStack();
            var size = Math.Min(high - low, MostUsed);
            return high - size + Math.Min(Reserve, size / 4);
        }

        private static (ulong Low, ulong High) WindowsStack()
        {
            GetCurrentThreadStackLimits(out var low, out var high);
            return ((ulong)low, (ulong)high);
        }

        private static (ulong Low, ulong High) LinuxStack()
        {
            // Larger than pthread_attr_t on any architecture.
            var attributes = stackalloc long[16];
            if (pthread_getattr_np(pthread_self(), attributes) != 0) return (0, 0);
            pthread_attr_getstack(attributes, out var low, out var size);
            pthread_attr_destroy(attributes);
            return ((ulong)low, (ulong)low + (ulong)size);
        }

        [DllImport("kernel32")]
        private static extern void GetCurrentThreadStackLimits(out UIntPtr low, out UIntPtr high);

        [DllImport("libpthread.so.0")]
        private static extern IntPtr pthread_self();

        [DllImport("libpthread.so.0")]
        private static extern int pthread_getattr_np(IntPtr thread, void* attributes);

        [DllImport("libpthread.so.0")]
        private static extern int pthread_attr_getstack(void* attributes, out UIntPtr low, out UIntPtr size);

        [DllImport("libpthread.so.0")]
        private static extern int pthread_attr_destroy(void* attributes);
    }
}
