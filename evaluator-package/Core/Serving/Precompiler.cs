using System;
using System.Linq;
using System.Reflection;
using UnityRepl.Platform;

namespace UnityRepl.Serving
{
    /// <summary>
    /// Has Mono compile methods ahead of their first use. It compiles everything afresh after each reload, which would
    /// otherwise fall on the main thread and on the first call.
    /// </summary>
    internal static class Precompiler
    {
        private const BindingFlags Declared = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance |
            BindingFlags.Static | BindingFlags.DeclaredOnly;

        /// <summary>This runs the type's static constructor, which must therefore be safe on any thread.</summary>
        public static void Compile(Type type)
        {
            if (!Machine.IsMono || type.ContainsGenericParameters || type.IsSubclassOf(typeof(Delegate))) return;
            foreach (var method in type.GetMethods(Declared).Concat<MethodBase>(type.GetConstructors(Declared)))
            {
                var isNative = (method.Attributes & MethodAttributes.PinvokeImpl) != 0;
                if (!method.IsAbstract && !method.ContainsGenericParameters && !isNative)
                    method.MethodHandle.GetFunctionPointer();
            }
        }

        /// <summary>Compiles what every evaluation goes through, for as long as nothing better is waiting.</summary>
        public static void CompileCallPath(Func<bool> isIdle)
        {
            var types = typeof(Precompiler).Assembly.GetTypes().Where(type => type.Namespace is "UnityRepl.Hosting" or
                "UnityRepl.Platform" or "UnityRepl.Serving" or
                "UnityRepl.Mail" or "UnityRepl.Calls" or "UnityRepl.Compilation" or "UnityRepl.Printing" or "UnityRepl.Snippets");
            foreach (var type in types.TakeWhile(_ => isIdle())) Compile(type);
        }
    }
}
