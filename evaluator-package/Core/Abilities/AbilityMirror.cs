using System;
using System.IO;
using System.Linq;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;
using UnityRepl.Mail;
using UnityRepl.Platform;

namespace UnityRepl.Abilities
{
    /// <summary>Keeps abilities/ the same as the registry.</summary>
    internal sealed class AbilityMirror : IMirror
    {
        private const string IndexName = "index.json";

        private readonly object gate = new();
        private readonly string folder;
        private bool following;

        public AbilityMirror(IpcFolder ipc) => folder = Path.Combine(ipc.Root, "abilities");

        public string Subject => "the abilities";

        public void Write()
        {
            lock (gate)
            {
                // Registrations during the load are written in one go; later ones before Register returns.
                if (!following) AbilityRegistry.Changed += Write;
                following = true;

                var abilities = AbilityRegistry.All();
                Directory.CreateDirectory(folder);
                // Docs, then the index, then deletions: the index never names a missing file.
                foreach (var ability in abilities) Files.Publish(Path.Combine(folder, DocName(ability)), ability.Doc);
                Files.Publish(Path.Combine(folder, IndexName),
                    Json.Text(new JArray(abilities.Select(Entry)), Formatting.Indented));
                var current = abilities.Select(DocName).Append(IndexName);
                var stale = Directory.GetFiles(folder).Select(path => Path.GetFileName(path))
                    .Except(current, StringComparer.OrdinalIgnoreCase);
                foreach (var name in stale) Files.TryDelete(Path.Combine(folder, name));
            }
        }

        private static string DocName(Ability ability) => ability.Name + ".md";

        private static JObject Entry(Ability ability)
        {
            var entry = new JObject { ["name"] = ability.Name, ["description"] = ability.Description };
            if (!string.IsNullOrEmpty(ability.Version)) entry["version"] = ability.Version;
            return entry;
        }
    }
}
