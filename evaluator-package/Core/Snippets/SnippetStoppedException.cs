using System;
using System.ComponentModel;

namespace UnityRepl.Snippets
{
    /// <summary>Unwinds a snippet that timed out or was cancelled, or its callback. Public for generated code only.</summary>
    [EditorBrowsable(EditorBrowsableState.Never)]
    public sealed class SnippetStoppedException : Exception
    {
        internal SnippetStoppedException(string message = "The call timed out or was cancelled.") : base(message) =>
            CleanUps.NoteStop();

        internal static SnippetStoppedException ForCallback() =>
            new("A snippet's callback held the main thread, and `repl cancel --all` stopped it.");
    }
}
