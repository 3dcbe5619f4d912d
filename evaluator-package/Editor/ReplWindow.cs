using UnityEditor;
using UnityEngine;
using UnityRepl.Serving;

namespace UnityRepl.Editor
{
    /// <summary>Shows the person at the Editor what is being asked of it, and lets them pause that.</summary>
    internal sealed class ReplWindow : EditorWindow
    {
        private const string PausedKey = "UnityRepl.Paused";

        private Vector2 scroll;

        public static Server? Server { get; set; }

        public static bool IsPaused => SessionState.GetBool(PausedKey, false);

        [MenuItem("Window/Unity REPL")]
        private static void Open() => GetWindow<ReplWindow>("Unity REPL");

        private void OnInspectorUpdate() => Repaint();

        // Each list is one label, since IMGUI needs the same controls in every pass and the lists change meanwhile.
        private void OnGUI()
        {
            if (Server == null) return;
            var plain = new GUIStyle(EditorStyles.wordWrappedLabel) { richText = false };
            var isPaused = GUILayout.Toggle(IsPaused, "Pause evaluation");
            if (isPaused != IsPaused)
            {
                SessionState.SetBool(PausedKey, isPaused);
                Server.SetPaused(isPaused);
            }
            GUILayout.Label(Overview.Status(Server), plain);
            GUILayout.Label("Requests", EditorStyles.boldLabel);
            scroll = GUILayout.BeginScrollView(scroll);
            GUILayout.Label(Overview.Requests(Server.Calls), plain);
            GUILayout.EndScrollView();
        }
    }
}
