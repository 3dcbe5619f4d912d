using System;
using System.IO;
using System.Linq;

namespace UnityRepl.Tests
{
    public sealed class JournalTests : IDisposable
    {
        private const string Damaged = "session.jsonl is damaged";

        private readonly TestEditor _editor = new();

        public JournalTests()
        {
            _editor.Run("int One() => 1; var n = 5;");
            _editor.Run("int Two() => 2;");
        }

        public void Dispose() => _editor.Dispose();

        [Test]
        public void ATornLastLineIsNamedOnceAndCostsNothing()
        {
            File.AppendAllText(_editor.Journal, "\n{\"Commit\":[{\"Un");
            _editor.RestartWorker();
            Assert.Contains(Damaged, _editor.Said);
            Assert.Equal("8", _editor.Run("One() + Two() + n"));
            _editor.RestartWorker();
            Assert.Equal("", _editor.Said);
            Assert.Equal("5", _editor.Run("n"));
        }

        [Test]
        public void DamageToAnyLineIsNamed()
        {
            string[] lines = File.ReadAllLines(_editor.Journal).Where(line => line != "").ToArray();
            for (int damaged = 0; damaged < lines.Length; damaged++)
            {
                foreach (string damage
                    in new[] { lines[damaged][..^3], "\0\0\0", "{}", "[1]", "{\"Unit\":{}}", "{\"Commit\":[null]}" })
                {
                    File.WriteAllLines(_editor.Journal, lines.Select((line, index) => index == damaged ? damage : line));
                    _editor.Reload();
                    Assert.Contains(Damaged, _editor.Said);
                }
                Assert.True(_editor.Run("One()") == "1" || _editor.Run("Two()") == "2", "one line holds only one of them");
            }
        }

        [Test]
        public void AMissingUnitOrAnEmptyFileIsNamed()
        {
            File.WriteAllLines(_editor.Journal, File.ReadAllLines(_editor.Journal).Where(line => !line.Contains("int One")));
            _editor.RestartWorker();
            Assert.Contains(Damaged, _editor.Said);
            Assert.Equal("2", _editor.Run("Two()"));
            File.WriteAllText(_editor.Journal, "");
            _editor.Reload();
            Assert.Contains(Damaged, _editor.Said);
        }

        [Test]
        public void ASessionThatCannotBeSavedGoesOnAndCatchesUp()
        {
            string obstacle = Directory.CreateDirectory(_editor.Journal + ".tmp").FullName;
            _editor.Reload();
            Assert.Equal("3", _editor.Run("int Three() => One() + Two(); Three()"));
            Assert.Contains("The session cannot be saved", _editor.Said);
            Directory.Delete(obstacle);
            _editor.Run("1");
            Assert.Equal("", _editor.Said);
            _editor.Reload();
            Assert.Equal("3", _editor.Run("Three()"));
        }

        [Test]
        public void AWorkerThatWasKeptNamesAFileThatWasCutOrDeleted()
        {
            _editor.Reload(keepsWorker: true);
            Assert.Equal("", _editor.Said);
            _editor.Run("int One() => 11;");
            File.WriteAllLines(_editor.Journal, File.ReadAllLines(_editor.Journal).SkipLast(2));
            _editor.Reload(keepsWorker: true);
            Assert.Contains(Damaged, _editor.Said);
            File.Delete(_editor.Journal);
            _editor.Run("int Three() => 3;");
            _editor.Reload(keepsWorker: true);
            Assert.Contains(Damaged, _editor.Said);
            _editor.Reset();
            File.Delete(_editor.Journal);
            _editor.Reload(keepsWorker: true);
            Assert.Equal("", _editor.Said);
        }
    }
}
