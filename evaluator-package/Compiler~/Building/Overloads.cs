using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace UnityRepl.Compiler
{
    /// <summary>
    /// Top-level members are found through <c>using static</c>, which is not quite the same as sharing a class: the
    /// methods of <c>object</c> hide them, a method hides its own overloads, an extension method is not found by its
    /// name, and a dynamic call sees one class only. Such names are sent to a class that forwards to every overload.
    /// Each method says whether the draft is stale.
    /// </summary>
    internal static class Overloads
    {
        private static readonly string[] Inherited =
            { "Equals", "ReferenceEquals", "GetHashCode", "GetType", "ToString", "MemberwiseClone", "Finalize" };

        public static bool RouteHidden(DraftFile file) => file.Imports.MembersByName
            .Where(same => IsAlwaysHidden(same) || (same.Count() > 1 && file.Plan.Mentions[same.Key].Any(IsInNamesake)))
            .SelectMany(same => file.Mentions[same.Key].Where(name => IsAlwaysHidden(same) || IsInNamesake(name)))
            .Count(name => Route(file, name)) > 0;

        public static bool RouteDynamic(DraftFile file) => file.Imports.MembersByName.Where(same => same.Count() > 1)
            .SelectMany(same => file.Mentions[same.Key])
            .Where(name => name.Parent is InvocationExpressionSyntax call && call.ArgumentList.Arguments
                .Any(argument => file.Model.GetTypeInfo(argument.Expression).Type is IDynamicTypeSymbol))
            .Count(name => Route(file, name)) > 0;

        /// <summary>A delegate is made of the method itself, so that <c>-=</c> finds what another call added.</summary>
        public static bool UnrouteDelegates(DraftFile file)
        {
            bool stale = false;
            foreach (Forwarder forwarder in file.Plan.Unit.Forwarders.Where(one => !one.IsExtension))
            {
                foreach (SimpleNameSyntax name in file.Mentions[forwarder.Targets[0].Name])
                {
                    if (!name.IsCalled()
                        && file.Model.GetSymbolInfo(name).Symbol is IMethodSymbol method
                        && method.ContainingType.Name == forwarder.Name)
                    {
                        string signature = TypeNames.SignatureOf(method.OriginalDefinition);
                        file.Plan.Qualifiers[file.Text.Original(name.SpanStart)] =
                            file.Imports.PrefixOf(forwarder.Targets.First(target => target.Signature == signature));
                        stale = true;
                    }
                }
            }
            return stale;
        }

        private static bool IsAlwaysHidden(IGrouping<string, Declaration> same) =>
            Inherited.Contains(same.Key) || same.Any(member => member.Extensions.Length > 0);

        private static bool IsInNamesake(SimpleNameSyntax name) =>
            name.FirstAncestorOrSelf<MethodDeclarationSyntax>()?.Identifier.ValueText == name.Identifier.ValueText;

        private static bool Route(DraftFile file, SimpleNameSyntax name)
        {
            string text = name.Identifier.ValueText;
            bool inUserType = file.Text.OwnerAt(name.SpanStart) is Definition { Kind: Kinds.Type };
            bool MeansTheSession(ISymbol found) => found.ContainingType?.SpecialType == SpecialType.System_Object
                ? !inUserType
                : found is not (ILocalSymbol or IParameterSymbol or IRangeVariableSymbol or ITypeParameterSymbol
                    or IMethodSymbol { MethodKind: MethodKind.LocalFunction })
                    && (!inUserType || UnitPlan.IsHolder(found.ContainingType));
            return name.Qualifier() == null && name.IsPlainValue()
                && file.Model.LookupSymbols(name.SpanStart, name: text).All(MeansTheSession)
                && PrefixFor(file.Imports.Members(text).ToArray(), file) is string prefix
                && file.Plan.Qualifiers.TryAdd(file.Text.Original(name.SpanStart), prefix);
        }

        private static string? PrefixFor(Declaration[] members, DraftFile file)
        {
            if (members.Length == 1 || members.Any(member => member.Kind != Kinds.Method))
            {
                return file.Imports.PrefixOf(members[^1]);
            }

            UnitPlan unit = file.Plan.Unit;
            Forwarder? forwarder = unit.Forwarders.Find(known => !known.IsExtension && known.Targets.SequenceEqual(members));
            if (forwarder == null)
            {
                List<IMethodSymbol> methods = members.SelectMany(file.Draft.MembersOf).OfType<IMethodSymbol>()
                    .Where(method => method.Name == members[0].Name).ToList();
                // Two of one signature are reported as a duplicate later.
                if (!methods.All(Forwarder.CanCall) || members.GroupBy(member => member.Signature).Count() < members.Length)
                {
                    return null;
                }
                unit.Forwarders.Add(forwarder = new Forwarder(unit, UnitPlan.Namespace, members, methods, isExtension: false));
            }
            return $"{forwarder.Namespace}.{forwarder.Name}.";
        }
    }
}
