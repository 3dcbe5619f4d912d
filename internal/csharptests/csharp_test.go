//go:build unix

package csharptests

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

const root = "../.."

func TestCore(t *testing.T) {
	t.Parallel()
	dependOn(t, "evaluator-package/Core", "tests")
	assembly := script(t, "build-csharp-tests", "core-tests")
	t.Run("mono", func(t *testing.T) {
		runAll(t, script(t, "toolchain", "mono"), "--debug", assembly)
	})
	t.Run("dotnet", func(t *testing.T) {
		runAll(t, script(t, "toolchain", "dotnet6"), assembly)
	})
}

func TestCompiler(t *testing.T) {
	t.Parallel()
	dependOn(t, "evaluator-package/Core", "evaluator-package/Compiler~", "tests")
	assembly := script(t, "build-csharp-tests", "compiler-tests")
	runAll(t, script(t, "toolchain", "dotnet6"), assembly)
}

// script runs one of the project's scripts, and returns the path that it prints.
func script(t *testing.T, name, argument string) string {
	t.Helper()
	var problems strings.Builder
	command := exec.Command(filepath.Join(root, "scripts", name), argument)
	command.Stderr = &problems
	path, err := command.Output()
	require.NoError(t, err, problems.String())
	return strings.TrimSpace(string(path))
}

// dependOn looks at every file in the folders, so that Go's test cache knows when the C# has changed.
func dependOn(t *testing.T, folders ...string) {
	t.Helper()
	for _, folder := range folders {
		require.NoError(t, filepath.WalkDir(filepath.Join(root, folder), func(path string, _ fs.DirEntry, err error) error {
			if err == nil {
				_, err = os.Stat(path)
			}
			return err
		}))
	}
}
