using System;
using System.Collections.Concurrent;
using System.Reflection;
using Newtonsoft.Json.Linq;
using UnityRepl.Snippets;

namespace UnityRepl.Compilation
{
    /// <summary>The assemblies that the worker has made for this domain.</summary>
    internal sealed class LoadedUnits
    {
        private readonly ConcurrentDictionary<string, Assembly> byName = new();
        private readonly ConcurrentDictionary<string, Func<ISnippetRun, object?>> entries = new();

        public LoadedUnits()
        {
            AppDomain.CurrentDomain.AssemblyResolve += (_, wanted) =>
                byName.TryGetValue(wanted.Name.Split(',')[0], out var unit) ? unit : null;
        }

        public Assembly this[string name] => byName[name];

        public void Load(JToken unit) => byName[(string)unit["name"]!] = Assembly.Load(
            Convert.FromBase64String((string)unit["image"]!), Convert.FromBase64String((string)unit["pdb"]!));

        public Func<ISnippetRun, object?> Entry(string name) => entries.GetOrAdd(name, _ =>
            (Func<ISnippetRun, object?>)Delegate.CreateDelegate(
                typeof(Func<ISnippetRun, object?>), byName[name].GetType(name + "." + name, throwOnError: true)!, "Run"));
    }
}
