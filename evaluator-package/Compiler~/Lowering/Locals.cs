using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace UnityRepl.Compiler
{
    /// <summary>Keeps within the call whatever is tied to a variable that cannot outlive it.</summary>
    internal static class Locals
    {
        public static void Spread(SnippetPlan plan)
        {
            foreach (IGrouping<SyntaxNode?, Variable> together in plan.Variables.GroupBy(DeclarationOf))
            {
                if (together.Any(variable => variable.IsLocal))
                {
                    together.ToList().ForEach(variable => variable.KeepLocal());
                }
            }

            var names = plan.Variables.Where(variable => variable.IsLocal).Select(variable => variable.Name)
                .Concat(plan.LocalMethods.Values.Select(method => method.Name)).ToHashSet();
            while (names.Count > 0
                && plan.Definitions.Keys.FirstOrDefault(found => Captures(found, names)) is Definition method)
            {
                MakeLocal(plan, method);
                names.Add(method.Name);
            }
        }

        /// <summary>
        /// For a method that has not found a name. <see cref="Spread"/> misses one that also declares it somewhere.
        /// </summary>
        public static bool TryCapture(SnippetPlan plan, Definition? user, string name)
        {
            bool captures = user?.Kind == Kinds.Method && plan.Definitions.ContainsKey(user)
                && plan.Declarations.Any(own => own.HasEnded() && own.Name == name);
            if (captures)
            {
                MakeLocal(plan, user!);
            }
            return captures;
        }

        private static void MakeLocal(SnippetPlan plan, Definition method)
        {
            plan.Definitions.Remove(method);
            plan.LocalMethods[method.Identifier.SpanStart] = new Declaration { Kind = Kinds.EndedMethod, Name = method.Name };
            plan.Statements.Insert(0, method.Node);
            plan.Statements.Sort((left, right) => left.SpanStart.CompareTo(right.SpanStart));
        }

        private static SyntaxNode? DeclarationOf(Variable variable) =>
            variable.Identifier.Parent?.Ancestors().First(node => node is not VariableDesignationSyntax);

        private static bool Captures(Definition definition, HashSet<string> names)
        {
            if (definition.Node is not MethodDeclarationSyntax method)
            {
                return false;
            }
            var own = method.DescendantTokens().Where(token => token.Parent is not SimpleNameSyntax)
                .Select(token => token.ValueText);
            return method.DescendantNodes().OfType<SimpleNameSyntax>().Where(name => name.Qualifier() == null)
                .Select(name => name.Identifier.ValueText).Where(names.Contains).Except(own).Any();
        }
    }
}
