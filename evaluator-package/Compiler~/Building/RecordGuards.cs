using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace UnityRepl.Compiler
{
    /// <summary>
    /// The members that C# generates for a record call those of its fields, and overflow the stack on a cycle. Those
    /// that every such call passes through are written out, with a guard.
    /// </summary>
    internal static class RecordGuards
    {
        public const string Enter = "global::UnityRepl.Snippets.Guard.Enter();";

        private const string Generated = "[global::System.Runtime.CompilerServices.CompilerGenerated] ";

        /// <summary>Whether the draft is stale.</summary>
        public static bool Add(DraftFile file)
        {
            SnippetPlan plan = file.Plan;
            if (plan.RecordGuards != null || !plan.Unit.Guarded || !plan.Nodes.OfType<RecordDeclarationSyntax>().Any())
            {
                return false;
            }

            plan.RecordGuards = new();
            var seen = new HashSet<string>();
            foreach (RecordDeclarationSyntax record in file.Root.DescendantNodes().OfType<RecordDeclarationSyntax>())
            {
                if (file.Model.GetDeclaredSymbol(record) is INamedTypeSymbol type && seen.Add(type.ToString()!))
                {
                    bool hasBody = record.CloseBraceToken.Span.Length > 0;
                    string members = Members(type, record.Identifier.Text + Arguments(type));
                    plan.RecordGuards[file.Text.Original((hasBody ? record.CloseBraceToken : record.SemicolonToken).Span)] =
                        hasBody ? members : $"{{ {members} }}";
                }
            }
            return true;
        }

        /// <summary>The generated <c>Equals</c> and <c>GetHashCode</c> of a class both begin by reading this.</summary>
        public static string EqualityContract(string modifiers, string name) =>
            $"{Generated}{modifiers} global::System.Type EqualityContract {{ get {{ {Enter} return typeof({name}); }} }} ";

        private static string Members(INamedTypeSymbol type, string name) => string.Concat(
            type.GetMembers().Where(member => member.IsImplicitlyDeclared).Select(member => member switch
            {
                IPropertySymbol { Name: "EqualityContract" } => EqualityContract(
                    member.IsOverride ? "protected override" : member.IsVirtual ? "protected virtual" : "private", name),
                IMethodSymbol { Name: "ToString" } => $"{Generated}public override string ToString() {{ {Enter} "
                    + $"var __text = new global::System.Text.StringBuilder(\"{type.Name} {{ \"); "
                    + "if (PrintMembers(__text)) __text.Append(' '); return __text.Append('}').ToString(); } ",
                IMethodSymbol { Name: "Equals", IsOverride: false } when type.IsValueType =>
                    $"{Generated}public bool Equals({name} __other) {{ {Enter} return true"
                    + string.Concat(Fields(type).Select(field => $" && __Same(this.{field}, __other.{field})"))
                    + $"; static bool __Same<__T>(__T __a, __T __b) => {Comparer}.Equals(__a, __b); }} ",
                IMethodSymbol { Name: "GetHashCode" } when type.IsValueType =>
                    $"{Generated}public override int GetHashCode() {{ {Enter} int __hash = 0;"
                    + string.Concat(Fields(type).Select(field => $" __hash = __hash * -1521134295 + __Hash(this.{field});"))
                    + $" return __hash; static int __Hash<__T>(__T __a) => {Comparer}.GetHashCode(__a); }} ",
                _ => "",
            }));

        private static string Comparer => "global::System.Collections.Generic.EqualityComparer<__T>.Default";

        private static string Arguments(INamedTypeSymbol type) => type.Arity == 0 ? ""
            : $"<{string.Join(", ", type.TypeParameters.Select(generic => generic.Name.Escaped()))}>";

        private static IEnumerable<string> Fields(INamedTypeSymbol type) => type.GetMembers().OfType<IFieldSymbol>()
            .Where(field => !field.IsStatic).Select(field => (field.AssociatedSymbol ?? field).Name.Escaped());
    }
}
