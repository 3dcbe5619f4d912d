using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Reflection.Emit;

namespace UnityRepl.Tests
{
    /// <summary>Finds the types that a compiled type uses, in its signatures and in its code.</summary>
    internal static class TypeUses
    {
        private const int TypeRefTable = 1;
        private const int TypeDefTable = 2;
        private const BindingFlags Declared = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance |
            BindingFlags.Static | BindingFlags.DeclaredOnly;

        private static readonly Dictionary<short, OperandType> Operands = typeof(OpCodes).GetFields()
            .Select(field => (OpCode)field.GetValue(null)!).ToDictionary(code => code.Value, code => code.OperandType);

        public static IEnumerable<Type> Of(Type type) => type.GetInterfaces().Append(type.BaseType)
            .Concat(type.GetMembers(Declared).SelectMany(member => InSignature(member).Concat(InBody(member))))
            .SelectMany(Parts).Distinct();

        private static IEnumerable<Type?> InSignature(MemberInfo member) => member switch
        {
            Type type => new[] { type },
            FieldInfo field => new[] { field.DeclaringType, field.FieldType },
            MethodBase method => method.GetParameters().Select(parameter => parameter.ParameterType)
                .Concat(method.IsGenericMethod ? method.GetGenericArguments() : Type.EmptyTypes)
                .Append(method.DeclaringType).Append((method as MethodInfo)?.ReturnType),
            _ => Type.EmptyTypes,
        };

        private static IEnumerable<Type?> InBody(MemberInfo member) =>
            member is MethodBase method && method.GetMethodBody() is { } body
            ? MembersIn(method, body.GetILAsByteArray()!).SelectMany(InSignature)
                .Concat(body.LocalVariables.Select(local => local.LocalType))
                .Concat(body.ExceptionHandlingClauses
                    .Where(clause => clause.Flags == ExceptionHandlingClauseOptions.Clause).Select(clause => clause.CatchType))
            : Type.EmptyTypes;

        private static IEnumerable<MemberInfo> MembersIn(MethodBase method, byte[] code)
        {
            var typeArguments = method.DeclaringType!.GetGenericArguments();
            var methodArguments = method.IsGenericMethod ? method.GetGenericArguments() : null;
            // Given type arguments, Mono tries to apply them to an open type such as List<>.
            MemberInfo? Resolve(int token) => token >> 24 is TypeRefTable or TypeDefTable
                ? method.Module.ResolveType(token)
                : method.Module.ResolveMember(token, typeArguments, methodArguments);
            for (var at = 0; at < code.Length;)
            {
                var operand = Operands[code[at] == 0xFE ? (short)(code[at++] << 8 | code[at++]) : code[at++]];
                if (operand is OperandType.InlineField or OperandType.InlineMethod or OperandType.InlineType
                    or OperandType.InlineTok)
                    yield return Resolve(BitConverter.ToInt32(code, at))!;
                at += operand switch
                {
                    OperandType.InlineNone => 0,
                    OperandType.ShortInlineBrTarget or OperandType.ShortInlineI or OperandType.ShortInlineVar => 1,
                    OperandType.InlineVar => 2,
                    OperandType.InlineI8 or OperandType.InlineR => 8,
                    OperandType.InlineSwitch => 4 + 4 * BitConverter.ToInt32(code, at),
                    _ => 4,
                };
            }
        }

        private static IEnumerable<Type> Parts(Type? type) =>
            type == null || type.IsGenericParameter ? Type.EmptyTypes
            : type.HasElementType ? Parts(type.GetElementType())
            : type.GenericTypeArguments.SelectMany(Parts).Append(type);
    }
}
