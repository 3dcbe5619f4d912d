//go:build unix

package csharptests

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

const (
	replyPrefix = "##test "
	patience    = 2 * time.Minute
)

// runner is a process of tests/Runner/TestRunner.cs.
type runner struct {
	process *exec.Cmd
	input   io.Writer
	pipe    *os.File
	output  *bufio.Reader
	tests   []string
}

// runAll makes a subtest of each C# test. One that crashes or hangs fails, and the rest get a new process.
func runAll(t *testing.T, command ...string) {
	t.Helper()
	current := start(t, command)
	defer func() { current.stop() }()
	require.NotEmpty(t, current.tests, "the assembly has no tests")
	for _, name := range slices.Sorted(slices.Values(current.tests)) {
		t.Run(name, func(t *testing.T) {
			fmt.Fprintln(current.input, name)
			outcome, printed, err := current.reply()
			if printed != "" {
				t.Log(printed)
			}
			if err != nil {
				current.stop()
				current = start(t, command)
				t.Fatalf("the test crashed or hung: %v", err)
			}
			if outcome != "passed" {
				t.Fail()
			}
		})
	}
}

func start(t *testing.T, command []string) *runner {
	t.Helper()
	checkout, err := filepath.Abs(root)
	require.NoError(t, err)
	pipe, writeEnd, err := os.Pipe()
	require.NoError(t, err)
	process := exec.Command(command[0], command[1:]...)
	process.Dir = checkout
	process.Env = append(os.Environ(), "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1", "MONO_DEBUG=no-gdb-backtrace")
	process.Stdout, process.Stderr = writeEnd, writeEnd
	input, err := process.StdinPipe()
	require.NoError(t, err)
	require.NoError(t, process.Start())
	writeEnd.Close()

	r := &runner{process: process, input: input, pipe: pipe, output: bufio.NewReader(pipe)}
	names, printed, err := r.reply()
	if err != nil {
		r.stop()
		t.Fatalf("the runner did not start: %v\n%s", err, printed)
	}
	r.tests = strings.Fields(names)
	return r
}

// reply returns the runner's next reply, and what was printed before it.
func (r *runner) reply() (reply, printed string, err error) {
	if err := r.pipe.SetReadDeadline(time.Now().Add(patience)); err != nil {
		return "", "", err
	}
	var text strings.Builder
	for {
		line, err := r.output.ReadString('\n')
		if reply, ok := strings.CutPrefix(line, replyPrefix); ok {
			return strings.TrimSpace(reply), strings.TrimSpace(text.String()), nil
		}
		text.WriteString(line)
		if err != nil {
			return "", text.String(), err
		}
	}
}

// stop kills the process, as a test may have left a thread that would keep it alive.
func (r *runner) stop() {
	_ = r.process.Process.Kill()
	_ = r.process.Wait()
	r.pipe.Close()
}
