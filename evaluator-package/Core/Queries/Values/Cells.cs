using System.Collections;
using System.Collections.Generic;
using System.Linq;
using Newtonsoft.Json.Linq;
using UnityRepl.Platform;
using UnityRepl.Printing;
using UnityRepl.Snippets;
using UnityRepl.Tools;

namespace UnityRepl.Queries
{
    /// <summary>
    /// Turns a value into JSON. Unlike the printing of a snippet's value, this runs no getter and no ToString.
    /// </summary>
    internal sealed class Cells
    {
        public static readonly Cells Brief = new(depth: 3, items: 20, length: 2_000);

        /// <summary>
        /// For a program rather than a reader: nothing is cut, and the host's objects go by their ids.
        /// </summary>
        public static readonly Cells Whole = new(depth: 2 * 64, items: int.MaxValue, length: int.MaxValue);

        // Objects may refer to each other, where literals and structs cannot.
        private const int MaxObjectDepth = 2;

        private readonly int depth;
        private readonly int items;
        private readonly int length;

        private Cells(int depth, int items, int length)
        {
            this.depth = depth;
            this.items = items;
            this.length = length;
        }

        public JToken Of(object? value) => Read(value, 0, 0);

        private JToken Read(object? value, int level, int objects)
        {
            Guard.Check();
            value = Values.Settle(value);
            if (value == null) return JValue.CreateNull();
            if (value is string text) return Excerpt.Of(text, length);
            if (Scalars.Read(value) is { } scalar)
                return scalar.ToJson() is JRaw && this == Whole ? Json.Parse(scalar.Text) : scalar.ToJson();
            if (this == Whole && QueryHost.Current.IdOf(value) is { } id) return id;
            var type = value.GetType();
            if (TypeMembers.Of(type).Label is { } label) return label(value);
            if (ValueReader.HostTypes(value) is { } hosted) return hosted.Text;

            var members = Members.Of(type);
            var isObject = !type.IsValueType && value is not Record && !Lists.Is(value);
            if (!members.IsVector && (level >= depth || (isObject && objects >= MaxObjectDepth)))
                return $"{Values.TypeName(type)} …";
            JToken Part(object? part) => Read(part, level + 1, objects + (isObject ? 1 : 0));
            if (value is Record record)
                return Entries(record.Names.Zip(record.Values, (name, part) => (name, Part(part))));
            if (value is IDictionary map && Lists.Is(map))
                return Entries(map.Keys.Cast<object>().Select(key => (Part(key).ToString(), Part(map[key]))));
            if (Lists.Is(value)) return Items(value, Lists.Items(value).Select(Part));
            if (isObject && BuiltIns.Declare(type))
                return Entries(TypeMembers.Of(type).Columns.Select(
                    name => (name, Part(TypeMembers.Of(type).Find(name)!.Read(value)))));
            if (members.IsFromClassLibrary && members.DescribesItself && type.IsValueType && !type.IsGenericType)
                return value.ToString();
            return Entries(members.Printed.Where(member => member.IsStored || members.IsPair)
                .Select(member => (member.Name, Part(member.Read(value)))));
        }

        private JArray Items(object list, IEnumerable<JToken> parts)
        {
            var shown = new JArray(parts.Take(items));
            if (shown.Count == items && Lists.Items(list).Count() - items is > 0 and var more)
                shown.Add($"… {more} more");
            return shown;
        }

        private JObject Entries(IEnumerable<(string Name, JToken Value)> parts)
        {
            var shown = new JObject();
            foreach (var (name, part) in parts)
            {
                if (shown.Count / 5 >= items)
                {
                    shown["…"] = "more";
                    break;
                }
                shown[name] = part;
            }
            return shown;
        }
    }
}
