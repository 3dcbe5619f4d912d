using System;
using System.Linq;

namespace UnityRepl.Tests
{
    public sealed class SizeTests : IDisposable
    {
        private const string LongestMethod =
            "; typeof(P).Assembly.GetTypes().SelectMany(type => type.GetMethods((System.Reflection.BindingFlags)62))"
            + ".Max(method => method.GetMethodBody()?.GetILAsByteArray().Length)";

        private readonly TestEditor _editor = new();

        public void Dispose() => _editor.Dispose();

        [Test]
        public void ALongInitialiserKeepsItsOrderInShortMethods()
        {
            foreach ((string start, string item, string read) in new[]
            {
                ("var a = new[]", "new P(#)", "a"), ("P[] a =", "new(#)", "a"), ("List<P> a = new()", "new P(#)", "a"),
                ("var a = new Dictionary<int, P>", "{ #, new P(#) }", "a.Values"),
                ("var a = new Dictionary<int, P>", "[#] = new P(#)", "a.Values"),
            })
            {
                string length = _editor.Run($"record struct P(int N); {start} {{ {Repeat(item + ",", 1100)} }}{LongestMethod}");
                Assert.True(int.TryParse(length, out int bytes) && bytes < 8000, $"{start}: {length}");
                Assert.Equal("True", _editor.Run($"{read}.Select(p => p.N).SequenceEqual(Enumerable.Range(0, 1100))"));
            }
        }

        [Test]
        public void AnInitialiserThatNoLambdaCanHoldStaysWhole() => Assert.Equal("1100", _editor.Run(
            $"Span<int> span = new int[1]; var a = new[] {{ {Repeat("new Index(span[0]),", 1100)} }}; a.Length"));

        [Test]
        public void WhatStaysQuadraticIsRefused()
        {
            Assert.Contains("at most 2,000 awaits", _editor.Run(Repeat("await x;", 2001)));
            Assert.Contains("at most 4,000 yields", _editor.Run(Repeat("yield return #;", 4001)));
            Assert.Contains("at most 10,000 places", _editor.Run($"new Index[,] {{ {{ {Repeat("new(),", 10_001)} }} }}"));
        }

        private static string Repeat(string item, int count) =>
            string.Concat(Enumerable.Range(0, count).Select(index => item.Replace("#", $"{index}")));
    }
}
