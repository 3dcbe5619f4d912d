using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnityRepl.Platform;
using UnityRepl.Snippets;

namespace UnityRepl.Compilation
{
    /// <summary>The assemblies that snippets compile against: all that are loaded, and the class library.</summary>
    internal sealed class References
    {
        // What Unity gives Editor scripts. Mono's folder holds much more, some of which clashes with these.
        private static readonly string[] MonoClassLibrary =
        {
            "System", "System.Core", "System.Runtime.Serialization", "System.Xml", "System.Xml.Linq", "System.Numerics",
            "System.Numerics.Vectors", "System.Net.Http", "System.IO.Compression", "Microsoft.CSharp", "System.Data",
            "System.Data.DataSetExtensions", "System.Drawing", "System.IO.Compression.FileSystem",
            "System.ComponentModel.Composition", "System.Transactions",
        };

        private readonly HashSet<string> names = new(StringComparer.OrdinalIgnoreCase);
        private readonly List<string> paths = new();
        private volatile bool mayHaveGrown = true;

        public References()
        {
            AppDomain.CurrentDomain.AssemblyLoad += (_, loaded) =>
            {
                if (!SnippetAssemblies.Includes(loaded.LoadedAssembly)) mayHaveGrown = true;
            };
        }

        public IReadOnlyList<string> Paths => paths;

        /// <summary>Adds what has been loaded since the last time, and says whether that was anything.</summary>
        public bool Update()
        {
            if (!mayHaveGrown) return false;
            mayHaveGrown = false;
            var known = paths.Count;
            var loaded = AppDomain.CurrentDomain.GetAssemblies()
                .Where(assembly => !assembly.IsDynamic).Select(assembly => assembly.Location);
            foreach (var path in known == 0 ? loaded.Concat(ClassLibrary()) : loaded)
            {
                if (path.Length > 0 && File.Exists(path) && names.Add(Path.GetFileName(path))) paths.Add(path);
            }
            return paths.Count > known;
        }

        private static IEnumerable<string> ClassLibrary()
        {
            var runtime = Path.GetDirectoryName(typeof(object).Assembly.Location) ?? "";
            if (!Machine.IsMono) return Directory.GetFiles(runtime, "*.dll");
            var facades = Path.Combine(runtime, "Facades");
            return MonoClassLibrary.Select(name => Path.Combine(runtime, name + ".dll"))
                .Concat(Directory.Exists(facades) ? Directory.GetFiles(facades, "*.dll") : Array.Empty<string>());
        }
    }
}
