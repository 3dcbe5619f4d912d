using System;
using System.Collections;
using System.Diagnostics.CodeAnalysis;
using System.Linq;

namespace UnityRepl.Tests
{
    public static class Assert
    {
        /// <summary>Sequences are equal when their items are.</summary>
        public static void Equal<T>(T expected, T actual) =>
            True(Same(expected, actual), $"expected: {Show(expected)}\n but was: {Show(actual)}");

        public static void True([DoesNotReturnIf(false)] bool condition, string why)
        {
            if (!condition)
            {
                throw new AssertionException(why);
            }
        }

        public static void Contains(string part, string? text) =>
            True(text != null && text.Contains(part), $"expected to find: {Show(part)}\nin: {Show(text)}");

        public static T Throws<T>(Action action) where T : Exception
        {
            try
            {
                action();
            }
            catch (T expected) when (expected is not AssertionException)
            {
                return expected;
            }
            throw new AssertionException($"expected {typeof(T).Name}, but nothing was thrown");
        }

        private static bool Same(object? left, object? right) =>
            Items(left) is object?[] a && Items(right) is object?[] b
                ? a.Length == b.Length && a.Zip(b, Same).All(same => same)
                : Equals(left, right);

        private static string Show(object? value) => value switch
        {
            null => "null",
            string text => $"\"{text}\"",
            _ => Items(value) is object?[] items ? $"[{string.Join(", ", items.Select(Show))}]" : $"{value}",
        };

        /// <summary>A JSON token holds more than the items that it gives, so it does not count as a sequence.</summary>
        private static object?[]? Items(object? value) =>
            value is IEnumerable items and not string && value.GetType().Namespace != "Newtonsoft.Json.Linq"
                ? items.Cast<object?>().ToArray()
                : null;

        private sealed class AssertionException : Exception
        {
            public AssertionException(string message) : base(message)
            {
            }
        }
    }
}
