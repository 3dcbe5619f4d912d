using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace UnityRepl.Compiler
{
    /// <summary>
    /// Roslyn searches every <c>using static</c> for every name, which is quadratic in a generated snippet with
    /// thousands of variables. There, a name that can only mean one member is written out in full instead.
    /// </summary>
    internal static class DirectNames
    {
        private const int ManyMembers = 100;

        public static Dictionary<string, Declaration> Among(ILookup<string, Declaration> members, SnippetPlan plan)
        {
            if (members.Count < ManyMembers)
            {
                return new Dictionary<string, Declaration>();
            }

            var topLevel = plan.Definitions.Keys.Select(definition => definition.Identifier)
                .Concat(plan.Variables.Where(variable => variable.Field != null)
                    .Select(variable => variable.Identifier)).ToHashSet();
            var shadowed = plan.Nodes.Where(node => node is not SimpleNameSyntax).SelectMany(node => node.ChildTokens())
                .Where(token => token.IsKind(SyntaxKind.IdentifierToken) && !topLevel.Contains(token))
                .Select(token => token.ValueText).ToHashSet();
            return members
                .Where(same => same.Count() == 1 && same.First().Extensions.Length == 0 && !shadowed.Contains(same.Key)
                    && plan.Mentions[same.Key].All(name => name.Qualifier() != null
                        || (name.IsPlainValue() && name.FirstAncestorOrSelf<BaseTypeDeclarationSyntax>() == null)))
                .ToDictionary(same => same.Key, same => same.First());
        }
    }
}
