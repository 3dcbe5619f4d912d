using System;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;
using UnityRepl.Calls;
using UnityRepl.Compilation;

namespace UnityRepl.Tests
{
    public sealed class SessionListTests : IDisposable
    {
        private static readonly string[] AwkwardNames =
        {
            "agent", "Agent", "Default", ".", "..", "../../up", "/etc", "C:\\x", "a:b", "CON", "nul.txt", "end.", "end ", " ",
            "*?\"<>|", "\u00e9", "e\u0301", "\ufeffmark", "2020-01-01T00:00:00Z",
            string.Concat(Enumerable.Repeat("\U0001F600", 64)),
        };

        private readonly TempFolder temp = new();
        private readonly FakeHost host = new();
        private readonly SessionList sessions;

        public SessionListTests()
        {
            host.Settings.StateFolder = temp.Root;
            sessions = Open();
        }

        public void Dispose() => temp.Dispose();

        [Test]
        public void TheDefaultSessionKeepsItsJournalInTheEditorsOwnFolder()
        {
            Assert.Equal(host.Settings.SessionFolder, sessions.FindOrCreate(null).Folder);
            Assert.Equal(sessions.Find(null), sessions.FindOrCreate("default"));
        }

        [Test]
        public void AnyNameGetsAPlainFolderOfItsOwn()
        {
            var folders = AwkwardNames.Select(name => sessions.FindOrCreate(name).Folder).ToArray();
            Assert.Equal(AwkwardNames.Length, folders.Distinct(StringComparer.OrdinalIgnoreCase).Count());
            foreach (var folder in folders)
            {
                Assert.Equal(host.Settings.SessionFolder, Path.GetDirectoryName(folder));
                Assert.True(Regex.IsMatch(Path.GetFileName(folder), "^[A-Za-z0-9-]{1,32}$"), $"{folder} is not plain");
            }
        }

        [Test]
        public void TheNextDomainFindsEveryName()
        {
            foreach (var name in AwkwardNames) sessions.FindOrCreate(name);
            Assert.Equal(AwkwardNames.OrderBy(name => name, StringComparer.Ordinal).Prepend("default"),
                Open().All.Select(session => session.Name));
        }

        [Test]
        public void ABadNameIsRefusedAndLeavesNothing()
        {
            foreach (var name in new[] { "", "a\nb", "a\0", "\u001b[2J", "\u009b", new string('x', 65) })
                Assert.Equal("bad_request", Assert.Throws<AnswerException>(() => sessions.FindOrCreate(name)).Answer.Code);
            Assert.Equal(0, temp.Files().Length);
        }

        [Test]
        public void RemovingASessionMakesRoomForAnother()
        {
            for (var number = 1; number <= 32; number++) sessions.FindOrCreate($"s{number}");
            Assert.Equal("too_many_sessions", Assert.Throws<AnswerException>(() => Open().FindOrCreate("more")).Answer.Code);
            sessions.Remove(sessions.FindOrCreate("s7"));
            sessions.FindOrCreate("more");
            Assert.Equal(null, Open().Find("s7"));
        }

        [Test]
        public void LookingForASessionDoesNotCreateIt()
        {
            Assert.Equal(null, sessions.Find("agent"));
            Assert.Equal(1, sessions.All.Count);
        }

        [Test]
        public void ADamagedNameCostsNoOtherSessionAndNotItsOwnJournal()
        {
            var folder = sessions.FindOrCreate("damaged").Folder;
            sessions.FindOrCreate("whole");
            File.WriteAllText(Directory.GetFiles(folder).Single(), "\"dam");
            Assert.Equal(new[] { "default", "whole" }, Open().All.Select(session => session.Name));
            Assert.Equal(folder, Open().FindOrCreate("damaged").Folder);
        }

        private SessionList Open() =>
            new(host, new WorkerConnection(host, new Health(host), () => throw new FileNotFoundException("no compiler")));
    }
}
