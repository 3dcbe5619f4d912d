package mcpserver

import (
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unityrepl/internal/fakeeditor"
)

// pipeline sends a server all the messages in one write, and reads none of its responses.
func pipeline(t *testing.T, options Options, messages ...string) {
	t.Helper()
	script := `{"jsonrpc": "2.0", "id": "hello", "method": "initialize", "params": {"protocolVersion": "2025-06-18"}}` + "\n"
	for _, fields := range messages {
		script += `{"jsonrpc": "2.0", ` + fields + "}\n"
	}
	silence, hangUp := io.Pipe()
	options.In, options.Out = io.MultiReader(strings.NewReader(script), silence), io.Discard
	options.Timeout, options.OnExit = time.Hour, func(func()) {}
	ended := make(chan error)
	go func() { ended <- Run(t.Context(), options) }()
	t.Cleanup(func() {
		assert.NoError(t, hangUp.Close())
		assert.NoError(t, <-ended)
	})
}

func evalMessage(id int, code string) string {
	return fmt.Sprintf(`"id": %d, "method": "tools/call", "params": {"name": "eval", "arguments": {"code": %q}}`, id, code)
}

// claimInOrder takes that many requests, answering none, and returns the start of their code in the order sent.
func claimInOrder(editor *fakeeditor.Editor, count int) (starts []string) {
	bySentUs := map[float64]string{}
	for range count {
		request := editor.Claim().Typed()
		bySentUs[request["sentUs"].(float64)] = strings.Fields(request["args"].(fakeeditor.Fields)["code"].(string))[0]
	}
	for _, sent := range slices.Sorted(maps.Keys(bySentUs)) {
		starts = append(starts, bySentUs[sent])
	}
	return starts
}

func TestPipelinedCallsAreSentInOrderWithoutWaitingForAnswers(t *testing.T) {
	editor := fakeeditor.Typed(t)
	var messages, wanted []string
	for id := range 40 {
		wanted = append(wanted, fmt.Sprint(id))
		// Long code takes longer to decode, which lets a short call behind it get ahead.
		messages = append(messages, evalMessage(id, fmt.Sprint(id, strings.Repeat(" ", (id+1)%2*200_000))))
	}
	pipeline(t, Options{Start: editor.Project}, messages...)
	require.Equal(t, wanted, claimInOrder(editor, len(wanted)))
}

func TestCallsThatAreNeverSentNeitherBlockNorReorderTheRest(t *testing.T) {
	editor := fakeeditor.Closed(t)
	pipeline(t, Options{Start: editor.Project, Wait: true},
		evalMessage(1, "first"+strings.Repeat(" ", 1_000_000)),
		`"id": 2, "method": "tools/call", "params": {"name": 42}`,
		`"id": 3, "method": "tools/call"`,
		`"method": "tools/call", "params": {"name": "compile"}`,
		evalMessage(1, "duplicate"),
		evalMessage(4, ""),
		evalMessage(5, "cancelled"),
		`"method": "notifications/cancelled", "params": {"requestId": 5}`,
		evalMessage(6, "second"),
		`"id": 7, "method": "tools/call", "params": {"name": "tools", "arguments": {"action": "hide", "name": "eval"}}`,
	)
	editor.Write("../../Library/UnityRepl/tools.json", testCatalogue)
	// The last call needs no Editor, so its effect shows that every message has been read.
	require.Eventually(t, func() bool {
		_, err := os.Stat(editor.Path("../../UserSettings/UnityRepl.json"))
		return err == nil
	}, time.Minute, time.Millisecond)
	editor.Publish(nil)
	require.Equal(t, []string{"first", "second"}, claimInOrder(editor, 2))
}
