using System;
using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.Text;

namespace UnityRepl.Compiler
{
    /// <summary>
    /// An anonymous type is private to its assembly and no field can have it, so a public type stands in for it that all
    /// the session's units share: a generic record for an object, and a named delegate for a lambda.
    /// </summary>
    internal static class Shapes
    {
        public const string ClassPrefix = "__AnonymousType";

        public static string KeyOf(AnonymousObjectCreationExpressionSyntax creation) => KeyOf(MembersOf(creation));

        /// <summary>Whether a record cannot have a property of this name.</summary>
        public static bool IsReserved(string member) => member is "Clone" or "Deconstruct" or "EqualityContract"
            or "Equals" or "GetHashCode" or "PrintMembers" or "ToString";

        public static Declaration For(IEnumerable<string> members, UnitPlan unit) => Named(KeyOf(members), unit);

        /// <summary>A delegate's key is its declaration, with <c>@</c> in place of its name.</summary>
        public static Declaration For(IMethodSymbol invoke, UnitPlan unit) => Named(
            $"{Signatures.Result(invoke, unit)} "
            + $"@({string.Join(", ", invoke.Parameters.Select(one => Signatures.Parameter(one, unit)))})",
            unit);

        /// <summary>
        /// Decides which objects are written as shapes. Until the variables have their types, those are only the shapes
        /// of the units in play, so that a new object fits an old variable.
        /// </summary>
        public static void Adopt(SnippetPlan plan)
        {
            UnitPlan unit = plan.Unit;
            bool sharesAll = unit.SharesShapes && !plan.Variables.Any(variable => variable.IsUndecided);
            foreach (string[] members in plan.Nodes.OfType<AnonymousObjectCreationExpressionSyntax>().Select(MembersOf))
            {
                string key = KeyOf(members);
                if (unit.Shapes.ContainsKey(key) || unit.UnsharedShapes.Contains(key))
                {
                    continue;
                }
                if ((sharesAll && members.Length > 0 && members.All(SyntaxFacts.IsValidIdentifier) && !members.Any(IsReserved))
                    || unit.Session.Find(key).Any(shape => unit.ReferencedUnits().Any(used => used.Name == shape.Unit)))
                {
                    Named(key, unit);
                }
            }
        }

        /// <summary>The members go in a tuple, as a dynamic argument would make the call itself dynamic.</summary>
        public static void Rewrite(AnonymousObjectCreationExpressionSyntax creation, SnippetPlan plan, Edits edits)
        {
            if (!plan.Unit.Shapes.TryGetValue(KeyOf(creation), out Declaration? shape))
            {
                return;
            }

            bool inTuple = creation.Initializers.Count > 0 && !plan.CreationsInTrees.Contains(creation.SpanStart);
            edits.Replace(TextSpan.FromBounds(creation.SpanStart, creation.OpenBraceToken.Span.End),
                plan.Unit.PathTo(shape) + (inTuple ? "_.New((" : "_.Of("));
            foreach (AnonymousObjectMemberDeclaratorSyntax member in creation.Initializers)
            {
                edits.Wrap(member.Span, "(", ")");
                if (member.NameEquals != null)
                {
                    edits.Replace(member.NameEquals.Span, "");
                }
            }
            int end = creation.Initializers.LastOrDefault()?.Span.End ?? creation.CloseBraceToken.SpanStart;
            edits.Replace(TextSpan.FromBounds(end, creation.Span.End), inTuple ? ", 0))" : ")");
        }

        public static string Source(Declaration shape)
        {
            string name = UnitPlan.ClassName(shape.Container);
            if (!shape.Name.StartsWith('{'))
            {
                return $"public unsafe delegate {string.Join($" {name}(", shape.Name.Split(" @(", 2))};";
            }

            string[] members = shape.Name[1..^1].Split(',', StringSplitOptions.RemoveEmptyEntries);
            string Each(Func<string, int, string> part) => string.Join(", ", members.Select(part));
            string types = Each((_, i) => $"__T{i}");
            string generic = members.Length == 0 ? "" : $"<{types}>";
            string parameters = Each((member, i) => $"__T{i} @{member}");
            string text = string.Join(",", members.Select(member => $" {member} = \" + @{member} + \""));
            string type = name + generic;
            return $"[global::System.Runtime.CompilerServices.CompilerGenerated] public sealed record {type}({parameters}) {{ "
                + $"public override string ToString() {{ {RecordGuards.Enter} return \"{{{text} }}\"; }} "
                + $"{RecordGuards.EqualityContract("private", type)}}} public static class {name}_ {{ "
                + $"public static {type} Of{generic}({parameters}) => new({Each((member, _) => "@" + member)}); "
                + (members.Length == 0 ? "}"
                    : $"public static {type} New{generic}(({types}, int) all) => new({Each((_, i) => $"all.Item{i + 1}")}); }}");
        }

        private static Declaration Named(string key, UnitPlan unit)
        {
            if (!unit.Shapes.TryGetValue(key, out Declaration? shape))
            {
                unit.Shapes[key] = shape = unit.Session.Find(key).FirstOrDefault() ?? new Declaration
                {
                    Kind = Kinds.Shape,
                    Name = key,
                    Unit = unit.Name,
                    Container = $"{UnitPlan.Namespace}.{ClassPrefix}{UnitPlan.NextNumber()}",
                };
            }
            return shape;
        }

        private static string[] MembersOf(AnonymousObjectCreationExpressionSyntax creation) => creation.Initializers
            .Select(member => (member.NameEquals?.Name ?? member.Expression).GetLastToken().ValueText).ToArray();

        private static string KeyOf(IEnumerable<string> members) => "{" + string.Join(",", members) + "}";
    }
}
