using System;
using System.Linq;
using UnityRepl.Snippets;

namespace UnityRepl.Printing
{
    /// <summary>Type names as they are written in C#, without the namespaces generated for snippets.</summary>
    internal static class TypeNames
    {
        public static string Short(Type type) => Name(type, qualified: false);

        public static string Full(Type type) => Name(type, qualified: true);

        public static bool IsAnonymous(Type type) => type.Name.Contains("AnonymousType") || type.Name.Contains("AnonType");

        private static string Name(Type type, bool qualified)
        {
            if (type.IsArray) return $"{Name(type.GetElementType()!, qualified)}[{new string(',', type.GetArrayRank() - 1)}]";
            if (IsAnonymous(type)) return "anonymous";
            var name = type.Name.Split('`')[0];
            if (type.IsGenericType && name != type.Name)
                name += $"<{string.Join(", ", type.GetGenericArguments().Select(argument => Name(argument, qualified)))}>";
            if (!qualified || type.IsGenericParameter) return name;
            if (type.DeclaringType != null) return $"{Full(type.DeclaringType)}.{name}";
            var outer = (type.Namespace ?? "").Split('.')
                .Where(part => part.Length > 0 && !part.StartsWith(SnippetAssemblies.NamePrefix, StringComparison.Ordinal));
            return string.Join(".", outer.Append(name));
        }
    }
}
