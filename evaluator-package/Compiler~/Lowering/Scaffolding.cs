using System.Collections.Generic;
using System.Linq;
using System.Text;
using Microsoft.CodeAnalysis.CSharp;

namespace UnityRepl.Compiler
{
    /// <summary>
    /// The file that holds none of the user's code: entry point, access grants and generated types.
    /// </summary>
    internal static class Scaffolding
    {
        private const string Services = "System.Runtime.CompilerServices";

        /// <summary>What a keyword needs, which the .NET Framework does not have.</summary>
        private static readonly (string Keyword, string Namespace, string Name, string Body)[] Polyfills =
        {
            ("init", Services, "IsExternalInit", "{ }"),
            ("record", Services, "IsExternalInit", "{ }"),
            ("required", Services, "RequiredMemberAttribute", ": global::System.Attribute { }"),
            ("required", Services, "CompilerFeatureRequiredAttribute",
                ": global::System.Attribute { public CompilerFeatureRequiredAttribute(string name) { } }"),
            ("required", "System.Diagnostics.CodeAnalysis", "SetsRequiredMembersAttribute",
                ": global::System.Attribute { }"),
        };

        public static string Write(UnitPlan unit, IEnumerable<string> trusted, ILookup<string, Declaration> own)
        {
            var text = new StringBuilder("\n#line hidden\n");
            if (unit.HasInternals)
            {
                text.Append($"[assembly: {Services}.InternalsVisibleTo(\"{ReferenceSet.AssemblyName}\")]");
            }

            // CoreCLR honours this attribute. Mono skips access checks for any assembly that allows unsafe code.
            string grants = string.Concat(trusted.Select(
                name => $"[assembly: {Services}.IgnoresAccessChecksTo({SymbolDisplay.FormatLiteral(name, true)})]"));
            if (grants != "")
            {
                text.Append(grants).Append(
                    $"namespace {Services} {{ [AttributeUsage(AttributeTargets.Assembly, AllowMultiple = true)] "
                    + "class IgnoresAccessChecksToAttribute : Attribute "
                    + "{ public IgnoresAccessChecksToAttribute(string name) { } } }");
            }

            string entry = unit.Restoring ? "" : "public static object Run(global::UnityRepl.Snippets.ISnippetRun run) => "
                + $"global::{UnitPlan.Namespace}.{unit.BodyClass}.{BodyWriter.MethodName}(run);";
            text.Append($"namespace {unit.Name} {{ public static class {unit.Name} {{ public static bool Stopped; {entry} }} }}");

            Declaration[] shapes = unit.Shapes.Values.Where(shape => shape.Unit == unit.Name).ToArray();
            foreach (string source in shapes.Select(Shapes.Source).Concat(unit.Helpers))
            {
                text.Append($"namespace {UnitPlan.Namespace} {{ {unit.Within(source)} }}");
            }
            text.AppendJoin("", unit.Forwarders.Select(forwarder => unit.Within(forwarder.Source)));

            bool Needs(string keyword) => (keyword == "record" && shapes.Length > 0)
                || unit.Snippets.Any(plan => plan.Definitions.Count > 0 && plan.Snippet.Code.Contains(keyword));
            return text.AppendJoin("", Polyfills
                .Where(type => Needs(type.Keyword) && !own.Contains(type.Name)
                    && !unit.References.CoreLibraryHas($"{type.Namespace}.{type.Name}"))
                .Select(type => $"namespace {type.Namespace} {{ class {type.Name} {type.Body} }}").Distinct())
                .ToString();
        }
    }
}
