using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace UnityRepl.Compiler
{
    /// <summary>
    /// C# takes the address of a local in places where it will not take that of a field, which a variable has become.
    /// </summary>
    internal static class Addresses
    {
        public const string Source = "static unsafe class __Address { public static T* Of<T>(ref T value) "
            + "where T : unmanaged { fixed (T* address = &value) return address; } }";

        private const string Call = UnitPlan.Namespace + ".__Address.Of(ref ";

        /// <summary>
        /// The field of a variable never moves, so it is fixed for a moment and the pointer is kept. False if the error
        /// is about something else.
        /// </summary>
        public static bool Take(DraftFile file, Diagnostic error)
        {
            SyntaxNode node = file.Root.FindNode(error.Location.SourceSpan, getInnermostNodeForTie: true);
            ExpressionSyntax? operand = node.IsKind(SyntaxKind.AddressOfExpression)
                ? ((PrefixUnaryExpressionSyntax)node).Operand
                : node as ExpressionSyntax;
            if (operand == null || !IsInVariable(operand, file))
            {
                return false;
            }

            // What is not behind an & is a fixed-size buffer, used as a pointer.
            file.Plan.Unit.Helpers.Add(Source);
            return file.Plan.Wrappers.TryAdd(
                file.Text.Original(operand.Span), operand == node ? (Call, "[0])") : ("*" + Call, ")"));
        }

        /// <summary>A dynamic call changes a struct in a local, but only a copy of one in a field. True if stale.</summary>
        public static bool PassToDynamic(DraftFile file) => file.Imports.InPlay.Where(found => found.Kind == Kinds.Variable)
            .SelectMany(variable => file.Mentions[variable.Name]).Count(name =>
                (name.Qualifier() == null ? name : name.Parent) is ExpressionSyntax place
                && (place.Parent is MemberAccessExpressionSyntax ? place.Parent.Parent : place.Parent) is ExpressionSyntax use
                && file.Model.GetOperation(use)?.Kind is OperationKind.DynamicInvocation or OperationKind.DynamicIndexerAccess
                && file.Model.GetSymbolInfo(name).Symbol is IFieldSymbol { Type: { IsValueType: true } type } field
                && UnitPlan.IsHolder(field.ContainingType)
                && file.Plan.Wrappers.TryAdd(file.Text.Original(name.Span),
                    ("__refvalue(__makeref(", $"), {file.Plan.Unit.Within(TypeNames.Spell(type, file.Plan.Unit))})"))) > 0;

        private static bool IsInVariable(ExpressionSyntax place, DraftFile file) => place switch
        {
            ParenthesizedExpressionSyntax inner => IsInVariable(inner.Expression, file),
            ElementAccessExpressionSyntax item => file.Model.GetSymbolInfo(item.Expression).Symbol
                is IFieldSymbol { IsFixedSizeBuffer: true } && IsInVariable(item.Expression, file),
            _ => file.Model.GetSymbolInfo(place).Symbol is IFieldSymbol field && (UnitPlan.IsHolder(field.ContainingType)
                || (!field.IsStatic && field.ContainingType.IsValueType
                    && place is MemberAccessExpressionSyntax member && IsInVariable(member.Expression, file))),
        };
    }
}
