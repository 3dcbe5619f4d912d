using System;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace UnityRepl.Compiler
{
    /// <summary>
    /// Makes up for where a shape is not like the anonymous type that it stands in for. Each method says whether the
    /// draft is stale.
    /// </summary>
    internal static class ShapeDifferences
    {
        private const string TreeRestorer = @"class __Trees : global::System.Linq.Expressions.ExpressionVisitor {
            public static global::System.Linq.Expressions.Expression<T> Restore<T>(
                global::System.Linq.Expressions.Expression<T> tree) => new __Trees().VisitAndConvert(tree, null);
            protected override global::System.Linq.Expressions.Expression VisitMethodCall(
                global::System.Linq.Expressions.MethodCallExpression call) =>
                call.Method.Name != ""Of"" || !call.Method.DeclaringType.Name.StartsWith(""" + Shapes.ClassPrefix + @""")
                ? base.VisitMethodCall(call)
                : global::System.Linq.Expressions.Expression.New(call.Type.GetConstructors()[0], Visit(call.Arguments),
                    global::System.Array.ConvertAll(call.Method.GetParameters(),
                        member => call.Type.GetProperty(member.Name))); }";

        /// <summary>
        /// An expression tree cannot hold a tuple, and its readers expect a <c>new</c> that names the members. So the
        /// object is made by a plain call, which is turned into such a <c>new</c> when the tree has been built.
        /// </summary>
        public static bool InTree(DraftFile file, Diagnostic tupleInTree)
        {
            SnippetPlan plan = file.Plan;
            SyntaxNode tuple = file.Root.FindNode(tupleInTree.Location.SourceSpan);
            int position = file.Text.Original(tuple.SpanStart);
            AnonymousObjectCreationExpressionSyntax? creation = plan.Nodes.OfType<AnonymousObjectCreationExpressionSyntax>()
                .FirstOrDefault(found => found.SpanStart == position);
            if (creation == null || !plan.CreationsInTrees.Add(position))
            {
                return false;
            }

            (SyntaxNode? lambda, ITypeSymbol? function) = tuple.Ancestors().OfType<LambdaExpressionSyntax>()
                .Select(outer => (outer, type: file.Model.GetTypeInfo(outer).ConvertedType as INamedTypeSymbol))
                .Where(tree => tree.type is { Name: "Expression", Arity: 1 })
                .Select(tree => (tree.outer, tree.type!.TypeArguments[0])).LastOrDefault();
            string key = Shapes.KeyOf(creation);
            if (lambda != null && !TypeNames.Parts(function).Any(part => part.IsAnonymousType))
            {
                plan.Unit.Helpers.Add(TreeRestorer);
                string type = plan.Unit.Within(TypeNames.Spell(function, plan.Unit));
                plan.Wrappers[file.Text.Original(lambda.Span)] = ($"({UnitPlan.Namespace}.__Trees.Restore<{type}>(", "))");
            }
            else if (plan.Unit.Shapes.TryGetValue(key, out Declaration? shape) && !IsInVariable(shape.Container, file))
            {
                // The clauses of a query have no lambda to wrap.
                plan.Unit.UnsharedShapes.Add(key);
                plan.Unit.Shapes.Remove(key);
            }
            return true;
        }

        /// <summary>A record's <c>==</c> compares by value. That is documented only for the objects of variables.</summary>
        public static bool CompareByReference(DraftFile file) => file.Root.DescendantNodes().OfType<BinaryExpressionSyntax>()
            .Where(test => test.Kind() is SyntaxKind.EqualsExpression or SyntaxKind.NotEqualsExpression
                && file.Model.GetSymbolInfo(test).Symbol?.ContainingType?.Name is string type
                && type.StartsWith(Shapes.ClassPrefix, StringComparison.Ordinal) && !IsInVariable(type, file))
            .Count(test => file.Plan.Wrappers.TryAdd(file.Text.Original(test.Left.Span), ("(object)(", ")"))) > 0;

        private static bool IsInVariable(string shape, DraftFile file) =>
            file.Plan.Declarations.Concat(file.Imports.MembersByName.SelectMany(same => same))
                .Any(found => found.Kind == Kinds.Variable && found.Signature.Contains(shape + "<"));
    }
}
