using System.Collections.Generic;
using System.Linq;

namespace UnityRepl.Compiler
{
    internal sealed record DeclarationNote(string Kind, string Name);

    internal sealed record DiagnosticNote(string File, int Line, int Column, string Code, string Message);

    /// <summary>The reply to <c>compile</c> and <c>syntax</c>. See docs/compiler.md.</summary>
    internal sealed record CompileReply(string Outcome)
    {
        public string? Entry { get; init; }
        public DeclarationNote[]? Declarations { get; init; }
        public UnitImage[]? Units { get; init; }
        public IReadOnlyList<string>? Notices { get; init; }
        public string? Message { get; init; }
        public DiagnosticNote[]? Diagnostics { get; init; }

        public static CompileReply Compiled(string entry, Declaration[] declarations) => new("ok")
        {
            Entry = entry,
            Declarations = declarations.Select(one => new DeclarationNote(one.Kind, one.Name)).ToArray(),
        };

        public static CompileReply Refused(IReadOnlyList<Problem> problems, bool incomplete = false) =>
            new(incomplete ? "incomplete" : "error")
            {
                Message = Problem.Format(problems),
                Diagnostics = problems.Take(Problem.MaxShown)
                    .Select(one => new DiagnosticNote(one.File, one.Line, one.Column, one.Code, one.Message)).ToArray(),
            };
    }
}
