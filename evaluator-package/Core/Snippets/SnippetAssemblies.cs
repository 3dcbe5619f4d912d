using System;
using System.Reflection;

namespace UnityRepl.Snippets
{
    /// <summary>Tells the assemblies that were compiled from snippets from all others.</summary>
    internal static class SnippetAssemblies
    {
        public const string NamePrefix = "ReplSnippet_";

        public static bool Includes(Assembly assembly) =>
            assembly.FullName?.StartsWith(NamePrefix, StringComparison.Ordinal) == true;
    }
}
