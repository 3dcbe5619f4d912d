using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace UnityRepl.Compiler
{
    /// <summary>A top-level type, method, property, event or constant: what can outlive a reload.</summary>
    internal sealed class Definition
    {
        private Definition(string kind, SyntaxNode node, SyntaxToken identifier)
        {
            Kind = kind;
            Node = node;
            Identifier = identifier;
        }

        public string Kind { get; }
        public SyntaxNode Node { get; }
        public SyntaxToken Identifier { get; }
        public string Name => Identifier.ValueText;
        public string Namespace { get; private init; } = "";
        public int Arity { get; private init; }

        /// <summary>Equal for the parts of a partial type.</summary>
        public string TypeKey => $"{Namespace}.{Name}`{Arity}";

        public IEnumerable<NamespaceDeclarationSyntax> Blocks =>
            Node.Ancestors().OfType<NamespaceDeclarationSyntax>().Reverse();

        public string[] Extensions =>
            (Node is ClassDeclarationSyntax type ? type.Members : Enumerable.Repeat(Node, 1))
            .OfType<MethodDeclarationSyntax>()
            .Where(method =>
                method.ParameterList.Parameters.FirstOrDefault()?.Modifiers.Any(SyntaxKind.ThisKeyword) == true)
            .Select(method => method.Identifier.ValueText).Distinct().ToArray();

        public bool HasInitialiser => Node is PropertyDeclarationSyntax { Initializer: not null }
            || (Kind == Kinds.Event && Identifier.Parent is VariableDeclaratorSyntax { Initializer: not null });

        /// <summary>Whether running the snippet again has to begin with a new copy of this definition.</summary>
        public bool HasStaticState => Node.DescendantNodesAndSelf(node => node is TypeDeclarationSyntax)
            .OfType<MemberDeclarationSyntax>()
            .Where(member => member == Node || member.Modifiers.Any(SyntaxKind.StaticKeyword))
            .Any(member => member switch
            {
                BaseFieldDeclarationSyntax => !member.Modifiers.Any(SyntaxKind.ConstKeyword),
                PropertyDeclarationSyntax property => property.ExpressionBody == null,
                _ => member is ConstructorDeclarationSyntax,
            });

        public static IEnumerable<Definition> In(SyntaxNode node, string fileNamespace) => node switch
        {
            TypeDeclarationSyntax type => Type(node, type.Identifier, type.Arity, fileNamespace),
            EnumDeclarationSyntax type => Type(node, type.Identifier, 0, fileNamespace),
            DelegateDeclarationSyntax type => Type(node, type.Identifier, type.Arity, fileNamespace),
            MethodDeclarationSyntax method => new[] { new Definition(Kinds.Method, node, method.Identifier) },
            PropertyDeclarationSyntax property => new[] { new Definition(Kinds.Property, node, property.Identifier) },
            EventDeclarationSyntax handler => new[] { new Definition(Kinds.Event, node, handler.Identifier) },
            EventFieldDeclarationSyntax field => Each(Kinds.Event, node, field.Declaration),
            FieldDeclarationSyntax field when field.Modifiers.Any(SyntaxKind.ConstKeyword) =>
                Each(Kinds.Constant, node, field.Declaration),
            LocalDeclarationStatementSyntax { IsConst: true } local => Each(Kinds.Constant, node, local.Declaration),
            _ => Enumerable.Empty<Definition>(),
        };

        private static IEnumerable<Definition> Each(string kind, SyntaxNode node, VariableDeclarationSyntax list) =>
            list.Variables.Select(variable => new Definition(kind, node, variable.Identifier));

        private static Definition[] Type(SyntaxNode node, SyntaxToken identifier, int arity, string fileNamespace)
        {
            IEnumerable<string?> parts = node.Ancestors().OfType<NamespaceDeclarationSyntax>().Reverse()
                .Select(block => block.Name.Dotted()).Prepend(fileNamespace).Where(part => part != "");
            string space = string.Join(".", parts);
            return new[] { new Definition(Kinds.Type, node, identifier) { Arity = arity, Namespace = space } };
        }
    }
}
