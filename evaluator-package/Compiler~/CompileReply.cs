using System;
using System.Collections.Generic;
using System.Linq;

namespace UnityRepl.Compiler
{
    /// <summary>A variable's note also says where its field is.</summary>
    internal sealed record DeclarationNote(string Kind, string Name, string? Unit, string? Holder)
    {
        public static DeclarationNote Of(Declaration declaration) => declaration.Kind == Kinds.Variable
            ? new(declaration.Kind, declaration.Name, declaration.Unit, declaration.Container)
            : new(declaration.Kind, declaration.Name, null, null);
    }

    internal sealed record DiagnosticNote(string File, int Line, int Column, string Code, string Message);

    /// <summary>The reply to <c>compile</c> and <c>syntax</c>. See docs/compiler.md.</summary>
    internal sealed record CompileReply(string Outcome)
    {
        public string? Entry { get; init; }
        public DeclarationNote[]? Declarations { get; init; }
        public UnitImage[]? Units { get; init; }
        public IReadOnlyList<string> Warnings { get; init; } = Array.Empty<string>();
        public string? Message { get; init; }
        public DiagnosticNote[]? Diagnostics { get; init; }

        public static CompileReply Compiled(string entry, IEnumerable<Declaration> declarations,
            IReadOnlyList<string> warnings) =>
            new("ok")
            {
                Entry = entry,
                Declarations = declarations.Select(DeclarationNote.Of).ToArray(),
                Warnings = warnings,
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
