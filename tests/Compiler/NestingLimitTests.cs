using UnityRepl.Compiler;

namespace UnityRepl.Tests
{
    public sealed class NestingLimitTests
    {
        [Test]
        public void RefusesBracketsThatWouldOverflowTheLexer()
        {
            string brackets = new('(', 30_000);
            Assert.Equal(20_002, NestingLimit.InCharacters("$\"{" + brackets));
        }

        [Test]
        public void LeavesBracketsOutsideInterpolatedStringsToTheParser() =>
            Assert.Equal(null, NestingLimit.InCharacters(new string('(', 30_000)));
    }
}
