using System.ComponentModel;

namespace UnityRepl.Snippets
{
    /// <summary>
    /// What a compiled snippet's entry point is handed. It names each variable by the index of its declaration. Public
    /// for generated code only.
    /// </summary>
    [EditorBrowsable(EditorBrowsableState.Never)]
    public interface ISnippetRun
    {
        /// <summary>What the entry point returns when the snippet has no value.</summary>
        object NoValue { get; }

        /// <summary>Reports that the statement which declares a variable is beginning.</summary>
        void Declaring(int index);

        /// <summary>The same for an out variable, whose call may fail half-way or never be made.</summary>
        void DeclaringOut(int index);

        /// <summary>Reports that an out variable's field is being passed to its call, and returns that field.</summary>
        ref T Assigning<T>(int index, ref T field);

        /// <summary>Reports that a variable has been initialised.</summary>
        void Declared(int index);
    }
}
