package cli

import (
	"context"

	"github.com/spf13/cobra"

	"unityrepl/internal/output"
	"unityrepl/ipc"
)

func (a *app) newStatus() *cobra.Command {
	return &cobra.Command{
		Use:     "status",
		Short:   "Show the Editor's state and its requests, even while it is busy",
		Example: "  repl status\n  repl status --wait --json",
		Args:    atMost(0),
		RunE: a.runs(func(ctx context.Context, _ []string) (ipc.Answer, error) {
			_, editor, err := a.editor(ctx)
			if err != nil {
				return ipc.Answer{}, err
			}
			return result(output.Status(editor))
		}),
	}
}
