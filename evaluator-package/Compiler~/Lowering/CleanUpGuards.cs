using System;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.Text;

namespace UnityRepl.Compiler
{
    /// <summary>
    /// A <c>finally</c> block or <c>Dispose</c> method runs on top of the exception that it cleans up after. One that is
    /// itself stopped at every level of a recursion would overflow the stack, so the host may skip it.
    /// </summary>
    internal static class CleanUpGuards
    {
        private static TextSpan? BodyOf(SyntaxNode node) => node switch
        {
            FinallyClauseSyntax clause => clause.Block.Span,
            MethodDeclarationSyntax { Identifier: { Text: "Dispose" }, ParameterList: { Parameters: { Count: 0 } } } method
                when method.ReturnType.ToString() == "void" && (method.Body ?? (SyntaxNode?)method.ExpressionBody) is { } body =>
                TextSpan.FromBounds(body.SpanStart, method.Body?.Span.End ?? method.Span.End),
            _ => null,
        };

        public static void Add(SnippetPlan plan, Edits edits)
        {
            foreach (TextSpan body in plan.Nodes.Select(BodyOf).OfType<TextSpan>())
            {
                int block = HashCode.Combine(plan.Unit.Name, plan, body.Start);
                edits.Wrap(body, $"{{ if (__Guard.BeginCleanUp({block})) try ",
                    $" finally {{ __Guard.EndCleanUp({block}); }} }}");
            }
        }
    }
}
