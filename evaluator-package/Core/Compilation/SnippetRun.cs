using UnityRepl.Calls;
using UnityRepl.Snippets;

namespace UnityRepl.Compilation
{
    /// <summary>One run of a unit's entry point, which reports to its session through this.</summary>
    internal sealed class SnippetRun : ISnippetRun
    {
        private readonly Session session;
        private readonly string unit;

        public SnippetRun(Session session, string unit)
        {
            this.session = session;
            this.unit = unit;
        }

        public object NoValue => Work.NoValue;

        public void Declared(int index) => session.Declare(unit, index);
    }
}
