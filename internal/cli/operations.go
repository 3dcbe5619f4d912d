package cli

import (
	"context"

	"github.com/spf13/cobra"

	"unityrepl/ipc"
)

func (a *app) newReset() *cobra.Command {
	command := a.newOperation("reset", "Forget the session's variables, methods, types and usings")
	command.Example += "\n  repl reset --session mine"
	command.PreRunE = func(*cobra.Command, []string) error { return a.flags.checkSession() }
	return command
}

func (a *app) newCompile() *cobra.Command {
	return a.newOperation("compile", "Refresh assets, and wait until the project's new code is callable")
}

// newOperation is a command that sends the protocol operation of the same name, which takes no arguments.
func (a *app) newOperation(op, summary string) *cobra.Command {
	return &cobra.Command{
		Use: op, Short: summary, Example: "  repl " + op, Args: atMost(0),
		RunE: a.runs(func(ctx context.Context, _ []string) (ipc.Answer, error) {
			return a.call(ctx, ipc.Request{Op: op})
		}),
	}
}
