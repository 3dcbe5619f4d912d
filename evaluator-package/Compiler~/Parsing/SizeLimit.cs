using System;
using System.Linq;
using System.Text.RegularExpressions;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace UnityRepl.Compiler
{
    /// <summary>Refuses large sources on which Roslyn or Mono would take minutes or gigabytes.</summary>
    internal static class SizeLimit
    {
        public const int MaxTokens = 1_000_000;

        private const int MaxLines = 500_000;
        private const int MaxLiteral = 1_000_000;
        private const int MaxStatements = 25_000;
        private const int MaxStructs = 10_000;
        private const int MaxAwaits = 2_000;
        private const int MaxYields = 4_000;
        private const string Advice = "Put large data in a file, and read that from the code in a loop";

        public static Problem TooManyTokens(Snippet snippet, int position) =>
            Refusal(snippet, position, $"The code has over {MaxTokens:N0} tokens");

        public static Problem? InCharacters(Snippet snippet)
        {
            string code = snippet.Code;
            if (code.Length <= MaxLines)
            {
                return null;
            }
            for (int i = 0, lines = 0; i < code.Length; i++)
            {
                if (SyntaxFacts.IsNewLine(code[i]) && !(code[i] == '\n' && i > 0 && code[i - 1] == '\r')
                    && ++lines > MaxLines)
                {
                    return Refusal(snippet, i, $"The code has over {MaxLines:N0} lines");
                }
            }
            return LongLiterals.FirstLongerThan(MaxLiteral, code) is Match literal
                ? Refusal(snippet, literal.Index,
                    $"This literal has over {MaxLiteral:N0} characters, which only a plain or verbatim string may")
                : null;
        }

        /// <summary>
        /// Mono's JIT can be quadratic in a method's length, and holds the main thread meanwhile. Roslyn is too in the
        /// places where a method can pause.
        /// </summary>
        public static Problem? InTree(Snippet snippet, SyntaxNode root)
        {
            Problem? Over(int limit, string what, Func<SyntaxNode, bool> counts) =>
                snippet.Code.Length > limit && Excess(root, limit, counts) is SyntaxNode excess
                    ? Refusal(snippet, excess.SpanStart, $"The top level and each method may have at most {limit:N0} {what}")
                    : null;

            return Over(MaxStatements, "statements",
                    node => node is StatementSyntax or FieldDeclarationSyntax { Parent: CompilationUnitSyntax })
                ?? Over(MaxAwaits, "awaits", node => node.ChildTokens().Any(word => word.IsKind(SyntaxKind.AwaitKeyword)))
                ?? Over(MaxYields, "yields", node => node is YieldStatementSyntax);
        }

        /// <summary>Judges the code as it was lowered, with long initialisers and a long top level cut into parts.</summary>
        public static Problem? InStructs(DraftFile file) =>
            file.Plan.Nodes.Count > MaxStructs
                && Excess(file.Root, MaxStructs, node => node is BaseObjectCreationExpressionSyntax) != null
            && Excess(file.Root, MaxStructs, node => node is BaseObjectCreationExpressionSyntax
                && file.Model.GetTypeInfo(node).Type?.IsValueType == true) is SyntaxNode excess
                ? Refusal(file.Plan.Snippet, file.Text.Original(excess.SpanStart),
                    $"One method may create structs with 'new' in at most {MaxStructs:N0} places")
                : null;

        private static SyntaxNode? Excess(SyntaxNode root, int limit, Func<SyntaxNode, bool> counts) => root.DescendantNodes()
            .Where(counts).GroupBy(found => found.Ancestors().FirstOrDefault(node => node is BaseMethodDeclarationSyntax
                or AccessorDeclarationSyntax or LocalFunctionStatementSyntax or AnonymousFunctionExpressionSyntax))
            .SelectMany(body => body.Skip(limit)).FirstOrDefault();

        private static Problem Refusal(Snippet snippet, int position, string fault) =>
            new(snippet, position, "REPL004", $"{fault}. {Advice}");
    }
}
