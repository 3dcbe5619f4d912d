using System;

namespace UnityRepl.Tests
{
    public sealed class ProjectTypeTests : IDisposable
    {
        private const string Prototype = "static class Loot { public static int Roll() => 1; }";
        private const string Script = "public static class Loot { public static int Roll() => 2; }";
        private const string Hides = "hides the project's 'Loot'";

        private readonly TestEditor _editor = new();

        public void Dispose() => _editor.Dispose();

        [Test]
        public void ATypeThatIsAddedLaterWins()
        {
            _editor.Run(Prototype + "int Twice() => Loot.Roll() * 2;");
            _editor.CompileScripts(Script);
            Assert.Contains("The project's type 'Loot' is newer", _editor.Said);
            Assert.Equal("2 4", _editor.Run("Loot.Roll() + \" \" + Twice()"));
            Assert.Equal("", _editor.Said);
        }

        [Test]
        public void OnlyAChangeToItsOwnSourceMakesItWin()
        {
            _editor.CompileScripts(Script);
            _editor.Run(Prototype);
            _editor.CompileScripts("public class Another { public void F() { } }", Script);
            Assert.Equal("1", _editor.Run("Loot.Roll()"));
            _editor.CompileScripts(Script.Replace("2", "3"));
            Assert.Equal("3", _editor.Run("Loot.Roll()"));
        }

        [Test]
        public void AnEnumAndAnInternalTypeWinToo()
        {
            _editor.CompileScripts("public enum Tier { Low = 1 }");
            _editor.Run("enum Tier { Low = 7 } " + Prototype);
            _editor.CompileScripts("public enum Tier { Low = 2 }", "class Loot { }");
            Assert.Equal("2 Game", _editor.Run("(int)Tier.Low + \" \" + typeof(Loot).Assembly.GetName().Name"));
        }

        [Test]
        public void ANamesakeCountsOnlyWhereTheNameWouldFindIt()
        {
            _editor.Run(Prototype);
            _editor.CompileScripts($"namespace Game {{ {Script} }}");
            Assert.Equal("1", _editor.Run("Loot.Roll()"));
            Assert.Equal("", _editor.Said);
            Assert.Equal("1", _editor.Run("using Game; Loot.Roll()"));
            Assert.Contains("hides the project's 'Game.Loot'", _editor.Said);
            _editor.CompileScripts($"namespace Game {{ {Script.Replace("2", "3")} }}");
            Assert.Equal("3", _editor.Run("Loot.Roll()"));
        }

        [Test]
        public void EachCallThatUsesAHidingTypeIsWarned()
        {
            _editor.CompileScripts("public class Loot { }");
            _editor.Run("class Loot { public int N = 1; } int Count() => new Loot().N; int Outer() => Count();");
            _editor.Run("var loot = new Loot(); var n = Count();");
            foreach (string use in new[] { "new Loot().N", "new Loot().N", "Outer()", "loot.N" })
            {
                Assert.Equal("1", _editor.Run(use));
                Assert.Contains(Hides, _editor.Said);
            }
            Assert.Equal("1", _editor.Run("new { Loot = n }.Loot"));
            Assert.Equal("", _editor.Said);
            _editor.Reload();
            _editor.Run("Outer()");
            Assert.Contains(Hides, _editor.Said);
        }

        [Test]
        public void AnAliasOrAUsingStaticIsWarnedToo()
        {
            _editor.CompileScripts(Script);
            _editor.Run(Prototype);
            _editor.Run("using L = Loot; using static Loot;");
            foreach (string use in new[] { "L.Roll()", "Roll()" })
            {
                Assert.Equal("1", _editor.Run(use));
                Assert.Contains(Hides, _editor.Said);
            }
            Assert.Equal("2", _editor.Run("1 + 1"));
            Assert.Equal("", _editor.Said);
        }

        [Test]
        public void AnExtensionThatHidesTheProjectsIsWarnedOf()
        {
            _editor.Run("static class Draft { public static int Worth(this int n) => 1; }");
            _editor.CompileScripts("public static class Prices { public static int Worth(this int n) => 2; }");
            Assert.Equal("1", _editor.Run("0.Worth()"));
            Assert.Contains("hides the project's 'Prices.Worth'", _editor.Said);
        }

        [Test]
        public void ADefinitionIsDroppedIfTheProjectTakesOrGivesUpOneOfItsNames()
        {
            const string Rivals = "public class Guid { } public static class E { public static int Count(this int[] a) => -5; }";
            const string Users = "string Name() => typeof(Guid).FullName; int Size() => new[] { 1 }.Count();";
            _editor.CompileScripts(Script);
            _editor.Run(Users + "string Kept() => typeof(System.Guid).Name + Loot.Roll() + \"ab\".Count();");
            foreach (string[] scripts in new[] { new[] { Script, Rivals }, new[] { Script } })
            {
                _editor.CompileScripts(scripts);
                Assert.Contains("The project has changed", _editor.Run("Name()"));
                Assert.Contains("The project has changed", _editor.Run("Size()"));
                Assert.Equal("Guid22", _editor.Run("Kept()"));
                _editor.Run(Users);
            }
        }
    }
}
