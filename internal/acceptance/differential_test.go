//go:build unix

package acceptance

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var (
	diffSeed     = flag.Uint64("diff-seed", 1, "the seed of TestDifferential's first program; the next has the next seed")
	diffPrograms = flag.Int("diff-programs", 12, "how many programs TestDifferential runs; Mono runs the first quarter")
	diffRevision = flag.String("diff-revision", "", "a git revision for TestDifferential to test, instead of this checkout")
)

// splitCase is a generated program as calls, with the trace that csc's build of the whole program gave.
type splitCase struct {
	seed  uint64
	calls []string
	trace string
}

// TestDifferential checks that code split over calls means what the same code means in one program.
func TestDifferential(t *testing.T) {
	t.Parallel()
	cases := generateCases(t)
	client := Binary()
	if *diffRevision != "" {
		var err error
		client, err = BuildRevision(*diffRevision)
		require.NoError(t, err)
	}
	t.Run("headless", func(t *testing.T) {
		TakeSlot(t)
		compareCases(t, StartEditor(t, t.TempDir(), Options{Headless: true, Binary: client}), cases)
	})
	t.Run("mono", func(t *testing.T) {
		TakeSlot(t)
		dir, firstQuarter := filepath.Join(t.TempDir(), "project"), cases[:(len(cases)+3)/4]
		if *diffRevision == "" {
			compareCases(t, StartEditor(t, dir, Options{}), firstQuarter)
		} else {
			compareCases(t, StartInstalled(t, dir, client, Options{}), firstQuarter)
		}
	})
}

func compareCases(t *testing.T, editor *Editor, cases []splitCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(fmt.Sprint("seed-", c.seed), func(t *testing.T) {
			require.Equal(t, Result{Stdout: "(ok)\n"}, editor.Run("reset"))
			sent, failure := c.calls, ""
			for i, call := range c.calls {
				if result := editor.Run("-e", call); result.Code != 0 {
					sent, failure = c.calls[:i+1], fmt.Sprintf("the last call exited %d: %s", result.Code, result.Stderr)
					break
				}
			}
			trace := editor.Run("-e", "Seen.All")
			assert.Equal(t, strings.TrimSpace(c.trace), strings.TrimSpace(trace.Stdout), "csc's trace, and repl's")
			if failure != "" || t.Failed() {
				t.Errorf("repeat with -diff-seed %d -diff-programs 1. The calls:\n%s\n%s", c.seed, strings.Join(sent, "\n⏎\n"), failure)
			}
		})
	}
}

// generateCases builds and runs all the programs at once, each in its own namespace.
func generateCases(t *testing.T) []splitCase {
	t.Helper()
	const separator = "-- end of trace --"
	cases := make([]splitCase, *diffPrograms)
	var source, main strings.Builder
	source.WriteString("using System; using System.IO; using System.Linq; using System.Collections.Generic;\n")
	for i := range cases {
		seed := *diffSeed + uint64(i)
		random := rand.New(rand.NewPCG(seed, 0))
		parts, namespace := generateProgram(random), fmt.Sprint("Seed", seed)
		cases[i] = splitCase{seed: seed, calls: splitProgram(random, parts)}
		source.WriteString(wholeProgram(namespace, parts))
		fmt.Fprintf(&main, "%s.Program.Run(); Console.Write(%[1]s.Seen.All + %q);\n", namespace, separator)
	}
	fmt.Fprintf(&source, "class Start { static void Main() {\nConsole.OutputEncoding = new System.Text.UTF8Encoding();\n%s}}", &main)
	traces := strings.Split(compileAndRun(t, source.String()), separator)
	require.Len(t, traces, len(cases)+1)
	for i := range cases {
		require.NotEmpty(t, traces[i])
		cases[i].trace = traces[i]
	}
	return cases
}

// compileAndRun returns what a C# 9 program prints, when the SDK's own csc builds it.
func compileAndRun(t *testing.T, source string) string {
	t.Helper()
	dotnet, dir := Tool(t, "dotnet6"), t.TempDir()
	find := func(pattern string) []string {
		paths, err := filepath.Glob(filepath.Join(filepath.Dir(dotnet), pattern))
		require.NoError(t, err)
		require.NotEmpty(t, paths, pattern)
		return paths
	}
	run := func(args ...string) Result {
		command := exec.Command(dotnet, args...)
		command.Dir, command.Env = dir, append(os.Environ(), "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1")
		return Start(t, command).Wait()
	}
	config := `{"runtimeOptions":{"framework":{"name":"Microsoft.NETCore.App","version":"6.0.0"}}}`
	require.NoError(t, os.WriteFile(filepath.Join(dir, "all.runtimeconfig.json"), []byte(config), 0o666))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "all.cs"), []byte(source), 0o666))
	args := []string{find("sdk/6.*/Roslyn/bincore/csc.dll")[0], "-nologo", "-langversion:9", "-unsafe", "-warn:0", "-out:all.dll"}
	for _, library := range append(find("shared/*.NETCore.App/6.*/System*.dll"), find("shared/*/6.*/Microsoft.CSharp.dll")...) {
		args = append(args, "-r:"+library)
	}
	if built := run(append(args, "all.cs")...); built.Code != 0 {
		var line int
		_, _ = fmt.Sscanf(built.Stdout, "all.cs(%d,", &line) // An error without a place shows the first line.
		t.Fatalf("the generator wrote invalid C#:\n%s\n%s%s", strings.Split(source, "\n")[max(line-1, 0)], built.Stdout, built.Stderr)
	}
	result := run("all.dll")
	require.Zero(t, result.Code, "a generated program failed: %s", result.Stderr)
	return result.Stdout
}
