using System;
using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace UnityRepl.Compiler
{
    /// <summary>
    /// When a declaration goes, code that named it may still compile, because the name also means something farther
    /// away. When one comes, it may take a name over. Neither may pass in silence.
    /// </summary>
    internal static class ChangedMeanings
    {
        /// <summary>For a new snippet that has a name which ended with its call, or which a reload took.</summary>
        public static IEnumerable<string> Warnings(DraftFile file) =>
            from name in file.Plan.Names
            let reason = file.Plan.Unit.Session.Lost.GetValueOrDefault(name)
            where reason != null && !file.Plan.Declarations.Any(own => own.Name == name)
            let meant = file.Mentions[name].Select(mention => Uncovered(mention, file, isType: false))
                .FirstOrDefault(found => found != null)
            where meant != null
            select $"{reason}. Here '{name}' means {Describe(meant)} instead.";

        /// <summary>For definitions that are compiled again after a reload.</summary>
        public static IEnumerable<Problem> Rebindings(DraftFile file)
        {
            if (file.Plan.Seen is not HashSet<string> seen)
            {
                yield break;
            }

            foreach (Problem problem in InTheProject(file))
            {
                yield return problem;
            }

            // Finding these binds the whole file, which most reloads have no need of.
            var unnamed = new Lazy<ILookup<string, (SyntaxNode Node, IMethodSymbol Method)>>(
                () => UnnamedCalls.In(file).ToLookup(call => call.Method.Name));
            IEnumerable<(SyntaxNode Node, ISymbol? Symbol)> UnnamedUses(string key) => Declaration.IsExtensionKey(key)
                ? unnamed.Value[Declaration.NameIn(key)].Select(call => (call.Node, (ISymbol?)call.Method))
                : Enumerable.Empty<(SyntaxNode, ISymbol?)>();

            string[] gone = seen.Except(file.Imports.InPlay.SelectMany(found => found.KeysFor(file.Plan.Names))).ToArray();
            foreach (string key in gone)
            {
                string name = Declaration.NameIn(key);
                foreach ((SyntaxNode node, ISymbol? meant) in file.Mentions[name]
                    .Select(use => (Node: (SyntaxNode)use, Symbol: Uncovered(use, file, Declaration.IsTypeKey(key))))
                    .Concat(UnnamedUses(key)).Where(use => use.Symbol != null))
                {
                    yield return Refusal(node, file,
                        $"What '{name}' meant is gone, and it would mean {Describe(meant!)} instead");
                }
            }

            foreach (Declaration added in file.Plan.Unit.Declarations
                .Where(own => own.Kind == Kinds.Type || own.Extensions.Length > 0))
            {
                foreach ((SyntaxNode node, ISymbol? meant) in added.KeysFor(file.Plan.Names).Where(key => !seen.Contains(key))
                    .SelectMany(key => file.Mentions[Declaration.NameIn(key)]
                        .Select(use => (Node: (SyntaxNode)use, file.Model.GetSymbolInfo(use).Symbol)).Concat(UnnamedUses(key)))
                    .Where(use => BelongsTo(added, use.Symbol, file)))
                {
                    yield return Refusal(node, file,
                        $"'{meant!.Name}' would mean the {added.Kind} '{added.Name}', which was defined later");
                }
            }
        }

        /// <summary>Where a snippet's definitions name one of the project's types or extension methods.</summary>
        public static int[] ProjectNames(DraftFile file) => (
            from same in file.Mentions
            where file.Plan.Unit.References.Project.Offers(same.Key)
            from name in same
            where file.Text.OwnerAt(name.SpanStart) is Definition
                && file.Plan.Unit.References.Project.Declares(file.Model.GetSymbolInfo(name).Symbol)
            select file.Text.Original(name.SpanStart)).ToArray();

        /// <summary>The names that the project's scripts have taken over or given up, other than from a session's type.</summary>
        private static IEnumerable<Problem> InTheProject(DraftFile file)
        {
            var changed = ProjectNames(file).ToHashSet();
            changed.SymmetricExceptWith(file.Plan.ProjectNames);
            return from same in file.Mentions
                   where !file.Plan.Unit.Superseded.Contains(same.Key)
                   from name in same
                   where changed.Contains(file.Text.Original(name.SpanStart))
                   let meant = file.Model.GetSymbolInfo(name).Symbol
                   where meant != null && !meant.Locations.Any(place => place.IsInSource)
                   select Refusal(name, file, $"The project has changed, and '{name}' would now mean "
                       + $"{Describe(meant)} in {meant.ContainingAssembly?.Name}");
        }

        /// <summary>What the name means, if a declaration of the session would have come before that.</summary>
        private static ISymbol? Uncovered(SimpleNameSyntax name, DraftFile file, bool isType)
        {
            ISymbol? symbol = file.Model.GetSymbolInfo(name).Symbol;
            bool isQualified = name.Qualifier() is SyntaxNode qualifier && file.Text.IsCopied(qualifier.Span.End - 1);
            bool couldBeTheSession = symbol switch
            {
                IMethodSymbol { ReducedFrom: not null } => true,
                IMethodSymbol { MethodKind: MethodKind.Constructor } => isType,
                ILocalSymbol or IParameterSymbol or IRangeVariableSymbol or ITypeParameterSymbol or IDiscardSymbol or null
                    or IMethodSymbol { MethodKind: MethodKind.LocalFunction } => false,
                _ when !isType && (isQualified || !name.IsPlainValue()) => false,
                INamespaceOrTypeSymbol { ContainingType: null } => !symbol.Locations.Any(place => place.IsInSource),
                _ => !isQualified && symbol.IsStatic && !IsInherited(symbol, name, file),
            };
            return couldBeTheSession && !FitsExactly(symbol, name, file) ? symbol : null;
        }

        private static bool IsInherited(ISymbol member, SimpleNameSyntax name, DraftFile file)
        {
            static bool Derives(INamedTypeSymbol? type, ISymbol owner) => type != null
                && (SymbolEqualityComparer.Default.Equals(type.OriginalDefinition, owner) || Derives(type.BaseType, owner));
            return name.Ancestors().OfType<TypeDeclarationSyntax>().Where(type => file.Text.IsCopied(type.Identifier.SpanStart))
                .Any(type => Derives(file.Model.GetDeclaredSymbol(type) as INamedTypeSymbol,
                    member.ContainingType.OriginalDefinition));
        }

        /// <summary>No overload that has gone could have been better than one which takes the arguments as they are.</summary>
        private static bool FitsExactly(ISymbol? symbol, SimpleNameSyntax name, DraftFile file) =>
            symbol is IMethodSymbol { Arity: 0, ReducedFrom: null } method && UnitPlan.IsHolder(method.ContainingType)
            && name.IsCalled() && name.FirstAncestorOrSelf<InvocationExpressionSyntax>()!.ArgumentList.Arguments is var arguments
            && arguments.Select(argument => file.Model.GetTypeInfo(argument.Expression).Type).SequenceEqual(
                method.Parameters.Select(parameter => (ISymbol?)parameter.Type), SymbolEqualityComparer.Default);

        private static bool BelongsTo(Declaration added, ISymbol? symbol, DraftFile file)
        {
            INamedTypeSymbol? type = symbol is IMethodSymbol method ? method.ContainingType : symbol as INamedTypeSymbol;
            return type != null && symbol is INamedTypeSymbol or IMethodSymbol { IsExtensionMethod: true }
                && type.Locations[0].IsInSource
                && (($"{type.ContainingSymbol}.{type.Name}".Replace("<global namespace>.", "") == added.Container
                    && type.Arity == added.Arity)
                    || file.Plan.Unit.Forwarders.Any(forwarder => forwarder.Name == type.Name && forwarder.Targets[0] == added));
        }

        private static string Describe(ISymbol symbol) => $"'{ErrorText.Scrub(symbol.ToString()!)}'";

        private static Problem Refusal(SyntaxNode name, DraftFile file, string message) =>
            new(file.Plan.Snippet, file.Text.Original(name.SpanStart), "REPL005", message)
            {
                Owner = file.Text.OwnerAt(name.SpanStart) as Definition,
            };
    }
}
