using System;
using System.Collections.Generic;
using System.Linq;
using Newtonsoft.Json.Linq;
using UnityEditor;
using UnityEditor.Compilation;
using UnityRepl.Hosting;
using UnityRepl.Platform;

namespace UnityRepl.Editor
{
    /// <summary>Follows Unity's compilation of the project's scripts.</summary>
    internal sealed class ScriptCompilation
    {
        private const string ErrorsKey = "UnityRepl.CompileErrors";

        private readonly List<ScriptError> reported = new();
        private ScriptError[]? standing;
        private bool started;
        private bool outputChanged;

        public ScriptCompilation()
        {
            CompilationPipeline.compilationStarted += Started;
            CompilationPipeline.assemblyCompilationFinished += AssemblyFinished;
            CompilationPipeline.compilationFinished += Finished;
        }

        /// <summary>Unlike isCompiling, false while a compile is only requested.</summary>
        public bool IsRunning => started && EditorApplication.isCompiling;

        /// <summary>New assemblies have been built, and this domain does not have them.</summary>
        public bool AwaitsReload => outputChanged && !EditorUtility.scriptCompilationFailed;

        public IReadOnlyList<ScriptError> Errors =>
            EditorUtility.scriptCompilationFailed ? standing ??= Recall() : Array.Empty<ScriptError>();

        private void Started(object context)
        {
            started = true;
            reported.Clear();
        }

        private void AssemblyFinished(string assembly, CompilerMessage[] messages)
        {
            var errors = messages.Where(message => message.type == CompilerMessageType.Error)
                .Select(message => new ScriptError(message.file ?? "", message.line, message.column, message.message)).ToArray();
            reported.AddRange(errors);
            outputChanged |= errors.Length == 0;
        }

        // The errors can outlive this domain, since a reload may happen while they stand.
        private void Finished(object context)
        {
            started = false;
            standing = null;
            SessionState.SetString(ErrorsKey, Json.Text(new JObject { ["errors"] = ScriptError.ToJson(reported) }));
        }

        private static ScriptError[] Recall() =>
            Json.ParseObject(SessionState.GetString(ErrorsKey, "{}"))["errors"] is JArray { Count: > 0 } errors
                ? ScriptError.FromJson(errors)
                : new[] { new ScriptError("", 0, 0, "error: the scripts do not compile; Unity's Console has the details") };
    }
}
