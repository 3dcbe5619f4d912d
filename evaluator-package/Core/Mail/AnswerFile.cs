using System;
using System.IO;
using Newtonsoft.Json.Linq;
using UnityRepl.Calls;
using UnityRepl.Platform;

namespace UnityRepl.Mail
{
    /// <summary>Writes an answer in the dialect of its request.</summary>
    internal static class AnswerFile
    {
        private const int MaxResultBytes = 64 << 20;

        private static readonly Answer TooLarge = Answer.Error("result_too_large",
            "the result is over the limit of 64 MiB", "Return less, or write it to a file from the snippet.");

        public static void Publish(IpcFolder folder, Call call, Answer answer, bool ran, int epoch)
        {
            var id = call.Request.Id;
            var data = answer.Data == null || !call.Request.IsTyped || IsTooLarge(answer.Text) ? null : Json.Text(answer.Data);
            if (IsTooLarge(answer.Text) || IsTooLarge(data)) (answer, data) = (TooLarge, null);
            if (!Directory.Exists(folder.Responses)) folder.CreateMailFolders();
            Files.Publish(folder.InResponses(id, ".res"), file =>
            {
                if (!call.Request.IsTyped)
                {
                    file.Write(ClassicText(answer));
                    return;
                }
                file.Write($"{RequestFile.TypedMark}{RequestFile.Version}\n");
                Json.Write(Typed(call, answer, data, ran, epoch), file);
            });
            Files.TryDelete(folder.InRequests(id, ".run"));
            if (call.Request.WantsEvents) Files.TryDelete(folder.InResponses(id, ".events"));
        }

        private static bool IsTooLarge(string? text) =>
            text?.Length > MaxResultBytes / 3 && (text.Length > MaxResultBytes || Files.Utf8.GetByteCount(text) > MaxResultBytes);

        private static JObject Typed(Call call, Answer answer, string? data, bool ran, int epoch)
        {
            var body = new JObject { ["status"] = StatusName(answer.Outcome), ["ran"] = ran };
            if (answer.Text != null) body["text"] = answer.Text;
            if (data != null) body["data"] = new JRaw(data);
            if (answer.Outcome != Outcome.Ok)
            {
                var error = new JObject { ["code"] = answer.Code, ["message"] = answer.Message };
                if (answer.Hint != null) error["hint"] = answer.Hint;
                if (answer.IsUndone) error["undone"] = true;
                body["error"] = error;
            }
            body["logs"] = call.Log.ToJson();
            body["durationMs"] = Math.Round(call.Elapsed.TotalMilliseconds, 2);
            body["epoch"] = epoch;
            return body;
        }

        private static string StatusName(Outcome outcome) => outcome switch
        {
            Outcome.Ok => "ok",
            Outcome.CompileError => "compile_error",
            Outcome.RuntimeError => "runtime_error",
            _ => outcome.ToString().ToLowerInvariant(),
        };

        private static string ClassicText(Answer answer)
        {
            var details = answer.Hint == null ? answer.Message : $"{answer.Message}\n{answer.Hint}";
            return answer.Outcome switch
            {
                Outcome.Ok => answer.Text ?? "(ok)",
                Outcome.CompileError => "COMPILE ERROR: " + details,
                Outcome.Incomplete => "INCOMPLETE: " + details,
                Outcome.RuntimeError => "RUNTIME ERROR: " + details,
                Outcome.Cancelled => "CANCELLED",
                Outcome.Timeout => "TIMEOUT",
                Outcome.Reload => "RELOAD",
                Outcome.Busy => "BUSY: queue full",
                _ => "ERROR: " + details,
            };
        }
    }
}
