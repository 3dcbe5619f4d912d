using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace UnityRepl.Compiler
{
    /// <summary>
    /// A top-level variable. It is written as a local until its type is known, then as a static field.
    /// </summary>
    internal sealed class Variable
    {
        private readonly Declaration _ended;

        private Variable(SyntaxNode statement, SyntaxToken identifier)
        {
            Statement = statement;
            Identifier = identifier;
            _ended = new Declaration { Kind = Kinds.EndedVariable, Name = Name };
        }

        public SyntaxNode Statement { get; }
        public SyntaxToken Identifier { get; }
        public string Name => Identifier.ValueText;
        public Declaration? Field { get; private set; }

        /// <summary>Whether it stays a local for good, because no field could hold it.</summary>
        public bool IsLocal { get; set; }

        public Declaration? Declaration => IsLocal ? _ended : Field;

        public bool IsUndecided => Field == null && !IsLocal;

        /// <summary>Whether its initialiser is a lambda, or a name that could be a method's.</summary>
        public bool MayBeFunction => (Identifier.Parent as VariableDeclaratorSyntax)?.Initializer?.Value
            is AnonymousFunctionExpressionSyntax or SimpleNameSyntax or MemberAccessExpressionSyntax;

        /// <summary>Mentions of its name before it has a value, which may mean the variable that it replaces.</summary>
        public List<SimpleNameSyntax> EarlyMentions { get; } = new();

        public static List<Variable> In(SnippetPlan plan)
        {
            List<Variable> variables = plan.Statements.SelectMany(node => DeclaredBy(node.WithoutLabels(), plan.Snippet))
                .ToList();
            foreach (IGrouping<string, Variable> same in variables.GroupBy(variable => variable.Name))
            {
                foreach (Variable variable in same)
                {
                    // As locals, two variables of one name get the compiler's own error.
                    variable.IsLocal |= same.Count() > 1 || variable.Name == "";
                    int ready = variable.Identifier.Parent?.Span.End ?? 0;
                    ready = variable.Identifier.Parent is VariableDeclaratorSyntax ? ready : variable.ReadyAt();
                    variable.EarlyMentions.AddRange(plan.Mentions[variable.Name].Where(
                        name => !variable.IsLocal && name.SpanStart < ready && name.Qualifier() == null));
                }
            }

            // Whether a running call keeps its field depends on the methods' signatures, which are not known yet.
            foreach (IGrouping<SyntaxNode, Variable> together in variables
                .Where(_ => plan.Unit.Session.Running.Length == 0).GroupBy(variable => variable.Statement))
            {
                if (together.Count() == 1 && together.First() is { IsUndecided: true, EarlyMentions: { Count: 0 } } only
                    && only.ObviousType() is string type)
                {
                    only.Store(plan.Unit, type, type);
                }
            }
            return variables;
        }

        /// <summary>Gives it the field that this name and type had before, or else a new one.</summary>
        public void Store(UnitPlan unit, string type, string display)
        {
            Field = unit.Session.FieldFor(Name, type, unit.Declarations) ?? new Declaration
            {
                Kind = Kinds.Variable,
                Name = Name,
                Unit = unit.Name,
                Container = UnitPlan.NewHolder(),
                Signature = type,
                Display = display,
            };
        }

        public void KeepLocal()
        {
            Field = null;
            IsLocal = true;
        }

        /// <summary>An out or deconstruction variable has its value once its call or assignment is over.</summary>
        private int ReadyAt() => Identifier.Parent?.Ancestors()
            .FirstOrDefault(node => node is ArgumentListSyntax or AssignmentExpressionSyntax)?.Span.End ?? 0;

        /// <summary>Spares the commonest declarations a binding pass.</summary>
        private string? ObviousType()
        {
            if (Identifier.Parent is not VariableDeclaratorSyntax { Parent: VariableDeclarationSyntax list } declarator)
            {
                return null;
            }
            if (list.Type is PredefinedTypeSyntax { Keyword: { Text: not "void" } } predefined)
            {
                return predefined.Keyword.Text;
            }
            return !list.Type.IsVar || declarator.Initializer?.Value is not LiteralExpressionSyntax literal ? null
                : literal.Token.Value switch
                {
                    int => "int",
                    float => "float",
                    double => "double",
                    bool => "bool",
                    string when literal.IsKind(SyntaxKind.StringLiteralExpression) => "string",
                    _ => null,
                };
        }

        private static IEnumerable<Variable> DeclaredBy(SyntaxNode statement, Snippet snippet)
        {
            VariableDeclarationSyntax? list = statement.Declaration();
            bool scoped = snippet.LocalPrefixes.ContainsKey(statement.SpanStart) || list?.Type is RefTypeSyntax
                || statement is LocalDeclarationStatementSyntax { UsingKeyword: { RawKind: not 0 } }
                    or LocalDeclarationStatementSyntax { IsConst: true };
            foreach (VariableDeclaratorSyntax declarator in list?.Variables ?? default)
            {
                yield return new Variable(statement, declarator.Identifier) { IsLocal = scoped };
            }

            SyntaxNode? leaking = list ?? statement switch
            {
                ExpressionStatementSyntax or ReturnStatementSyntax or ThrowStatementSyntax or YieldStatementSyntax => statement,
                LockStatementSyntax locked => locked.Expression,
                IfStatementSyntax branch => branch.Condition,
                SwitchStatementSyntax choice => choice.Expression,
                _ => null,
            };
            IEnumerable<SyntaxNode>? inScope = leaking?.DescendantNodes(node =>
                node is not (AnonymousFunctionExpressionSyntax or QueryBodySyntax or SwitchExpressionArmSyntax));
            foreach (var designation in inScope?.OfType<SingleVariableDesignationSyntax>()
                ?? Enumerable.Empty<SingleVariableDesignationSyntax>())
            {
                bool inPattern = designation.Ancestors().First(node => node is not VariableDesignationSyntax)
                    is not DeclarationExpressionSyntax;
                yield return new Variable(statement, designation.Identifier) { IsLocal = inPattern };
            }
        }
    }
}
