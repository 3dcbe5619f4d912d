using System;
using System.Collections.Generic;
using System.Linq;

namespace UnityRepl.Compiler
{
    /// <summary>Compiles snippets for one session, and remembers the units that it has made.</summary>
    internal sealed class SessionCompiler
    {
        private readonly CompileCache _cache = new();

        public SessionCompiler(Session session)
        {
            Session = session;
        }

        public Session Session { get; }

        public void ForgetUnits() => _cache.Clear();

        public CompileReply Compile(string code, string file, bool validate, ReferenceSet references)
        {
            string key = CompileCache.KeyOf(code, file);
            if (_cache.Find(key, Session) is CachedUnit cached)
            {
                return CompileReply.Compiled(cached.Name, cached.Declarations);
            }

            Snippet snippet = SnippetParser.Parse(code, file, references.Syntax);
            if (snippet.Problems.Count > 0)
            {
                return CompileReply.Refused(snippet.Problems, snippet.Incomplete);
            }

            (SnippetPlan source, BuildResult result) = UnitBuilder.Build(snippet, references, Session);
            if (result.Image == null || result.Unit == null)
            {
                return CompileReply.Refused(result.Problems);
            }

            if (!validate)
            {
                Session.Add(result.Unit);
                foreach (Variable local in source.Variables.Where(variable => variable.IsLocal))
                {
                    Session.Lost[local.Name] =
                        $"The variable '{local.Name}' ended with the call that declared it. Using, "
                        + "ref and pattern variables are not kept, nor are spans and variables of internal types";
                }
                _cache.Add(key, source, result.Unit, Session);
            }
            return CompileReply.Compiled(result.Unit.Name, result.Unit.Declarations) with
            {
                Units = validate ? Array.Empty<UnitImage>() : new[] { result.Image },
                Notices = source.Unit.Notices,
            };
        }
    }
}
