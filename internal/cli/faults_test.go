package cli

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unityrepl/internal/fakeeditor"
)

const heldBy = "main thread is held by a callback of spin.cs, line 3 (delayCall += Spin;)"

func stuckEditor(t *testing.T) *fakeeditor.Editor {
	t.Helper()
	editor := fakeeditor.Typed(t)
	editor.Publish(fakeeditor.Fields{
		"tickAgeMs": 9000, "stuck": fakeeditor.Fields{"snippet": "delayCall += Spin;", "file": "spin.cs", "line": 3},
	})
	return editor
}

func failedEditor(t *testing.T) *fakeeditor.Editor {
	t.Helper()
	editor := fakeeditor.Typed(t)
	editor.Publish(fakeeditor.Fields{"state": "failed", "failure": "the dispatcher has died"})
	return editor
}

func TestStatusAndDoctorNameAFault(t *testing.T) {
	for problem, editor := range map[string]*fakeeditor.Editor{
		heldBy: stuckEditor(t), "the evaluator has failed: the dispatcher has died": failedEditor(t),
	} {
		assert.Regexp(t, `Problem: .*\Q`+problem+`\E\n`, (<-console{}.start(editor, "status")).stdout)
		assert.Regexp(t, `"stuck":{"snippet"|"failure":"the`, (<-console{}.start(editor, "status", "--json")).stdout)
		got := <-console{}.start(editor, "doctor")
		assert.Equal(t, 1, got.code)
		assert.Regexp(t, `failed +health .*\Q`+problem+`\E\n +Fix: (?s).*skipped +self-test`, got.stdout)
		assert.Empty(t, editor.Files("*"))
	}
}

func TestACallBehindACallbackBlamesItAndNoDialog(t *testing.T) {
	got := <-console{}.start(stuckEditor(t), "--timeout", "1", "-e", "1")
	assert.Equal(t, 4, got.code)
	assert.Regexp(t, `^The Editor's \Q`+heldBy+`\E; .repl cancel --all. stops it. Still waiting.\nTIMEOUT: .*\Q`+heldBy, got.stderr)
	assert.NotContains(t, got.stderr, "dialog")
	assert.NotContains(t, got.stderr, "Allow more time")
}

func TestCancelAllNeedsNoRunningCall(t *testing.T) {
	editor := stuckEditor(t)
	assert.Equal(t, outcome{0, "Cancelling all requests, and stopping a callback of spin.cs, line 3 (delayCall += Spin;)\n", ""},
		<-console{}.start(editor, "cancel", "--all"))
	assert.Equal(t, []string{"Requests/__all__.cancel"}, editor.Files("*"))
}

func TestAFailedEditorIsNotWaitedFor(t *testing.T) {
	editor := failedEditor(t)
	got := <-console{}.start(editor, "--timeout", "3600", "-e", "1")
	assert.Equal(t, 1, got.code)
	assert.Regexp(t, `^ERROR: the evaluator has failed: the dispatcher has died\nThe code did not run.\nHint: .*\n$`, got.stderr)
	assert.Empty(t, editor.Files("*"))
}

func TestAFailureIsToldOnce(t *testing.T) {
	for _, answer := range []string{
		`{"status": "ok", "ran": true, "logs": [{"level": "warning", "message": "Down: the dispatcher has died"}]}`,
		`{"status": "error", "ran": false, "error": {"code": "evaluator_failed", "message": "the dispatcher has died"}}`,
	} {
		editor := failedEditor(t)
		done := console{}.start(editor, "call", "manage_scene", "action=save")
		editor.Claim().Answer(answer)
		got := <-done
		assert.Equal(t, 1, strings.Count(got.stderr, "the dispatcher has died"), got.stderr)
	}
}

func TestACallThatAFailedEditorCannotAnswerWarns(t *testing.T) {
	editor := failedEditor(t)
	done := console{}.start(editor, "call", "manage_scene", "action=save")
	path := editor.Path("Requests/" + editor.Claim().ID)
	require.NoError(t, os.Rename(path+".run", path+".lost"))
	assert.Contains(t, (<-done).stderr, "[warning] the evaluator has failed: the dispatcher has died.")
}

func TestAnAnswerThatWasNotWrittenSaysWhetherTheCodeRan(t *testing.T) {
	for marker, sentence := range map[string]string{
		".lost": "The code ran, but its result is lost.", ".unrun": "The code did not run.",
	} {
		editor := fakeeditor.Typed(t)
		done := console{}.start(editor, "--timeout", "3600", "-e", "1")
		path := editor.Path("Requests/" + editor.Claim().ID)
		require.NoError(t, os.Rename(path+".run", path+marker))
		got := <-done
		assert.Equal(t, 1, got.code)
		assert.Regexp(t, `^ERROR: the Editor could not write its answer in .*\n`+sentence+`\nHint: .*free space`, got.stderr)
		assert.Empty(t, editor.Files("*"))
	}
}
