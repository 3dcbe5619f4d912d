using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.Text;

namespace UnityRepl.Compiler
{
    /// <summary>
    /// Cuts the initialiser of a large array or collection into lambdas. Mono's JIT is quadratic in the number of
    /// structs that one method makes, and holds the main thread meanwhile.
    /// </summary>
    internal static class LongInitialisers
    {
        private const int CreationsInPart = 200;
        private const string Parts = UnitPlan.Namespace + ".__Parts";

        /// <summary>No type is inferred from a lambda, for which Roslyn would bind it twice.</summary>
        private const string Source = @"static class __Parts {
            public static T[] Join<T>(T[] none, params global::System.Func<global::System.Array>[] parts) {
                var items = new global::System.Collections.Generic.List<T>();
                foreach (var part in parts) items.AddRange((T[])part());
                return items.ToArray(); }
            public static T Fill<T>(T made, params global::System.Action<T>[] parts) where T : class {
                foreach (var part in parts) part(made);
                return made; } }";

        /// <summary>Looks up the types of those to cut. Whether the draft is stale.</summary>
        public static bool Find(DraftFile file)
        {
            SnippetPlan plan = file.Plan;
            if (plan.LongInitialisers != null || plan.Nodes.Count(MayMakeStruct) < 5 * CreationsInPart)
            {
                return false;
            }

            var lists = file.Root.DescendantNodes().OfType<InitializerExpressionSyntax>()
                .Where(list => list.Expressions.Count > 1 && list.DescendantNodes().Count(MayMakeStruct) > 2 * CreationsInPart
                    && !list.Ancestors().Any(node => node is QueryExpressionSyntax or LambdaExpressionSyntax { Block: null }))
                .Select(list => (list.SpanStart, Type: TypeOf(list, file.Model))).Where(list => list.Type != null).ToList();
            if (lists.Any(list => TypeNames.Parts(list.Type!).Any(part => part is IErrorTypeSymbol || part.IsAnonymousType)))
            {
                return false;
            }

            plan.LongInitialisers = lists.ToDictionary(
                list => file.Text.Original(list.SpanStart), list => plan.Unit.Within(TypeNames.Spell(list.Type!, plan.Unit)));
            plan.Unit.Helpers.Add(Source);
            return lists.Count > 0;
        }

        public static bool IsCut(SyntaxNode node, SnippetPlan plan) =>
            node is InitializerExpressionSyntax && plan.LongInitialisers?.ContainsKey(node.SpanStart) == true;

        public static void Cut(InitializerExpressionSyntax list, SnippetPlan plan, Edits edits)
        {
            string type = plan.LongInitialisers![list.SpanStart];
            SyntaxNode whole = list.Parent as ExpressionSyntax ?? list;
            HashSet<int> ends = EndsOfParts(list);
            if (list.IsKind(SyntaxKind.ArrayInitializerExpression))
            {
                edits.Replace(TextSpan.FromBounds(whole.SpanStart, list.OpenBraceToken.Span.End),
                    $"{Parts}.Join(default({type}), () => new {type} {{");
                ends.ToList().ForEach(end => edits.Replace(list.Expressions.GetSeparator(end).Span, $"}}, () => new {type} {{"));
                edits.Replace(list.CloseBraceToken.Span, "})");
                return;
            }

            string made = $"__made{list.SpanStart}";
            edits.Wrap(whole.Span, $"{Parts}.Fill<{type}>(", ")");
            edits.Replace(list.OpenBraceToken.Span, $"{{ }}, {made} => {{");
            for (int i = 0; i < list.Expressions.SeparatorCount; i++)
            {
                edits.Replace(list.Expressions.GetSeparator(i).Span, ends.Contains(i) ? $"; }}, {made} => {{" : ";");
            }
            edits.Replace(list.CloseBraceToken.Span, "; }");
            foreach (ExpressionSyntax item in list.Expressions)
            {
                if (list.IsKind(SyntaxKind.ObjectInitializerExpression))
                {
                    edits.Wrap(item.Span, item.GetFirstToken().IsKind(SyntaxKind.OpenBracketToken) ? made : made + ".");
                }
                else if (item is InitializerExpressionSyntax arguments)
                {
                    edits.Replace(arguments.OpenBraceToken.Span, made + ".Add(");
                    edits.Replace(arguments.CloseBraceToken.Span, ")");
                }
                else
                {
                    edits.Wrap(item.Span, made + ".Add(", ")");
                }
            }
        }

        private static bool MayMakeStruct(SyntaxNode node) =>
            node is BaseObjectCreationExpressionSyntax or AnonymousObjectCreationExpressionSyntax or InvocationExpressionSyntax
                or TupleExpressionSyntax;

        private static ITypeSymbol? TypeOf(InitializerExpressionSyntax list, SemanticModel model) => (list.Parent switch
        {
            ArrayCreationExpressionSyntax { Type: { RankSpecifiers: var ranks } }
                when ranks[0].Sizes[0] is not OmittedArraySizeExpressionSyntax
                    && ranks[0].Sizes[0].ToString() != $"{list.Expressions.Count}" => null,
            ArrayCreationExpressionSyntax or ImplicitArrayCreationExpressionSyntax or BaseObjectCreationExpressionSyntax =>
                model.GetTypeInfo(list.Parent).Type,
            EqualsValueClauseSyntax { Parent: { Parent: VariableDeclarationSyntax variables } } =>
                model.GetTypeInfo(variables.Type).Type,
            EqualsValueClauseSyntax { Parent: PropertyDeclarationSyntax property } => model.GetTypeInfo(property.Type).Type,
            _ => null,
        }) is { IsReferenceType: true } type and not IArrayTypeSymbol { Rank: > 1 } ? type : null;

        /// <summary>The indexes of the items after which a new part begins.</summary>
        private static HashSet<int> EndsOfParts(InitializerExpressionSyntax list)
        {
            var ends = new HashSet<int>();
            for (int i = 0, creations = 0; i < list.Expressions.Count - 1; i++)
            {
                creations += list.Expressions[i].DescendantNodesAndSelf().Count(MayMakeStruct);
                if (creations >= CreationsInPart)
                {
                    ends.Add(i);
                    creations = 0;
                }
            }
            return ends;
        }
    }
}
