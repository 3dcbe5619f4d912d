package cli

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"unityrepl/internal/fakeeditor"
	"unityrepl/internal/process"
)

func TestWhichSessionIsSent(t *testing.T) {
	for _, test := range []struct {
		variable, args string
		sent           any
	}{
		{"", "-e|1", nil},
		{"env", "-e|1", "env"},
		{"env", "--session|Jeu é/..|-e|1", "Jeu é/.."},
		{"env", "--session|default|-e|1", nil},
		{"bad\n", "--session|flag|-V|-e|1", "flag"},
		{"env", "reset", "env"},
		{"bad\n", "call|t|{}", nil},
		{"env", "compile", nil},
	} {
		t.Setenv("REPL_SESSION", test.variable)
		got, request := console{}.exchange(t, answerNothing, strings.Split(test.args, "|")...)
		assert.Zero(t, got.code, test.args)
		assert.Equal(t, test.sent, request["session"], test.args)
	}
}

func TestABadSessionNameIsAUsageError(t *testing.T) {
	editor := fakeeditor.Typed(t)
	for name, problem := range map[string]string{
		"": "not empty", "a\tb": "control character", "a\u0085": "control character", "caf\xE9": "not valid UTF-8",
		strings.Repeat("é", 65): "longer than 64",
	} {
		got := <-console{}.start(editor, "--session", name, "-e", "1")
		assert.Equal(t, 3, got.code, name)
		assert.Contains(t, got.stderr, problem)
	}
	t.Setenv("REPL_SESSION", "a\tb")
	for _, args := range []string{"-e 1", "reset", "mcp"} {
		got := <-console{}.start(editor, strings.Fields(args)...)
		assert.Equal(t, 3, got.code, args)
		assert.Contains(t, got.stderr, `REPL_SESSION: the session name "a\tb" has a control character`)
	}
	assert.Empty(t, editor.Files("*"))
}

func TestAnEditorWithoutSessionsIsNotShared(t *testing.T) {
	t.Setenv("REPL_SESSION", "mine")
	older := fakeeditor.Typed(t)
	older.Publish(fakeeditor.Fields{"maxSessions": nil})
	for _, editor := range []*fakeeditor.Editor{older, fakeeditor.Classic(t)} {
		for _, args := range []string{"-e 1", "-V -e 1", "reset", "sessions"} {
			got := <-console{}.start(editor, strings.Fields(args)...)
			assert.Equal(t, 1, got.code, args)
			assert.Regexp(t, `^ERROR: this Editor's package has no named sessions.*\nThe code did not run`, got.stderr)
		}
		assert.Empty(t, editor.Files("*"))
	}
	for _, args := range []string{"call t {}", "schema", "compile", "--session default -e 1"} {
		done := console{}.start(older, strings.Fields(args)...)
		older.Claim().Answer(answerNothing)
		assert.Zero(t, (<-done).code, args)
	}
}

func TestARequestNamesItsProcess(t *testing.T) {
	_, request := console{}.exchange(t, answerNothing, "-e", "1")
	here := process.Here()
	assert.Subset(t, request["client"], fakeeditor.Fields{"pid": float64(os.Getpid()), "os": here.OS, "hostname": here.Hostname})
}

func TestSessionsAreListed(t *testing.T) {
	const list = `[{"name":"default","variables":12,"definitions":0},{"name":"mine","variables":1,"definitions":3}]`
	const answer = `{"status": "ok", "ran": true, "data": ` + list + `}`
	got, _ := console{}.exchange(t, answer, "sessions")
	assert.Equal(t, outcome{0, "NAME     VARIABLES  DEFINITIONS\ndefault  12         0\nmine     1          3\n", ""}, got)
	got, _ = console{}.exchange(t, answer, "sessions", "--json")
	assert.Contains(t, got.stdout, `"data":`+list)
}
