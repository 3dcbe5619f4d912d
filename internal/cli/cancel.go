package cli

import (
	"context"

	"github.com/spf13/cobra"

	"unityrepl/internal/output"
	"unityrepl/ipc"
)

func (a *app) newCancel() *cobra.Command {
	var all bool
	command := &cobra.Command{
		Use:     "cancel ID | --all",
		Short:   "Cancel a running or queued request, by the id that status shows",
		Example: "  repl cancel 3f2a\n  repl cancel --all",
		Args: func(command *cobra.Command, args []string) error {
			if all {
				return atMost(0)(command, args)
			}
			if len(args) == 0 {
				return misuse(command, "cancel requires an argument: a request's id, or --all")
			}
			return atMost(1)(command, args)
		},
		RunE: a.runs(func(ctx context.Context, args []string) (ipc.Answer, error) {
			client, editor, err := a.editor(ctx)
			if err != nil {
				return ipc.Answer{}, err
			}
			if all {
				if err := client.CancelAll(); err != nil {
					return ipc.Answer{}, err
				}
				return result(output.CancellingAll(editor), nil)
			}
			id, err := client.Cancel(editor, args[0])
			if err != nil {
				return ipc.Answer{}, err
			}
			return result("Cancelling "+id, map[string]string{"id": id})
		}),
	}
	command.Flags().BoolVar(&all, "all", false,
		"cancel every request sent so far, and stop a snippet's callback that holds the Editor")
	return command
}
