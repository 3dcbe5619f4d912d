namespace UnityRepl.Calls
{
    /// <summary>An exception that ends a call with a prepared answer, rather than as a runtime error.</summary>
    internal interface IHasAnswer
    {
        Answer Answer { get; }
    }
}
