using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;
using UnityRepl.Calls;
using UnityRepl.Platform;

namespace UnityRepl.Tools
{
    /// <summary>A method's parameter, or a member of a parameter class, with what its attribute says of it.</summary>
    internal sealed class Parameter
    {
        private readonly Binding binding;
        private readonly string name;
        private readonly bool isRequired;
        private readonly JToken? statedDefault;

        private Parameter(string name, Type type, Mark? mark, bool requiredUnlessStated, IReadOnlyList<Type> outer)
        {
            this.name = mark?.Named("Name") as string ?? name;
            try
            {
                binding = Binding.Of(type, outer);
                var enumType = EnumIn(type) ?? mark?.Named("EnumType") as Type;
                if (mark != null) Constrain(binding.Schema, mark, enumType);
                if (AsMember(mark?.Named("Default"), enumType) is { } stated)
                    statedDefault = binding.Schema.Default = Conform(stated, binding.Schema, "Default");
            }
            catch (DeclarationException problem)
            {
                throw new DeclarationException($"parameter '{this.name}': {problem.Message}");
            }
            isRequired = mark?.Named("Required") as bool? ?? (requiredUnlessStated && statedDefault == null);
        }

        public static Parameter Of(MemberInfo member, Type type, IReadOnlyList<Type> outer) => new(
            member.GetCustomAttribute<JsonPropertyAttribute>()?.PropertyName
                ?? BuiltIns.WireName(member.DeclaringType, member.Name),
            type, Mark.Find(member.CustomAttributes, Mark.Parameters), requiredUnlessStated: false, outer);

        public static Parameter Of(ParameterInfo declared)
        {
            var underlying = Nullable.GetUnderlyingType(declared.ParameterType);
            var isOptional = declared.IsOptional || underlying != null || declared.IsDefined(typeof(ParamArrayAttribute));
            var name = BuiltIns.WireName(declared.Member.DeclaringType, declared.Name ?? $"arg{declared.Position + 1}");
            var mark = Mark.Find(declared.CustomAttributes, Mark.Parameters);
            var parameter = new Parameter(name, declared.ParameterType, mark, !isOptional, Type.EmptyTypes);
            if (Omitted(declared) is IConvertible value) parameter.ShowDefault(value);
            return parameter;
        }

        /// <summary>
        /// What C# would pass for a parameter that is left out. Reflection turns null into a struct's default.
        /// </summary>
        public static object? Omitted(ParameterInfo declared)
        {
            var type = Nullable.GetUnderlyingType(declared.ParameterType) ?? declared.ParameterType;
            if (declared.IsDefined(typeof(ParamArrayAttribute))) return Array.CreateInstance(type.GetElementType()!, 0);
            if (!declared.IsOptional || declared.DefaultValue is null or DBNull or Missing) return null;
            return type.IsEnum ? Enum.ToObject(type, declared.DefaultValue) : declared.DefaultValue;
        }

        public static Schema SchemaOf(IEnumerable<Parameter> parameters, bool allRequired = false)
        {
            var schema = new Schema("object");
            foreach (var parameter in parameters)
            {
                if (schema.Properties.Exists(other => other.Name == parameter.name))
                    throw new DeclarationException($"two parameters are named '{parameter.name}'");
                schema.Properties.Add(
                    new Property(parameter.name, parameter.binding.Schema, allRequired || parameter.isRequired));
            }
            return schema;
        }

        /// <summary>False when neither the call nor the attribute gives a value.</summary>
        public bool TryMake(JToken arguments, out object? value)
        {
            var json = arguments[name] ?? statedDefault?.DeepClone();
            value = json == null ? null : binding.Make(json);
            return json != null;
        }

        // A default such as -1 for "unset" may lie outside what callers can send, and is then not advertised.
        private void ShowDefault(object value)
        {
            try
            {
                binding.Schema.Default ??= Conform(value, binding.Schema, "Default");
            }
            catch (DeclarationException)
            {
                binding.Schema.Default = null;
            }
        }

        private static void Constrain(Schema schema, Mark mark, Type? enumType)
        {
            if (mark.Argument("description", 0) is string description) schema.Description = description;
            while (schema.Items != null) schema = schema.Items;
            if (mark.Named("EnumType") is Type names && schema.Allowed == null)
            {
                if (!names.IsEnum || schema.Type != "string")
                    throw new DeclarationException("EnumType must be an enum, on a string");
                schema.Allowed = Binding.EnumNames(names);
            }
            if (AsMember(mark.Named("AllowedValues"), enumType) is object?[] { Length: > 0 } allowed)
                schema.Allowed = allowed.Select(value => Conform(value, schema, "AllowedValues")).ToList();
            if (mark.Named("Minimum") is double minimum && !double.IsInfinity(minimum)) schema.Minimum = minimum;
            if (mark.Named("Maximum") is double maximum && !double.IsInfinity(maximum)) schema.Maximum = maximum;
            if ((schema.Minimum ?? schema.Maximum) != null && schema.Type is not ("integer" or "number"))
                throw new DeclarationException("Minimum and Maximum are for numbers");
            if (schema.Minimum > schema.Maximum) throw new DeclarationException("Minimum is above Maximum");
        }

        private static Type? EnumIn(Type? type) =>
            type == null || type.IsEnum ? type : EnumIn(type.GetElementType() ?? type.GenericTypeArguments.FirstOrDefault());

        // Mono reports an enum member in an attribute's object-typed setting as a bare number.
        private static object? AsMember(object? value, Type? enumType) => value switch
        {
            object?[] values => Array.ConvertAll(values, item => AsMember(item, enumType)),
            not null when enumType?.IsEnum == true && value.GetType() == enumType.GetEnumUnderlyingType() =>
                Enum.ToObject(enumType, value),
            _ => value,
        };

        private static JToken Conform(object? value, Schema schema, string setting)
        {
            try
            {
                return new ArgumentCheck("").Conform(Json.Parse(Json.Text(Results.ToJson(value))), schema, setting);
            }
            catch (AnswerException refusal)
            {
                throw new DeclarationException(refusal.Message);
            }
        }
    }
}
