using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.Text;

namespace UnityRepl.Compiler
{
    /// <summary>Writes the top-level statements as one method, with their variables turned into fields.</summary>
    internal sealed class BodyWriter
    {
        public const string ResultName = "__result";
        public const string MethodName = "__Run";

        private const string Services = "global::System.Runtime.CompilerServices";

        private readonly SnippetPlan _plan;
        private readonly Edits _edits;
        private readonly GeneratedText _output;
        private readonly Dictionary<int, Variable> _fields;
        private readonly DeclarationReports _reports;
        private readonly Queue<Definition> _uninitialised;
        private readonly bool _yields;

        public BodyWriter(SnippetPlan plan, Edits edits, GeneratedText output)
        {
            _plan = plan;
            _edits = edits;
            _output = output;
            _fields = plan.Variables.Where(variable => variable.Field != null).ToDictionary(one => one.Identifier.SpanStart);
            _reports = new DeclarationReports(plan, edits);
            _uninitialised = new Queue<Definition>(plan.Definitions.Keys.Where(definition => definition.HasInitialiser));
            _yields = FirstYield(plan) != null;

            foreach (SyntaxNode node in plan.Statements.SelectMany(statement => statement.OutsideFunctions()))
            {
                Rewrite(node);
            }
        }

        public static SyntaxNode? FirstYield(SnippetPlan plan) => plan.Statements
            .SelectMany(statement => statement.OutsideFunctions()).FirstOrDefault(node => node is YieldStatementSyntax);

        public void Write()
        {
            string type = _yields ? "global::System.Collections.IEnumerator"
                : _plan.Awaits ? "async global::System.Threading.Tasks.Task<object>"
                : "object";

            // Mono would inline a short body into the entry point, and its frame would lose its line.
            _output.Hidden($"static class {_plan.Unit.BodyClass} {{ [{Services}.MethodImpl({Services}.MethodImplOptions"
                + $".NoInlining)] public static {type} {MethodName}(global::UnityRepl.Snippets.ISnippetRun __run) {{");
            foreach ((List<SyntaxNode> statements, bool isFunction) in Parts.Of(_plan))
            {
                string part = $"__Part{statements[0].SpanStart}";
                if (isFunction)
                {
                    _output.Hidden($"{part}(); void {part}() {{");
                }
                statements.ForEach(WriteStatement);
                if (isFunction)
                {
                    _output.Hidden("}");
                }
            }
            Initialise(int.MaxValue);
            _output.Hidden(_yields ? "} }" : "return __run.NoValue; } }");
        }

        private void WriteStatement(SyntaxNode statement)
        {
            bool isResult = statement == _plan.Last && _plan.Result != ResultForm.None;
            Initialise(statement.SpanStart);
            for (; statement is LabeledStatementSyntax labeled; statement = labeled.Statement)
            {
                _output.At(statement.SpanStart);
                _output.Write(labeled.Identifier.Text + ": ;");
            }
            _output.Hidden(_reports.Before(statement));
            _output.At(statement.SpanStart);
            if (isResult)
            {
                _output.Write($"object {ResultName} = (");
                _edits.Apply(_plan.Last!.Expression.Span, _output);
                _output.Write(_plan.Result switch
                {
                    ResultForm.SpanAsArray => ").ToArray();",
                    ResultForm.AsText => ").ToString();",
                    _ => ");",
                });
            }
            else if (statement.Declaration() is VariableDeclarationSyntax list)
            {
                WriteVariables(statement, list);
            }
            else if (statement is MethodDeclarationSyntax method)
            {
                _output.At(method.ReturnType.SpanStart);
                _output.Write(string.Concat(
                    method.Modifiers.Where(word => word.Text is "async" or "unsafe").Select(word => word.Text + " ")));
                _edits.Apply(TextSpan.FromBounds(method.ReturnType.SpanStart, method.Span.End), _output);
            }
            else
            {
                // A semicolon that was left out stands after any trailing comment, and would be commented out.
                bool isOpen = statement.GetLastToken(includeZeroWidth: true).Span.IsEmpty;
                _edits.Apply(TextSpan.FromBounds(statement.SpanStart, statement.GetLastToken().Span.End), _output);
                _output.Write(isOpen ? ";" : "");
            }

            _output.Hidden(_reports.After(statement) + (_plan.Unit.Guarded ? Guards.After(statement) : ""));
            if (isResult)
            {
                Initialise(int.MaxValue);
                _output.Hidden(_yields ? $"yield return {ResultName};" : $"return {ResultName};");
            }
        }

