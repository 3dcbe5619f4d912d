using System;
using System.Linq;

namespace UnityRepl.Tests
{
    public sealed class FieldTests : IDisposable
    {
        private readonly TestEditor _editor = new();

        public void Dispose() => _editor.Dispose();

        [Test]
        public void AResetFreesAllButWhatACallbackMayUse()
        {
            _editor.Run("var plain = \"\"; var called = \"\"; var captured = \"\"; var indirect = \"\"; var x = \"\";");
            _editor.Run("int Length() => called.Length; int Inner() => indirect.Length; int Outer() => Inner(); "
                + "Length() + new[] { 1 }.Sum(x => x)");
            _editor.Run("GC.KeepAlive(new Func<int>[] { () => captured.Length, Outer });");
            _editor.RestartWorker();
            _editor.Reset();
            Assert.Equal(new[] { "called", "plain", "x" }, _editor.Unused.OrderBy(name => name).ToArray());
        }

        [Test]
        public void AReplacedFieldIsFreedWithItsLastUser()
        {
            _editor.Run("var big = new byte[1]; int Inner() => big.Length; int Outer() => Inner();");
            _editor.Run("var big = 1; int Inner() => 0;");
            Assert.Equal(0, _editor.Unused.Count);
            _editor.Run("int Outer() => 0;");
            Assert.Equal(new[] { "big" }, _editor.Unused.ToArray());
        }

        [Test]
        public void ARunningCallKeepsItsFieldEvenFromTheSameSnippet()
        {
            _editor.Run("var n = 1;");
            string first = _editor.LastUnit;
            _editor.Run("var n = 1;");
            Assert.Equal(first, _editor.LastUnit);
            _editor.Running.Add(first);
            _editor.Run("var n = 1;");
            Assert.True(first != _editor.LastUnit, "it needs a unit with another field");
            Assert.Equal(new[] { "n" }, _editor.Unused.ToArray());
        }

        [Test]
        public void AFieldThatOtherCodeUsesStaysShared()
        {
            _editor.Run("var n = 1; var m = 1; int Get() => n;");
            _editor.Running.Add(_editor.LastUnit);
            _editor.Run("Func<int> read = () => m;");
            Assert.Equal("5", _editor.Run("var n = 2; var m = 3; Get() + read()"));
        }
    }
}
