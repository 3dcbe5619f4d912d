using System;
using System.IO;
using System.Linq;
using Newtonsoft.Json.Linq;
using UnityEngine;
using UnityRepl.Editor.Operations;
using UnityRepl.Platform;
using UnityRepl.Tools;

namespace UnityRepl.Editor.Tools
{
    internal enum ScreenshotAction { Game, Scene, Camera, Object }

    /// <summary>The tool for pictures, and its parameters.</summary>
    internal sealed class Screenshot
    {
        private const int MostKept = 100;

        [ReplParameter("What to capture: the Game view, the Scene view, a camera, or one object alone. The default is " +
            "game, or object when there is a target.")]
        public ScreenshotAction? Action { get; set; }

        [ReplParameter("camera, object: a game object's name, path or id. An object may also be a prefab's path.")]
        public string? Target { get; set; }

        [ReplParameter("object: the side to see. The default is iso. composite is front, right, top and iso, as 2x2.")]
        public ViewAngle? Angle { get; set; }

        [ReplParameter("The size, such as 1280x720. The default is the view's. It is scaled down to at most 3840.")]
        public PixelSize? Resolution { get; set; }

        [ReplParameter("A new .png file in the project. The default is one in Temp.")]
        public string? Path { get; set; }

        [ReplTool("screenshot", "Takes a PNG of the Game view, the Scene view, a camera or one object.",
            Groups = new[] { "editor" })]
        public static Prepared Call(Screenshot given, ReplToolContext context)
        {
            ActionUsage.DropBlanks(given);
            context.IsAllOrNothing = true;
            given.Action ??= string.IsNullOrEmpty(given.Target) ? ScreenshotAction.Game : ScreenshotAction.Object;
            ActionUsage.Check(given, given.Action.Value, given.Action >= ScreenshotAction.Camera ? "target" : "",
                given.Action == ScreenshotAction.Object ? "angle resolution path" : "resolution path");
            return given.Take;
        }

        private JObject Take()
        {
            Screenshots.RequireDevice();
            var name = $"{DateTime.UtcNow.Ticks}-{Guid.NewGuid().ToString("N").Substring(0, 6)}.png";
            var file = new FileInfo(OutputFiles.New(Path ?? "Temp/UnityReplScreenshots/" + name, ".png"));
            var size = Resolution == null ? ((int, int)?)null : (Resolution.Width, Resolution.Height);
            var hasOverlay = true;
            var picture = Action switch
            {
                ScreenshotAction.Game => Screenshots.OfGame(size, out hasOverlay),
                ScreenshotAction.Scene => Screenshots.OfScene(size),
                ScreenshotAction.Camera => Screenshots.OfCameras(new[] { Find<Camera>() }, size),
                _ => Portrait.Of(Find<GameObject>(), Angle ?? ViewAngle.Iso, size),
            };
            file.Directory.Create();
            File.WriteAllBytes(file.FullName, picture.ToPng());
            if (Path == null)
            {
                foreach (var old in file.Directory.GetFiles("*.png").OrderByDescending(shot => shot.Name).Skip(MostKept))
                    Files.TryDelete(old.FullName);
            }
            var report = (JObject)Results.ToJson(new ReplImage(file.FullName, picture.Width, picture.Height));
            if (!hasOverlay) report["note"] = "Overlay UI is left out. It needs a visible Game view, and no 'resolution'.";
            return report;
        }

        private T Find<T>() where T : UnityEngine.Object =>
            (T)ObjectReferences.Resolve(Target!, new[] { typeof(T) }, "target", null)!;
    }
}
