using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace UnityRepl.Compiler
{
    /// <summary>
    /// Generic and qualified names of session types are respelled by their text alone. This undoes it where the name
    /// means something nearer, such as an inherited nested type, or a member of a variable.
    /// </summary>
    internal static class NearerNames
    {
        /// <summary>Whether the draft is stale.</summary>
        public static bool Find(DraftFile file)
        {
            SnippetPlan plan = file.Plan;
            bool stale = false;
            foreach (SimpleNameSyntax name in file.Imports.Respelled.Where(one => !plan.HasNearerMeaning.ContainsKey(one)))
            {
                SimpleNameSyntax? written = file.Written(name);
                stale |= plan.HasNearerMeaning[name] = written != null && IsHidden(name, written.SpanStart, file);
            }
            return stale;
        }

        private static bool IsHidden(SimpleNameSyntax name, int position, DraftFile file)
        {
            SyntaxToken first = (name.Qualifier() ?? name).GetFirstToken();
            if (first.Parent is not SimpleNameSyntax { Parent: not AliasQualifiedNameSyntax } start)
            {
                return false;
            }

            bool isValue = !SyntaxFacts.IsInNamespaceOrTypeContext(start);
            bool isQualifier = start != name;
            // A top-level variable may still be a local, which a method does not see yet.
            if (isValue && isQualifier && file.Plan.Variables.Any(variable => variable.Name == first.ValueText))
            {
                return true;
            }
            return file.Model.LookupSymbols(position, name: first.ValueText).Any(found => found switch
            {
                INamespaceSymbol => false,
                IAliasSymbol alias => isQualifier && alias.Target is ITypeSymbol and not IErrorTypeSymbol,
                INamedTypeSymbol type => type.Arity == start.Arity
                    && (type.ContainingType != null || (isQualifier && type.Locations[0].IsInSource)),
                ITypeParameterSymbol => isQualifier,
                IMethodSymbol method => isValue && !isQualifier && method.Arity == start.Arity
                    && start.Parent is not MemberAccessExpressionSyntax,
                _ => isValue && isQualifier,
            });
        }
    }
}
