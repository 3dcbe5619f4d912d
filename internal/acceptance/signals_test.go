//go:build unix

package acceptance

import (
	"io"
	"os"
	"os/exec"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unityrepl/internal/fakeeditor"
)

// interrupted is a client whose request an Editor has claimed, and has just been asked to cancel.
func interrupted(t *testing.T, signal os.Signal) (*Process, fakeeditor.Request) {
	t.Helper()
	editor := fakeeditor.Typed(t)
	client := Start(t, OpenEditor(t, editor.Project).Command("-e", "Bake()"))
	request := editor.Claim()
	client.Signal(signal)
	editor.Await(request.ID + ".cancel")
	return client, request
}

func TestTheFirstCtrlCWaitsForTheAnswer(t *testing.T) {
	client, request := interrupted(t, os.Interrupt)
	request.Answer(`{"status": "ok", "ran": true, "text": "baked"}`)
	assert.Equal(t, Result{Stdout: "baked\n"}, client.Wait())
}

func TestTheSecondCtrlCLeaves(t *testing.T) {
	client, _ := interrupted(t, os.Interrupt)
	client.Signal(os.Interrupt)
	assert.Equal(t, 130, client.Wait().Code)
}

var terminations = []syscall.Signal{syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT}

func TestTerminationCancelsAndDoesNotWaitLong(t *testing.T) {
	t.Parallel()
	for _, signal := range terminations {
		editor := fakeeditor.Typed(t)
		client := Start(t, OpenEditor(t, editor.Project).Command("-e", "Bake()"))
		id := editor.Claim().ID
		editor.Await("*.lease")
		client.Signal(signal)
		assert.Equal(t, Result{Code: 128 + int(signal)}, client.Wait())
		assert.Equal(t, []string{"Requests/" + id + ".cancel", "Requests/" + id + ".run"}, editor.Files("*"), signal)
	}
}

func TestTerminationWithdrawsAQueuedRequestEvenIfRepeated(t *testing.T) {
	t.Parallel()
	for _, signal := range terminations {
		editor := fakeeditor.Typed(t)
		client := Start(t, OpenEditor(t, editor.Project).Command("-e", "Bake()"))
		editor.Await("*.req")
		for range 20 {
			client.Signal(signal)
		}
		result := client.Wait()
		assert.Equal(t, 1, result.Code, signal)
		assert.Equal(t, "CANCELLED: the request was withdrawn\nThe code did not run.\n", result.Stderr, signal)
		assert.Empty(t, editor.Files("*"), signal)
	}
}

func TestTerminationWithdrawsTheMCPServersRequests(t *testing.T) {
	t.Parallel()
	for _, signal := range terminations {
		editor := fakeeditor.Typed(t)
		command := OpenEditor(t, editor.Project).Command("mcp")
		stdin, err := command.StdinPipe()
		require.NoError(t, err)
		server := Start(t, command)
		_, err = io.WriteString(stdin, `{"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": {"protocolVersion": "2025-06-18"}}
			{"jsonrpc": "2.0", "method": "notifications/initialized"}
			{"jsonrpc": "2.0", "id": 2, "method": "tools/call", "params": {"name": "eval", "arguments": {"code": "1"}}}`+"\n")
		require.NoError(t, err)
		editor.Await("*.lease")
		server.Signal(signal)
		assert.Empty(t, server.Wait().Stderr, signal)
		assert.Empty(t, editor.Files("*"), signal)
	}
}

func TestNohupKeepsTheCallAlive(t *testing.T) {
	t.Parallel()
	editor := fakeeditor.Typed(t)
	command := exec.Command("nohup", Binary(), "-e", "Bake()")
	command.Env = OpenEditor(t, editor.Project).Command().Env
	client := Start(t, command)
	editor.Await("*.req")
	client.Signal(syscall.SIGHUP)
	editor.Await("*.lease")
	editor.Claim().Answer(`{"status": "ok", "ran": true, "text": "baked"}`)
	assert.Equal(t, Result{Stdout: "baked\n"}, client.Wait())
}
