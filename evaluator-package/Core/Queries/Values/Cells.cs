using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.CompilerServices;
using Newtonsoft.Json.Linq;
using UnityRepl.Platform;
using UnityRepl.Printing;
using UnityRepl.Tools;

namespace UnityRepl.Queries
{
    /// <summary>
    /// Turns a value into JSON. Unlike the printing of a snippet's value, this runs no getter and no ToString.
    /// </summary>
    internal sealed class Cells
    {
        public const int MaxNesting = 128;

        public static readonly Cells Brief = new(depth: 3, items: 20, length: 2_000, size: 1_000_000);

        /// <summary>
        /// For a program rather than a reader: a value is refused rather than cut, and the host's objects go by their ids.
        /// </summary>
        public static readonly Cells Whole = new(MaxNesting, items: int.MaxValue, length: int.MaxValue, size: Texts.MaxLength);

        // Objects may refer to each other, where literals and structs cannot.
        private const int MaxObjectDepth = 2;

        private readonly int depth;
        private readonly int items;
        private readonly int length;

        // A small value can be huge when written out, as its parts may share theirs.
        private readonly int size;

        private Cells(int depth, int items, int length, int size)
        {
            this.depth = depth;
            this.items = items;
            this.length = length;
            this.size = size;
        }

        public static Exception NestedTooDeeply() => Budget.TooLarge($"a value is nested over {MaxNesting} levels deep");

        /// <summary>The characters of all its text and names, and one for each value. Its JSON is no shorter.</summary>
        public static long SizeOf(JToken value) =>
            value is JContainer parts ? parts.DescendantsAndSelf().Sum(OwnSize) : OwnSize(value);

        public JToken Of(object? value) => Counted(value, 0, 0, new StrongBox<long>());

        private static long OwnSize(JToken value) => value switch
        {
            JValue { Value: string text } => Math.Max(1, text.Length),
            JProperty member => member.Name.Length,
            _ => 1,
        };

        private JToken Counted(object? value, int level, int objects, StrongBox<long> used)
        {
            Budget.Check();
            if (used.Value > size) return "…";
            var read = Read(value, level, objects, used);
            used.Value += OwnSize(read) + (read is JObject members ? members.Properties().Sum(OwnSize) : 0);
            if (used.Value > size && this == Whole)
                throw Budget.TooLarge($"a value would take over {size} characters to write out");
            return read;
        }

        private JToken Read(object? value, int level, int objects, StrongBox<long> used)
        {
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
            if (level >= MaxNesting) throw NestedTooDeeply();
            if (!members.IsVector && (level >= depth || (isObject && objects >= MaxObjectDepth)))
                return $"{Values.TypeName(type)} …";
            JToken Part(object? part) => Counted(part, level + 1, objects + (isObject ? 1 : 0), used);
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
