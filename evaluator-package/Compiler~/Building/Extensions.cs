using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using Microsoft.CodeAnalysis;

namespace UnityRepl.Compiler
{
    /// <summary>
    /// C# looks for an extension method one namespace at a time, and takes the first that has any. An earlier call's
    /// class is in none of this unit's namespaces, so where that matters its methods are forwarded from the right one.
    /// </summary>
    internal static class Extensions
    {
        /// <summary>Whether it added a forwarder.</summary>
        public static bool Forward(DraftFile file)
        {
            UnitPlan unit = file.Plan.Unit;
            int known = unit.Forwarders.Count;
            foreach (Declaration home in file.Imports.ExtensionHomes.Where(home => !unit.ExtensionsDecided.Contains(home)))
            {
                string[] names = home.Extensions.Where(name => unit.Restoring || file.Plan.Names.Contains(name)).ToArray();
                IMethodSymbol[] methods = MethodsOf(home, names, file);
                if (!methods.All(Forwarder.CanCall))
                {
                    continue;
                }

                unit.ExtensionsDecided.Add(home);
                // A using static would also bring the class's other members into scope.
                if (names.Any(name => HasRival(name, home, file)) || file.Draft.MembersOf(home).Any(member =>
                    member is not IMethodSymbol { IsExtensionMethod: true } && file.Plan.Names.Contains(member.Name)))
                {
                    unit.Forwarded.Add(home);
                    AddForwarders(home, methods, home.Namespace, unit);
                }
            }
            ForwardInwards(file);
            return unit.Forwarders.Count > known;
        }

        /// <summary>Of two methods that fit a call equally well, the newer is meant, and the session's is the newer.</summary>
        public static bool PreferNewer(DraftFile file, Diagnostic ambiguity, IEnumerable<ISymbol> candidates)
        {
            UnitPlan unit = file.Plan.Unit;
            // The candidates are all the overloads. Only the message tells which two are tied.
            string message = ambiguity.GetMessage(CultureInfo.InvariantCulture);
            ISymbol[] tied = candidates.Where(method => message.Contains(method.ContainingType?.Name + ".")).ToArray();
            Forwarder[] forwarders =
                unit.Forwarders.Where(forwarder => forwarder.IsExtension && message.Contains(forwarder.Name + ".")).ToArray();
            if (forwarders.Length == 0)
            {
                return false;
            }

            Declaration oldest = forwarders[0].Targets[0];
            if (tied.Any(method => method.ContainingAssembly.Name != ReferenceSet.AssemblyName))
            {
                unit.Warnings.AddRange(tied.Where(unit.References.Project.Declares)
                    .Select(hidden => $"'{hidden.Name}' is the extension method that a snippet defined, which hides the "
                        + $"project's '{hidden.ContainingType}.{hidden.Name}'. To use the project's, run 'repl reset'.")
                    .Except(unit.Warnings).ToArray());
                return Unforward(oldest, unit);
            }
            return oldest.Unit != unit.Name && (forwarders.Length == 1 || forwarders[1].Targets[0].Unit != oldest.Unit)
                && unit.Forwarders.Remove(forwarders[0]);
        }

        /// <summary>
        /// A delegate is made of the method itself, so that <c>-=</c> finds what another call added. That can be had
        /// where no rival has won, and where the class would come before its rivals anyway: outside the user's types.
        /// </summary>
        public static bool UnforwardDelegates(DraftFile file)
        {
            UnitPlan unit = file.Plan.Unit;
            return file.Imports.ExtensionHomes.Where(unit.Forwarded.Contains).ToArray().Any(home =>
                home.Extensions.SelectMany(name => file.Mentions[name]).ToArray() is var mentions
                && !unit.Restoring && mentions.Any(name => !name.IsCalled())
                && mentions.All(name => file.Text.OwnerAt(name.SpanStart) is not Definition { Kind: Kinds.Type }
                    && file.Model.GetSymbolInfo(name).Symbol?.ContainingType?.Name is string owner
                    && unit.Forwarders.Any(forwarder => forwarder.Name == owner && forwarder.Targets[0] == home))
                && Unforward(home, unit));
        }

        /// <summary>The unit's own top-level methods are in the innermost namespace, and would hide their rivals.</summary>
        private static void ForwardInwards(DraftFile file)
        {
            UnitPlan unit = file.Plan.Unit;
            bool IsOwnMethod(Declaration home) => home.Kind == Kinds.Method && home.Unit == unit.Name;
            foreach (string name in file.Imports.ExtensionHomes.Where(IsOwnMethod).Select(own => own.Name).Distinct())
            {
                foreach (Declaration rival in file.Imports.ExtensionHomes.Union(unit.Declarations)
                    .Where(home => home.Namespace == "" && home.Extensions.Contains(name) && !IsOwnMethod(home)))
                {
                    IMethodSymbol[] methods = MethodsOf(rival, new[] { name }, file);
                    if (methods.All(Forwarder.CanCall) && unit.ForwardedInwards.Add((rival, name)))
                    {
                        AddForwarders(rival, methods, UnitPlan.Namespace, unit);
                    }
                }
            }
        }

        private static IMethodSymbol[] MethodsOf(Declaration home, string[] names, DraftFile file) =>
            file.Draft.MembersOf(home).OfType<IMethodSymbol>().Where(method => method.IsExtensionMethod
                && names.Contains(method.Name) && method.DeclaredAccessibility != Accessibility.Private).ToArray();

        private static void AddForwarders(Declaration home, IMethodSymbol[] methods, string space, UnitPlan unit) =>
            unit.Forwarders.AddRange(
                methods.Select(method => new Forwarder(unit, space, new[] { home }, new[] { method }, isExtension: true)));

        private static bool Unforward(Declaration home, UnitPlan unit)
        {
            unit.Forwarders.RemoveAll(forwarder => forwarder.Namespace != UnitPlan.Namespace && forwarder.Targets[0] == home);
            return unit.Forwarded.Remove(home);
        }

        private static bool HasRival(string name, Declaration home, DraftFile file) =>
            file.Plan.Unit.References.HasExtension(name)
            || file.Imports.ExtensionHomes.Concat(file.Plan.Unit.Declarations).Any(other => other != home
                && other.Extensions.Contains(name) && (other.Kind == Kinds.Type || home.Kind == Kinds.Type));
    }
}
