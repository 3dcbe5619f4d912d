using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace UnityRepl.Compiler
{
    /// <summary>The calls by which the code tells the host that a variable is about to get its value, and has got it.</summary>
    internal sealed class DeclarationReports
    {
        private readonly UnitPlan _unit;
        private readonly Dictionary<Declaration, int> _indexes;

        /// <summary>The variables that are reported with their statement, and not each beside its own initialiser.</summary>
        private readonly ILookup<SyntaxNode, Variable> _ofStatement;

        public DeclarationReports(SnippetPlan plan, Edits edits)
        {
            _unit = plan.Unit;
            _indexes = _unit.Declarations.Select((declaration, index) => (declaration, index))
                .ToDictionary(pair => pair.declaration, pair => pair.index);
            _ofStatement = plan.Variables.Where(variable => variable.IsLocal
                    || (variable.Field != null && variable.Identifier.Parent is not VariableDeclaratorSyntax))
                .ToLookup(variable => variable.Statement);
            foreach (SyntaxNode statement in _ofStatement.Select(same => same.Key))
            {
                ReportInBranches(statement, edits);
            }
        }

        public string Declaring(Declaration variable) => $"__run.Declaring({_indexes[variable]});";

        public string Declared(Declaration variable) => $"__run.Declared({_indexes[variable]});";

        public string Before(SyntaxNode statement) => string.Concat(_ofStatement[statement].Select(variable =>
            variable.Field == null || OutArgument(variable) is not ArgumentSyntax argument
                ? Declaring(variable.Declaration!)
                : $"__run.DeclaringOut({_indexes[variable.Field]});"
                    + (Guards.Awaits(argument.Parent!) ? Assigning(variable.Field) + ";" : "")));

        public string After(SyntaxNode statement) =>
            string.Concat(_ofStatement[statement].Select(variable => Declared(variable.Declaration!)));

        /// <summary>What stands in place of <c>var x</c> in an expression. A reference cannot be held over an await.</summary>
        public string Target(Variable variable) =>
            OutArgument(variable) is ArgumentSyntax argument && !Guards.Awaits(argument.Parent!)
                ? Assigning(variable.Field!)
                : _unit.PathToField(variable.Field!);

        private string Assigning(Declaration field) => $"__run.Assigning({_indexes[field]}, ref {_unit.PathToField(field)})";

        private static ArgumentSyntax? OutArgument(Variable variable) =>
            variable.Identifier.Parent?.Parent?.Parent is ArgumentSyntax argument
                && argument.RefKindKeyword.IsKind(SyntaxKind.OutKeyword)
                ? argument
                : null;

        /// <summary>A condition's variables have their values before a branch runs, which may never end.</summary>
        private void ReportInBranches(SyntaxNode statement, Edits edits)
        {
            string reports = After(statement);
            if (statement is SwitchStatementSyntax choice)
            {
                choice.Sections.SelectMany(section => section.Statements.Take(1)).ToList()
                    .ForEach(first => edits.Wrap(first.Span, reports));
            }

            StatementSyntax?[] branches = statement switch
            {
                IfStatementSyntax test => new[] { test.Statement, test.Else?.Statement },
                LockStatementSyntax locked => new[] { locked.Statement },
                _ => new StatementSyntax[0],
            };
            foreach (StatementSyntax branch in branches.OfType<StatementSyntax>())
            {
                edits.Wrap(branch.Span, "{" + reports, "}");
            }
        }
    }
}
