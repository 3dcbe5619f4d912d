using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace UnityRepl.Compiler
{
    /// <summary>Adds the checks that let the host stop endless loops, endless recursion and abandoned awaits.</summary>
    internal static class Guards
    {
        private const string Check = " __Guard.Check(); ";
        private const string Resumed = " __Guard.Resumed(); ";
        private const string Enter = " __Guard.Enter(__Unit.Stopped); ";
        private const string Restart = " if (__Unit.Stopped) __Guard.Restart(); ";

        // A stopped callback that threw at each event would fill the Console, and keep the event's other handlers from running.
        private const string EnterOrSkip = " if (__Unit.Stopped && __Guard.Skips()) return; __Guard.Enter(false); ";

        public static string Aliases(UnitPlan unit) =>
            $"using __Guard = global::UnityRepl.Snippets.Guard; using __Unit = global::{unit.Name}.{unit.Name};";

        public static void Add(SyntaxNode node, LambdaForms lambdas, Edits edits)
        {
            switch (node)
            {
                case WhileStatementSyntax or DoStatementSyntax or ForStatementSyntax or CommonForEachStatementSyntax:
                    string check = node is CommonForEachStatementSyntax { AwaitKeyword: { RawKind: not 0 } } ? Resumed : Check;
                    edits.Wrap(node.ChildNodes().OfType<StatementSyntax>().Last().Span, "{" + check, "}");
                    break;
                case GotoStatementSyntax:
                    edits.Wrap(node.Span, "{" + Check, "}");
                    break;
                case TryStatementSyntax { Catches: { Count: > 0 } } attempt:
                    edits.Replace(attempt.Block.OpenBraceToken.Span, "{ __Guard.EnterTry(); ");
                    break;
                case CatchClauseSyntax clause:
                    AddFilter(clause, edits);
                    break;
                case AwaitExpressionSyntax wait:
                    edits.Wrap(wait.Expression.Span, " __Guard.Watch(", ")");
                    if (IsOperand(wait))
                    {
                        edits.Wrap(wait.Span, " __Guard.Resumed(", ")");
                    }
                    break;
                case ExpressionStatementSyntax or LocalDeclarationStatementSyntax
                    when node.Parent is BlockSyntax or SwitchSectionSyntax && Awaits(node):
                    edits.Wrap(node.Span, "", Resumed);
                    break;
                case ExpressionStatementSyntax { Parent: ElseClauseSyntax or StatementSyntax and not LabeledStatementSyntax }
                    when Awaits(node):
                    edits.Wrap(node.Span, "{", Resumed + "}");
                    break;
                case BlockSyntax { Parent: BaseMethodDeclarationSyntax or AccessorDeclarationSyntax } or
                    BlockSyntax { Parent: LocalFunctionStatementSyntax or AnonymousFunctionExpressionSyntax }:
                    edits.Replace(node.GetFirstToken().Span, "{" + Entry(node.Parent!, lambdas));
                    break;
                case ArrowExpressionClauseSyntax { Parent: SyntaxNode member } arrow:
                    bool isGetter = member is BasePropertyDeclarationSyntax;
                    edits.Replace(arrow.ArrowToken.Span,
                        (isGetter ? "{ get " : "") + Opening(Entry(member, lambdas), arrow.Expression, ReturnsValue(member)));
                    edits.Replace(member.GetLastToken().Span, isGetter ? "; } }" : "; }");
                    break;
                case LambdaExpressionSyntax { ExpressionBody: ExpressionSyntax body } lambda
                    when lambdas[lambda] is LambdaForm.ReturnsValue or LambdaForm.ReturnsNothing:
                    edits.Wrap(body.Span,
                        Opening(Entry(lambda, lambdas), body, lambdas[lambda] == LambdaForm.ReturnsValue), "; }");
                    break;
                case BaseObjectCreationExpressionSyntax when RunsBeforeConstructor(node):
                    edits.Wrap(node.Span, "(__Guard.Entered() ? ", " : throw null)");
                    break;
            }
        }

        /// <summary>The check that follows a top-level statement.</summary>
        public static string After(SyntaxNode statement) => Awaits(statement) ? Resumed : "";

        public static bool Awaits(SyntaxNode statement) => statement.OutsideFunctions().Any(node => node
            is AwaitExpressionSyntax
            or CommonForEachStatementSyntax { AwaitKeyword: { RawKind: not 0 } }
            or UsingStatementSyntax { AwaitKeyword: { RawKind: not 0 } }
            or LocalDeclarationStatementSyntax { AwaitKeyword: { RawKind: not 0 } });

        /// <summary>Lets our exceptions pass. Rethrowing them at every level of a recursion is far slower.</summary>
        private static void AddFilter(CatchClauseSyntax clause, Edits edits)
        {
            string name = clause.Declaration?.Identifier.Text ?? "";
            if (name == "")
            {
                name = $"__caught{clause.SpanStart}";
                edits.Replace((clause.Declaration?.CloseParenToken ?? clause.CatchKeyword).Span,
                    (clause.Declaration == null ? "catch (global::System.Exception" : "") + $" {name})");
            }
            if (clause.Filter == null)
            {
                edits.Wrap(clause.Block.Span, $" when (__Guard.MayCatch({name})) ");
            }
            else
            {
                edits.Wrap(clause.Filter.FilterExpression.Span, $"__Guard.MayCatch({name}) && (", ")");
            }
        }

        /// <summary>Whether more code uses the expression's value, which it therefore must have.</summary>
        private static bool IsOperand(ExpressionSyntax expression) => expression.Parent is ParenthesizedExpressionSyntax outer
            ? IsOperand(outer)
            : expression.Parent is not (null or ExpressionStatementSyntax or ReturnStatementSyntax
                or ArrowExpressionClauseSyntax or LambdaExpressionSyntax)
                && (expression.Parent is not ForStatementSyntax loop || loop.Condition == expression);

        private static string Entry(SyntaxNode function, LambdaForms lambdas)
        {
            bool mayReturnEarly = function switch
            {
                MethodDeclarationSyntax method => IsVoid(method.ReturnType),
                LocalFunctionStatementSyntax local => IsVoid(local.ReturnType) && !MayInitialiseALocal(local),
                AnonymousFunctionExpressionSyntax lambda => lambdas[lambda] == LambdaForm.ReturnsNothing,
                _ => false,
            };
            string enter = mayReturnEarly && !function.ChildNodes().OfType<ParameterListSyntax>().SelectMany(list => list.Parameters)
                .Any(parameter => parameter.Modifiers.Any(SyntaxKind.OutKeyword)) ? EnterOrSkip : Enter;
            return function.IsAsyncOrYields() ? Restart + enter : enter;
        }

        /// <summary>Calling a local function counts as assigning a variable, if every way through it does.</summary>
        private static bool MayInitialiseALocal(LocalFunctionStatementSyntax function) =>
            function.Ancestors().OfType<StatementSyntax>().LastOrDefault()?.DescendantNodes(node => node != function)
                .Any(node => node is VariableDeclaratorSyntax { Initializer: null } or SingleVariableDesignationSyntax) == true;

        private static bool IsVoid(TypeSyntax type) => type.GetLastToken().IsKind(SyntaxKind.VoidKeyword);

        private static string Opening(string entry, ExpressionSyntax body, bool returnsValue) =>
            "{" + entry + (returnsValue && body is not ThrowExpressionSyntax ? "return " : "");

        private static bool ReturnsValue(SyntaxNode member) => member switch
        {
            MethodDeclarationSyntax method => ReturnsValue(method.ReturnType, method.Modifiers),
            LocalFunctionStatementSyntax function => ReturnsValue(function.ReturnType, function.Modifiers),
            AccessorDeclarationSyntax => member.IsKind(SyntaxKind.GetAccessorDeclaration),
            _ => member is not (ConstructorDeclarationSyntax or DestructorDeclarationSyntax),
        };

        private static bool ReturnsValue(TypeSyntax type, SyntaxTokenList modifiers) =>
            modifiers.Any(SyntaxKind.AsyncKeyword)
                ? type.DescendantNodesAndSelf().OfType<GenericNameSyntax>().Any()
                : !IsVoid(type);

        /// <summary>
        /// Initialisers can recurse, as in <c>Node next = new Node();</c>, without entering any body.
        /// </summary>
        private static bool RunsBeforeConstructor(SyntaxNode creation) => creation.Ancestors().FirstOrDefault(
            node => node is ConstructorInitializerSyntax or MemberDeclarationSyntax or StatementSyntax
                or AnonymousFunctionExpressionSyntax or ArrowExpressionClauseSyntax or ParameterSyntax
                or QueryBodySyntax or BaseObjectCreationExpressionSyntax or AttributeSyntax or BaseListSyntax) switch
        {
            ConstructorInitializerSyntax or BaseListSyntax => true,
            MemberDeclarationSyntax { Parent: TypeDeclarationSyntax } member =>
                !member.Modifiers.Any(SyntaxKind.StaticKeyword) && !member.Modifiers.Any(SyntaxKind.ConstKeyword),
            _ => false,
        };
    }
}
