using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace UnityRepl.Compiler
{
    internal enum LambdaForm
    {
        Unknown,

        /// <summary>An expression tree, or a lambda that does not bind.</summary>
        Untouched,
        ReturnsValue,
        ReturnsNothing,
    }

    /// <summary>Whether each lambda returns a value, which decides how a guard is written into it.</summary>
    internal sealed class LambdaForms
    {
        /// <summary>Their lambdas return a value. The rare exception fails to compile, and is then looked up.</summary>
        private static readonly HashSet<string> Operators =
            typeof(Enumerable).GetMethods().Select(method => method.Name).ToHashSet();

        private readonly Dictionary<int, LambdaForm> _forms = new();
        private bool _guessed;

        public LambdaForms(IEnumerable<SyntaxNode> nodes)
        {
            foreach (AnonymousFunctionExpressionSyntax lambda in nodes.OfType<AnonymousFunctionExpressionSyntax>())
            {
                if (EvidentForm(lambda) != LambdaForm.Unknown)
                {
                    continue;
                }
                bool isOperand = lambda.Block == null && lambda.AsyncKeyword.RawKind == 0
                    && lambda.Parent?.Parent?.Parent is InvocationExpressionSyntax call
                    && Operators.Contains(call.Expression.GetLastToken().ValueText);
                _forms[KeyOf(lambda)] = isOperand ? LambdaForm.ReturnsValue : LambdaForm.Unknown;
                _guessed |= isOperand;
            }

            // One lookup binds the statement anyway, and a lambda nested in an expression tree must stay as it is.
            if (AnyUnknown)
            {
                Forget();
            }
        }

        public bool AnyUnknown => _forms.ContainsValue(LambdaForm.Unknown);

        public LambdaForm this[AnonymousFunctionExpressionSyntax lambda] =>
            _forms.TryGetValue(KeyOf(lambda), out LambdaForm form) ? form : EvidentForm(lambda);

        /// <summary>Drops every decision, and tells whether any was a guess.</summary>
        public bool Forget()
        {
            bool guessed = _guessed;
            _guessed = false;
            foreach (int arrow in _forms.Keys.ToArray())
            {
                _forms[arrow] = LambdaForm.Unknown;
            }
            return guessed;
        }

        public bool HasGuesses => _guessed;

        /// <summary>
        /// Looks up the unknown lambdas. Unless <paramref name="last"/>, those that do not bind stay unknown.
        /// </summary>
        public void Learn(DraftFile file, bool last)
        {
            foreach (var lambda in file.Root.DescendantNodes().OfType<AnonymousFunctionExpressionSyntax>())
            {
                int arrow = file.Text.Original(KeyOf(lambda));
                if (_forms.TryGetValue(arrow, out LambdaForm known) && known == LambdaForm.Unknown)
                {
                    _forms[arrow] = FormOf(lambda, file.Model);
                }
            }
            foreach (int arrow in _forms.Keys.Where(arrow => last && _forms[arrow] == LambdaForm.Unknown).ToArray())
            {
                _forms[arrow] = LambdaForm.Untouched;
            }
        }

        private static int KeyOf(AnonymousFunctionExpressionSyntax function) => function is LambdaExpressionSyntax lambda
            ? lambda.ArrowToken.SpanStart
            : ((AnonymousMethodExpressionSyntax)function).DelegateKeyword.SpanStart;

        /// <summary>What a block's own statements tell. One that may never end fits any delegate.</summary>
        private static LambdaForm EvidentForm(AnonymousFunctionExpressionSyntax lambda)
        {
            SyntaxNode[]? own = lambda.Block?.OutsideFunctions().ToArray();
            if (own?.OfType<ReturnStatementSyntax>().FirstOrDefault() is { } exit)
            {
                return exit.Expression == null ? LambdaForm.ReturnsNothing : LambdaForm.ReturnsValue;
            }
            return own == null || own.Any(node => node is ThrowStatementSyntax or GotoStatementSyntax
                or WhileStatementSyntax or DoStatementSyntax or ForStatementSyntax)
                ? LambdaForm.Unknown
                : LambdaForm.ReturnsNothing;
        }

        private static LambdaForm FormOf(AnonymousFunctionExpressionSyntax lambda, SemanticModel model)
        {
            bool inTree = lambda.AncestorsAndSelf().OfType<LambdaExpressionSyntax>()
                .Any(outer => model.GetTypeInfo(outer).ConvertedType is { Name: "Expression" or "LambdaExpression" });
            bool inTreeQuery = lambda.Ancestors().OfType<QueryBodySyntax>().Any(query =>
                query.Parent is QueryExpressionSyntax whole
                && model.GetTypeInfo(whole).Type?.Name.EndsWith("Queryable") == true);
            if (inTree || inTreeQuery)
            {
                return LambdaForm.Untouched;
            }
            if (model.GetTypeInfo(lambda).ConvertedType is null or IErrorTypeSymbol
                || model.GetSymbolInfo(lambda).Symbol is not IMethodSymbol { ReturnType: not IErrorTypeSymbol } method)
            {
                return LambdaForm.Unknown;
            }
            return method.ReturnsVoid || (method.IsAsync && method.ReturnType is INamedTypeSymbol { Arity: 0 })
                ? LambdaForm.ReturnsNothing
                : LambdaForm.ReturnsValue;
        }
    }
}
