using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnityRepl.Mail;

namespace UnityRepl.Tests
{
    public sealed class ArrivalsTests : IDisposable
    {
        private readonly TempFolder temp = new();
        private readonly Arrivals arrivals = new();
        private readonly List<string> paths = new();

        public void Dispose() => temp.Dispose();

        [Test]
        public void AClientsOwnClockOrdersItsRequestsAndFileTimeTheRest()
        {
            Write("a2", second: 1, pid: 1, sentUs: 200);
            Write("b1", second: 2, pid: 2, sentUs: 5);
            Write("a1", second: 3, pid: 1, sentUs: 100);
            Assert.Equal("a1 b1 a2", Take(listedBefore: paths));
        }

        [Test]
        public void ARequestThatOnlyTheLastListingHasWaitsUnlessALaterOneWasListedBefore()
        {
            Write("missed", second: 1, pid: 1, sentUs: 1);
            Write("seen", second: 2, pid: 1, sentUs: 2);
            Write("new", second: 3, pid: 1, sentUs: 3);
            Assert.Equal("missed seen", Take(listedBefore: new[] { paths[1] }));
            Assert.True(arrivals.AnyUnsettled, "nothing would look for the new request again");
            paths.RemoveRange(0, 2);
            Assert.Equal("new", Take(listedBefore: paths));
        }

        private void Write(string id, int second, int pid, int sentUs)
        {
            var path = Path.Combine(temp.Root, id + ".req");
            File.WriteAllText(path, $"#repl 1\n{{\"op\": \"tool\", \"sentUs\": {sentUs}, \"client\": {{\"pid\": {pid}}}}}");
            File.SetLastWriteTimeUtc(path, new DateTime(2020, 1, 1, 0, 0, second, DateTimeKind.Utc));
            paths.Add(path);
        }

        private string Take(ICollection<string> listedBefore) =>
            string.Join(" ", arrivals.Take(paths, listedBefore).Select(request => request.Id));
    }
}
