using System;

namespace UnityRepl.Tests
{
    public sealed class ReloadTests : IDisposable
    {
        private readonly TestEditor _editor = new();

        public void Dispose() => _editor.Dispose();

        [Test]
        public void DropsWhatUsedAVariableWithALibrarysName()
        {
            _editor.Run("var Math = new { PI = 3.0 }; double Pi() => Math.PI; class C { public double Pi => Math.PI; }");
            _editor.Reload();
            Assert.Contains("The method 'Pi' no longer compiles", _editor.Said);
            Assert.Contains("The type 'C' no longer compiles", _editor.Said);
            Assert.Contains("it would mean 'System.Math' instead", _editor.Run("Pi()"));
        }

        [Test]
        public void KeepsWhatOnlySharesAVariablesName()
        {
            _editor.Run("var x = 1; var Math = 2; class B { protected static int x = 3; }");
            _editor.Run("int Twice(int x) => x * 2; class C : B { public int Math; public int Sum => x + Math; } "
                + "C Make() => new C { Math = 1 };");
            _editor.Reload();
            Assert.Equal("", _editor.Said);
            Assert.Equal("8", _editor.Run("Twice(Make().Sum)"));
        }

        [Test]
        public void KeepsADefinitionFromMembersThatCameLater()
        {
            _editor.Run("string F(long n) => \"long\"; string Call() => F(1) + Math.Abs(-1);");
            _editor.Run("string F(int n) => \"int\"; string Math => \"text\";");
            for (int reloads = 0; reloads < 2; reloads++)
            {
                _editor.Reload();
                Assert.Equal("long1 int", _editor.Run("Call() + \" \" + F(1)"));
            }
        }

        [Test]
        public void GivesADefinitionTheLatestOfWhatItUsed()
        {
            _editor.Run("int N() => 1; class T { public const int V = 1; } int Sum() => N() + T.V;");
            _editor.Run("int N() => 20; class T { public const int V = 300; }");
            _editor.Reload();
            Assert.Contains("the method 'Sum' uses the latest 'N'", _editor.Said);
            Assert.Contains("the method 'Sum' uses the latest 'T'", _editor.Said);
            Assert.Equal("320", _editor.Run("Sum()"));
            _editor.Reload();
            Assert.Equal("", _editor.Said);
        }

        [Test]
        public void DropsWhatALaterTypeOrExtensionWouldTakeOver()
        {
            _editor.Run("int Abs() => Math.Abs(-1); int Sum() => new[] { 1 }.Sum(); "
                + "int Max() => new[] { 1 }.Max(); int Min() => new[] { 1 }.Min();");
            _editor.Run("static class Math { public static int Abs(int n) => 0; } static int Max(this int[] all) => 0;");
            _editor.Run(
                "static class E { public static int Sum(this int[] all) => 0; public static int Min(this string text) => 0; }");
            _editor.Reload();
            foreach (string dropped in new[] { "Abs()", "Sum()" })
            {
                Assert.Contains("which was defined later", _editor.Run(dropped));
            }
            Assert.Equal("1", _editor.Run("Min()"));
        }

        [Test]
        public void DropsTheUsersOfADroppedOverloadOrType()
        {
            _editor.Run("var n = 1; int F(int x) => n; int F(object x) => -1; class Random { public int Next() => n; }");
            _editor.Run("int OfInt() => F(1); int OfObject() => F(new object()); int Roll() => new Random().Next();");
            _editor.Reload();
            Assert.Contains("no longer compiles", _editor.Run("OfInt()"));
            Assert.Contains("no longer compiles", _editor.Run("Roll()"));
            Assert.Equal("-1", _editor.Run("OfObject()"));
            Assert.Equal("", _editor.Said);
            Assert.Equal("-1", _editor.Run("F(1)"));
            Assert.Contains("The method 'F' no longer compiles", _editor.Said);
        }

        [Test]
        public void WarnsEachTimeThatALostNameMeansSomethingElse()
        {
            _editor.Run("var Math = new { PI = 3.0 };");
            _editor.Reload();
            for (int calls = 0; calls < 2; calls++)
            {
                Assert.Equal("3", _editor.Run("(int)Math.PI"));
                Assert.Contains("lost in the reload. Declare it again. Here 'Math' means 'System.Math' instead", _editor.Said);
            }
        }

        [Test]
        public void RestoresOverloadsExtensionsAndAnonymousObjects()
        {
            _editor.Run("static string D(this object x) => \"object\"; "
                + "static class A { public static string D(this int x) => \"int\"; }");
            _editor.Run(
                "bool Equals(int a, int b) => true; bool Equals(long a, long b) => false; object Make() => new { A = 1 };");
            _editor.Run("string All() => 1.D() + \"\".D() + Equals(1, 2) + Make().Equals(new { A = 1 });");
            _editor.Reload();
            Assert.Equal("", _editor.Said);
            Assert.Equal("intobjectTrueTrue True", _editor.Run("All() + \" \" + Make().Equals(new { A = 1 })"));
        }

        [Test]
        public void DoesNotBringBackAMethodThatEnded()
        {
            _editor.Run("string Read() => \"old\";");
            _editor.Run("using var r = new System.IO.StringReader(\"new\"); string Read() => r.ReadToEnd();");
            _editor.Reload();
            Assert.Contains("ended with the call", _editor.Run("Read()"));
        }

        [Test]
        public void DropsWhatWouldCallAnotherExtensionWithoutNamingIt()
        {
            _editor.Run(@"var n = 1;
                static class Far { public static void Add(this List<int> a, object x) { }
                    public static void Deconstruct(this object x, out int a, out int b) => a = b = 0; }
                static class Near { public static int[] Select(this int[] a, Func<int, int> f) => new[] { n };
                    public static void Add(this List<int> a, string x) => a.Add(n);
                    public static void Deconstruct(this string x, out int a, out int b) => a = b = n; }");
            _editor.Run(@"int Query() => (from x in new[] { 5 } select x + 1).First();
                int Filled() => new List<int> { ""a"" }.Count;
                int Split() { var (a, b) = ""a""; return a; }
                bool Matched() => ""a"" is (1, 1);
                int Filtered() => (from x in new[] { 5 } where x > 0 select x).First();
                int Kept() => new List<int> { 7 }[0];");
            _editor.Run("static class Late { public static int[] Where(this int[] a, Func<int, bool> f) => a; }");
            _editor.Reload();
            foreach (string dropped in new[] { "Query()", "Filled()", "Split()", "Matched()" })
            {
                Assert.Contains("meant is gone", _editor.Run(dropped));
            }
            Assert.Contains("which was defined later", _editor.Run("Filtered()"));
            Assert.Equal("7", _editor.Run("Kept()"));
        }
    }
}
