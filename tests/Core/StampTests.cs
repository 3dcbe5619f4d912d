using UnityRepl.Logs;

namespace UnityRepl.Tests
{
    public sealed class StampTests
    {
        [Test]
        public void AMessageThatTheConsoleShortenedKeepsItsKey() =>
            Assert.Equal(Stamp.KeyOf(LogKind.Log, "first\nsecond"), Stamp.KeyOf(LogKind.Log, "first"));

        [Test]
        public void TheSameTextAtAnotherLevelHasAnotherKey() =>
            Assert.True(Stamp.KeyOf(LogKind.Log, "text") != Stamp.KeyOf(LogKind.Error, "text"), "the keys are equal");
    }
}
