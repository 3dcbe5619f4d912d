using System.Diagnostics;
using System.Linq;
using System.Reflection;

namespace UnityRepl.Snippets
{
    /// <summary>The outermost of the snippets' methods on a stack, which is the one that the Editor called.</summary>
    internal sealed class Callback
    {
        private Callback(StackFrame frame, bool isInnermost)
        {
            Method = frame.GetMethod()!;
            File = frame.GetFileName() ?? "";
            Line = frame.GetFileLineNumber();
            IsInnermost = isInnermost;
        }

        public MethodBase Method { get; }
        public string File { get; }
        public int Line { get; }

        /// <summary>Whether no other method of a snippet was running inside it.</summary>
        public bool IsInnermost { get; }

        /// <summary>The summary of the request that defined it, or nothing if that was before a reload.</summary>
        public string Snippet => SnippetAssemblies.SummaryOf(Method.Module.Assembly);

        /// <summary>Null when no snippet's code is running on this thread. It reads the whole stack, which is slow.</summary>
        public static Callback? OnThisThread()
        {
            var frames = new StackTrace(fNeedFileInfo: true).GetFrames().Where(IsUsersCode).ToList();
            return frames.Count == 0 ? null : new Callback(frames[frames.Count - 1]!, frames.Count == 1);
        }

        // Generated code has no line.
        private static bool IsUsersCode(StackFrame? frame) => frame?.GetFileLineNumber() is > 0 and not 0xFEEFEE &&
            frame.GetMethod() is { } method && SnippetAssemblies.Includes(method.Module.Assembly);
    }
}
