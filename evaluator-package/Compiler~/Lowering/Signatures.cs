using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;

namespace UnityRepl.Compiler
{
    /// <summary>Spells the parts of a method's signature so that they mean the same in any unit.</summary>
    internal static class Signatures
    {
        public static string Result(IMethodSymbol method, UnitPlan unit) =>
            (method.ReturnsByRefReadonly ? "ref readonly " : method.ReturnsByRef ? "ref " : "")
            + TypeNames.Spell(method.ReturnType, unit);

        public static string Parameter(IParameterSymbol parameter, UnitPlan unit) =>
            $"{(parameter.IsParams ? "params " : Passing(parameter))}{TypeNames.Spell(parameter.Type, unit)} "
            + (parameter.Name == "" ? $"arg{parameter.Ordinal}" : parameter.Name.Escaped())
            + (parameter.IsOptional ? " = " + DefaultOf(parameter, unit) : "");

        public static string Passing(IParameterSymbol parameter) => parameter.RefKind switch
        {
            RefKind.None => "",
            RefKind.Ref => "ref ",
            RefKind.Out => "out ",
            _ => "in ",
        };

        private static string DefaultOf(IParameterSymbol parameter, UnitPlan unit)
        {
            object? value = parameter.HasExplicitDefaultValue ? parameter.ExplicitDefaultValue : null;
            if (value == null)
            {
                return "default";
            }

            string literal = value switch
            {
                float.NaN or double.NaN => "0d / 0",
                float.PositiveInfinity or double.PositiveInfinity => "1d / 0",
                float.NegativeInfinity or double.NegativeInfinity => "-1d / 0",
                _ => SymbolDisplay.FormatPrimitive(value, quoteStrings: true, useHexadecimalNumbers: false)
                    + value switch { float => "f", double => "d", decimal => "m", _ => "" },
            };
            ITypeSymbol type = parameter.Type is INamedTypeSymbol { Name: "Nullable", Arity: 1 } nullable
                ? nullable.TypeArguments[0]
                : parameter.Type;
            return $"({TypeNames.Spell(type, unit)})({literal})";
        }
    }
}
