namespace UnityRepl.Mail
{
    /// <summary>Keeps a copy of something in the IPC folder, for clients to read without a request.</summary>
    internal interface IMirror
    {
        /// <summary>What it copies, for messages.</summary>
        string Subject { get; }

        /// <summary>Called off the main thread once the domain has loaded, and again if the folder is deleted.</summary>
        void Write();
    }
}
