namespace UnityRepl.Snippets
{
    /// <summary>A call, as far as the checks in its code need to know it.</summary>
    internal interface IStoppable
    {
        StopSignal Stop { get; }
    }
}