        /// <summary>Runs the initialisers of the properties and events that stand before a position.</summary>
        private void Initialise(int position)
        {
            while (_uninitialised.TryPeek(out Definition? next) && next.Node.SpanStart < position)
            {
                _output.At(next.Identifier.SpanStart);
                _output.Write($"{Services}.RuntimeHelpers.RunClassConstructor("
                    + $"typeof({_plan.Definitions[_uninitialised.Dequeue()].Container}).TypeHandle);");
            }
        }

        private void WriteVariables(SyntaxNode statement, VariableDeclarationSyntax list)
        {
            if (!list.Variables.Any(declarator => _fields.ContainsKey(declarator.Identifier.SpanStart)))
            {
                int start = statement is FieldDeclarationSyntax ? list.SpanStart : statement.SpanStart;
                _output.At(start);
                _output.Write(_plan.Snippet.LocalPrefixes.GetValueOrDefault(start, ""));
                _edits.Apply(TextSpan.FromBounds(start, statement.Span.End), _output);
                return;
            }

            foreach (VariableDeclaratorSyntax declarator in list.Variables)
            {
                Declaration field = _fields[declarator.Identifier.SpanStart].Field!;
                _output.Hidden(_reports.Declaring(field));
                _output.At(declarator.SpanStart);
                _output.Write(_plan.Unit.PathToField(field) + " = ");
                if (declarator.Initializer?.Value is ExpressionSyntax value)
                {
                    _output.Write(value is InitializerExpressionSyntax && !LongInitialisers.IsCut(value, _plan)
                        ? $"new {_plan.Unit.Within(field.Signature)} "
                        : "");
                    _output.CopyLineBreaks(TextSpan.FromBounds(declarator.SpanStart, value.SpanStart));
                    _edits.Apply(value.Span, _output);
                }
                _output.Write(declarator.Initializer == null ? "default;" : ";");
                _output.Hidden(_reports.Declared(field));
            }
        }

        private void Rewrite(SyntaxNode node)
        {
            if (node is ReturnStatementSyntax exit && _yields)
            {
                _edits.Replace(exit.ReturnKeyword.Span, exit.Expression == null ? "{" : "{ yield return ");
                _edits.Replace(exit.SemicolonToken.Span, "; yield break; }");
            }
            else if (node is ReturnStatementSyntax { Expression: null } bare)
            {
                _edits.Replace(bare.ReturnKeyword.Span, "return __run.NoValue");
            }
            else if (node is FieldDeclarationSyntax field
                && field.Declaration.Variables[0].Initializer is { } initializer
                && _plan.Snippet.LocalPrefixes.GetValueOrDefault(node.SpanStart, "").StartsWith("ref"))
            {
                _edits.Replace(initializer.EqualsToken.Span, "= ref ");
            }
            else if (node is DeclarationExpressionSyntax declaration && declaration.Designation.DescendantTokens()
                .Any(token => _fields.ContainsKey(token.SpanStart)))
            {
                _edits.Replace(node.Span, Target(declaration.Designation));
            }
        }

        private string Target(VariableDesignationSyntax designation) => designation switch
        {
            ParenthesizedVariableDesignationSyntax list => $"({string.Join(", ", list.Variables.Select(Target))})",
            _ => _fields.TryGetValue(designation.SpanStart, out Variable? variable) ? _reports.Target(variable) : "_",
        };
    }
}
