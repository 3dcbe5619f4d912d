using System;
using System.ComponentModel;

namespace UnityRepl.Snippets
{
    /// <summary>Unwinds a snippet that timed out or was cancelled. Public for generated code only.</summary>
    [EditorBrowsable(EditorBrowsableState.Never)]
    public sealed class SnippetStoppedException : Exception
    {
        internal SnippetStoppedException() : base("The call timed out or was cancelled.") => CleanUps.NoteStop();
    }
}
