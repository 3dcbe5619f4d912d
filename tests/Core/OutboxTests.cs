using System;
using System.IO;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;
using UnityRepl.Calls;
using UnityRepl.Mail;
using UnityRepl.Platform;

namespace UnityRepl.Tests
{
    public sealed class OutboxTests : IDisposable
    {
        private readonly TempFolder temp = new();
        private readonly IpcFolder folder;

        public OutboxTests()
        {
            folder = new IpcFolder(temp.Root);
            folder.CreateMailFolders();
            File.WriteAllText(folder.InRequests("id", ".run"), "");
            File.WriteAllText(folder.InResponses("id", ".events"), "");
        }

        private string AnswerPath => folder.InResponses("id", ".res");

        public void Dispose() => temp.Dispose();

        [Test]
        public void AnAnswerIsWrittenOnceTheObstacleHasGone()
        {
            Directory.CreateDirectory(AnswerPath);
            var outbox = Send(Answer.Ok("42"), TimeSpan.FromHours(1));
            outbox.Retry();
            Assert.Equal(new[] { "Requests/id.run", "Responses/id.events" }, temp.Files());

            Directory.Delete(AnswerPath);
            outbox.Flush();
            Assert.Equal("42", (string?)Written()["text"]);
            Assert.Equal(new[] { "Responses/id.res" }, temp.Files());
        }

        [Test]
        public void AnAnswerThatStaysUnwritableGivesWayToASmallError()
        {
            Send(Answer.Ok(data: new Unwritable()), TimeSpan.Zero).Flush();
            var written = Written();
            Assert.Equal("answer_not_written", (string?)written["error"]?["code"]);
            Assert.Equal("the call succeeded, but its answer could not be written: No space left on device",
                (string?)written["error"]?["message"]);
            Assert.Equal(true, (bool?)written["ran"]);
            Assert.Equal(new[] { "Responses/id.res" }, temp.Files());
        }

        [Test]
        public void WhenNothingCanBeWrittenTheRequestsNameSaysThatItRan()
        {
            Directory.CreateDirectory(AnswerPath);
            Send(Answer.Ok("42"), TimeSpan.Zero).Flush();
            Assert.Equal(new[] { "Requests/id.lost" }, temp.Files());
        }

        [Test]
        public void WhenNothingCanBeWrittenTheRequestsNameSaysThatItDidNotRun()
        {
            Directory.CreateDirectory(AnswerPath);
            Send(Answer.Cancelled, TimeSpan.Zero, ran: false).Flush();
            Assert.Equal(new[] { "Requests/id.unrun" }, temp.Files());
        }

        [Test]
        public void AWriteThatFailsHalfWayLeavesTheOldFileAndNoOther()
        {
            Files.Publish(folder.Status, "old");
            var before = temp.Files();
            Assert.Throws<IOException>(() => Files.Publish(folder.Status, writer =>
            {
                writer.Write(new string('x', 100_000));
                throw new IOException("No space left on device");
            }));
            Assert.Equal(before, temp.Files());
            Assert.Equal("old", File.ReadAllText(folder.Status));
        }

        [Test]
        public void NoEventFollowsOneThatCouldNotBeWritten()
        {
            var (host, log, events) = (new FakeHost(), new CallLog(), folder.InResponses("other", ".events"));
            var channel = new FileChannel(new Request("other", DateTime.UtcNow) { WantsEvents = true },
                folder, host.Settings, new Outbox(folder, host, TimeSpan.Zero));
            Directory.CreateDirectory(events);
            log.Write("missed\n");
            channel.PublishEvents(log);
            Directory.Delete(events);
            log.Write("later\n");
            channel.PublishEvents(log);
            Assert.True(!File.Exists(events), "the client would take the later event for the first log");
        }

        private Outbox Send(Answer answer, TimeSpan patience, bool ran = true)
        {
            var outbox = new Outbox(folder, new FakeHost(), patience);
            var request = new Request("id", DateTime.UtcNow) { IsTyped = true, WantsEvents = true };
            outbox.Send(new AnswerFile(request, answer, ran, new JArray(), TimeSpan.Zero, epoch: 1));
            return outbox;
        }

        private JObject Written() => Json.ParseObject(File.ReadAllLines(AnswerPath)[1]);

        private sealed class Unwritable : JValue
        {
            public Unwritable() : base(0) { }

            public override void WriteTo(JsonWriter writer, params JsonConverter[] converters) =>
                throw new IOException("No space left on device");
        }
    }
}
