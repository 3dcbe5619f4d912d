using System;
using System.Collections.Generic;
using System.Linq;

namespace UnityRepl.Compiler
{
    /// <summary>The static fields that have held a session's variables, and which of them no code can read any more.</summary>
    internal sealed class Fields
    {
        private const string SeveralUnits = "";

        private readonly Dictionary<(string Name, string Type), Declaration> _latest = new();
        private readonly Dictionary<string, Declaration> _retired = new();

        /// <summary>For each field that a callback or an object may use at any time, the unit that has that code.</summary>
        private readonly Dictionary<string, string> _keptBy = new();

        private bool _mayHaveUnused;

        /// <summary>The field that has held a variable of this name and type before, live or not.</summary>
        public Declaration? For(string name, string type) => _latest.GetValueOrDefault((name, type));

        public void Add(Declaration field)
        {
            _latest[(field.Name, field.Signature)] = field;
            _retired.Remove(field.Identity());
        }

        /// <summary>A definition that goes may have been the last user of a field.</summary>
        public void Retire(Declaration old)
        {
            if (old.Kind == Kinds.Variable)
            {
                _retired[old.Identity()] = old;
            }
            _mayHaveUnused |= _retired.Count > 0;
        }

        /// <summary>Whether that is news.</summary>
        public bool Keep(string field, string unit)
        {
            string? known = _keptBy.GetValueOrDefault(field);
            _keptBy[field] = known == null || known == unit ? unit : SeveralUnits;
            return _keptBy[field] != known;
        }

        public bool IsKeptBeyond(string field, string unit) => _keptBy.GetValueOrDefault(field, unit) != unit;

        public Declaration[] TakeUnused(IEnumerable<Declaration> live)
        {
            if (!_mayHaveUnused)
            {
                return Array.Empty<Declaration>();
            }

            _mayHaveUnused = false;
            string[] unused = _retired.Keys.Except(live.SelectMany(definition => definition.Variables)).ToArray();
            Declaration[] fields = unused.Where(field => !_keptBy.ContainsKey(field)).Select(field => _retired[field]).ToArray();
            Array.ForEach(unused, field => _retired.Remove(field));
            return fields;
        }

        /// <summary>After a reset, a variable shares nothing with the code from before.</summary>
        public void ForgetNames() => _latest.Clear();
    }
}
