using System;
using System.Collections.Generic;
using System.Linq;

namespace UnityRepl.Compilation
{
    /// <summary>A session's snippets that have started and not ended. A field is freed once none of them can read it.</summary>
    internal sealed class RunningSnippets
    {
        private readonly List<SnippetRun> runs = new();
        private readonly List<Unused> unused = new();

        /// <summary>Its callers hold the lock, which is this object.</summary>
        public IEnumerable<SnippetRun> Runs => runs;

        public string[] Units
        {
            get
            {
                lock (this) return runs.Select(run => run.Unit).ToArray();
            }
        }

        public void Add(SnippetRun run)
        {
            lock (this) runs.Add(run);
        }

        public void Remove(SnippetRun run)
        {
            lock (this)
            {
                runs.Remove(run);
                FreeWhatIsDue();
            }
        }

        /// <summary>A field that is being declared again is no longer unused, whatever the worker knew.</summary>
        public void NoteDeclared(VariableField field)
        {
            lock (this) unused.ForEach(batch => batch.DeclaredSince.Add(field.Key));
        }

        /// <summary>
        /// Frees the fields that a message to the worker has left unused, now or when the current runs have ended.
        /// </summary>
        public void FreeAfter(Func<IEnumerable<VariableField>> tellWorker)
        {
            var batch = new Unused();
            var fields = Array.Empty<VariableField>();
            lock (this)
            {
                batch.Readers.AddRange(runs);
                unused.Add(batch);
            }
            try
            {
                fields = tellWorker().ToArray();
            }
            finally
            {
                lock (this)
                {
                    batch.Fields = fields;
                    FreeWhatIsDue();
                }
            }
        }

        private void FreeWhatIsDue()
        {
            bool IsDue(Unused batch) => batch.Fields is { } fields && (fields.Length == 0 || !batch.Readers.Any(runs.Contains));
            foreach (var batch in unused.Where(IsDue).ToArray())
            {
                foreach (var field in batch.Fields!.Where(field => !batch.DeclaredSince.Contains(field.Key))) field.Value = null;
                unused.Remove(batch);
            }
        }

        private sealed class Unused
        {
            /// <summary>Null until the worker has answered.</summary>
            public VariableField[]? Fields { get; set; }

            public List<SnippetRun> Readers { get; } = new();
            public HashSet<string> DeclaredSince { get; } = new();
        }
    }
}
