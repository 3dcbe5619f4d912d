using System;
using System.Collections;
using System.Runtime.CompilerServices;
using System.Runtime.ExceptionServices;
using System.Threading;
using SimulatedEditor;

namespace UnityEngine
{
    [AsyncMethodBuilder(typeof(AwaitableAsyncMethodBuilder))]
    public partial class Awaitable : IEnumerator
    {
        private readonly object gate = new object();
        private bool done;
        private bool consumed;
        private Exception failure;
        private Action continuation;

        internal Awaitable()
        {
        }

        // Unity returns a consumed Awaitable to a pool, so it is good for one use.
        public bool IsCompleted =>
            consumed ? throw new InvalidOperationException("Awaitable is in detached state") : done;

        object IEnumerator.Current => null;

        internal static SynchronizationContext MainContext { get; set; }

        public static Awaitable NextFrameAsync(CancellationToken cancellationToken = default)
        {
            int frame = Time.frameCount;
            return After(Waits.Update, () => PlayState.Current.frameCount > frame, cancellationToken);
        }

        public static Awaitable WaitForSecondsAsync(float seconds, CancellationToken cancellationToken = default)
        {
            double end = Time.timeAsDouble + seconds;
            return After(Waits.Update, () => PlayState.Current.time >= end, cancellationToken);
        }

        public static Awaitable FixedUpdateAsync(CancellationToken cancellationToken = default) =>
            After(Waits.FixedUpdate, null, cancellationToken);

        public static Awaitable EndOfFrameAsync(CancellationToken cancellationToken = default) =>
            After(Waits.EndOfFrame, null, cancellationToken);

        public static Awaitable FromAsyncOperation(AsyncOperation op, CancellationToken cancellationToken = default) =>
            After(Waits.Tick, () => op.isDone, cancellationToken);

        public static MainThreadAwaitable MainThreadAsync() => default;

        public static BackgroundThreadAwaitable BackgroundThreadAsync() => default;

        public Awaiter GetAwaiter() => new Awaiter(this);

        public void Cancel() => Complete(new OperationCanceledException());

        bool IEnumerator.MoveNext()
        {
            if (!IsCompleted)
            {
                return true;
            }

            Consume();
            return false;
        }

        void IEnumerator.Reset()
        {
        }

        internal bool Complete(Exception error)
        {
            lock (gate)
            {
                if (done)
                {
                    return false;
                }

                failure = error;
                done = true;
            }

            continuation?.Invoke();
            return true;
        }

        private static Awaitable After(
            Waits point, Func<bool> ready, CancellationToken token, [CallerMemberName] string member = "")
        {
            MainThread.Require(member);
            token.ThrowIfCancellationRequested();
            var awaitable = new Awaitable();
            point.Add(ready, () => awaitable.Complete(null));
            token.Register(awaitable.Cancel);
            return awaitable;
        }

        private void Consume()
        {
            consumed = IsCompleted;
            if (failure != null)
            {
                ExceptionDispatchInfo.Capture(failure).Throw();
            }
        }

        private void ContinueWith(Action next)
        {
            lock (gate)
            {
                if (!IsCompleted)
                {
                    continuation = next;
                    return;
                }
            }

            next();
        }

        public struct Awaiter : INotifyCompletion
        {
            private readonly Awaitable awaited;

            internal Awaiter(Awaitable awaited) => this.awaited = awaited;

            public bool IsCompleted => awaited.IsCompleted;

            public void OnCompleted(Action continuation) => awaited.ContinueWith(continuation);

            public void GetResult() => awaited.Consume();
        }
    }

    [AsyncMethodBuilder(typeof(Awaitable.AwaitableAsyncMethodBuilder<>))]
    public class Awaitable<T>
    {
        internal readonly Awaitable inner = new Awaitable();
        private T result;

        internal Awaitable()
        {
        }

        public void Cancel() => inner.Cancel();

        public Awaiter GetAwaiter() => new Awaiter(this);

        internal bool Complete(T value)
        {
            result = value;
            return inner.Complete(null);
        }

        public struct Awaiter : INotifyCompletion
        {
            private readonly Awaitable<T> awaited;

            public Awaiter(Awaitable<T> coroutine) => awaited = coroutine;

            public bool IsCompleted => awaited.inner.IsCompleted;

            public void OnCompleted(Action continuation) => awaited.inner.GetAwaiter().OnCompleted(continuation);

            public T GetResult()
            {
                awaited.inner.GetAwaiter().GetResult();
                return awaited.result;
            }
        }
    }

    public struct MainThreadAwaitable : INotifyCompletion
    {
        public bool IsCompleted => MainThread.IsCurrent;

        public MainThreadAwaitable GetAwaiter() => this;

        public void GetResult()
        {
        }

        public void OnCompleted(Action continuation) => Awaitable.MainContext.Post(_ => continuation(), null);
    }

    public struct BackgroundThreadAwaitable : INotifyCompletion
    {
        public bool IsCompleted => !MainThread.IsCurrent;

        public BackgroundThreadAwaitable GetAwaiter() => this;

        public void GetResult()
        {
        }

        public void OnCompleted(Action continuation) => ThreadPool.QueueUserWorkItem(_ => continuation());
    }
}
