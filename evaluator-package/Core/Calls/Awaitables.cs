using System;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Threading;
using System.Threading.Tasks;

namespace UnityRepl.Calls
{
    /// <summary>Awaits whatever has a GetAwaiter method: Task, ValueTask, Unity's Awaitable, UniTask.</summary>
    internal static class Awaitables
    {
        private const BindingFlags PublicInstance = BindingFlags.Public | BindingFlags.Instance;

        /// <summary>A task for the value's result, or null when the value is not awaitable.</summary>
        public static Task<object?>? AsTask(object? value)
        {
            if (value is null or IConvertible) return null;
            if (value is Task<object?> same) return same;
            if (AwaiterOf(value) is not { } awaiter) return null;

            var completion = new TaskCompletionSource<object?>();
            if (awaiter.GetType().GetProperty("IsCompleted")?.GetValue(awaiter) is true) Collect(awaiter, completion);
            // A task's own awaiter would go through the host's context, which stands still while the game is paused.
            else if (value is Task task) task.ContinueWith(_ => Collect(awaiter, completion), CancellationToken.None,
                TaskContinuationOptions.ExecuteSynchronously, TaskScheduler.Default);
            else awaiter.OnCompleted(() => Collect(awaiter, completion));
            return completion.Task;
        }

        private static INotifyCompletion? AwaiterOf(object value)
        {
            // Task<T> hides Task's method, so the most derived one is looked for.
            for (var type = value.GetType(); type != null; type = type.BaseType)
            {
                var method = type.GetMethod(
                    "GetAwaiter", PublicInstance | BindingFlags.DeclaredOnly, null, Type.EmptyTypes, null);
                if (method != null) return method.Invoke(value, null) as INotifyCompletion;
            }
            return null;
        }

        private static void Collect(object awaiter, TaskCompletionSource<object?> completion)
        {
            try
            {
                var getResult = awaiter.GetType().GetMethod("GetResult", PublicInstance)
                    ?? throw new MissingMethodException(awaiter.GetType().FullName, "GetResult");
                var result = getResult.Invoke(awaiter, null);
                // The runtime implements a plain Task as a task of this placeholder.
                var isVoid = getResult.ReturnType == typeof(void) || getResult.ReturnType.Name == "VoidTaskResult";
                completion.SetResult(isVoid ? Work.NoValue : result);
            }
            catch (Exception error)
            {
                completion.SetException(error is TargetInvocationException { InnerException: { } inner } ? inner : error);
            }
        }
    }
}
