package prompt

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/chzyer/readline"

	"unityrepl"
	"unityrepl/internal/prompt/terminal"
	"unityrepl/ipc"
)

const watchInterval = 400 * time.Millisecond

var conditions = map[ipc.State]string{
	ipc.StateCompiling: "The Editor is compiling scripts.",
	ipc.StateReloading: "The Editor is reloading scripts.",
	ipc.StatePaused:    "Evaluation is paused in the Editor.",
	ipc.StateFailed:    "The evaluator has failed.",
}

// greet says which Editor the prompt has found, and from then on what becomes of it.
func (p *prompt) greet(ctx context.Context) {
	editor, err := p.editor.Find(ctx, 0, nil)
	place := describe(editor)
	if p.editor.Session != "" {
		place += fmt.Sprintf(", session %q", p.editor.Session)
	}
	p.terminal.Line(terminal.Dim, fmt.Sprintf("repl %s, %s. Type :help for help.", unityrepl.Version(), place))
	if err != nil {
		p.terminal.Line(terminal.Yellow, "Waiting for an Editor: "+err.Error()+".")
	}
	p.announce(faultsOf(editor), conditionOf(editor))
	go p.watch(ctx, editor)
}

func describe(editor *ipc.Editor) string {
	switch {
	case editor == nil:
		return "not connected"
	case editor.Classic():
		return "a classic Editor (no completion)"
	case editor.Host == "headless":
		return "headless"
	}
	return "Unity " + editor.UnityVersion
}

// watch has the prompt redrawn when the Editor or the window changes. The Editor is nil while there is none.
func (p *prompt) watch(ctx context.Context, last *ipc.Editor) {
	resized := make(chan struct{}, 1)
	readline.DefaultOnWidthChanged(func() {
		select {
		case resized <- struct{}{}:
		default:
		}
	})
	tick := time.NewTicker(watchInterval)
	defer tick.Stop()
	for {
		update := func() {}
		select {
		case <-ctx.Done():
			return
		case <-resized:
		case <-tick.C:
			before := last
			var grace time.Duration
			if before != nil {
				grace = time.Second // A live Editor soon puts back a status that was deleted.
			}
			now, err := p.editor.Find(ctx, grace, nil)
			last = now
			news := change(before, now, err)
			// The line moves while a callback loops, so only a new kind of fault is news.
			if conditionOf(before) != conditionOf(now) {
				news = strings.TrimSpace(news + "\n" + faultsOf(now))
			}
			if news == "" && conditionOf(before) == conditionOf(now) {
				continue
			}
			update = func() { p.announce(news, conditionOf(now)) }
		}
		select {
		case p.updates <- update:
		case <-ctx.Done():
		}
	}
}

func (p *prompt) announce(news, condition string) {
	if p.condition = condition; news != "" {
		p.terminal.Line(terminal.Yellow, news)
	}
}

func conditionOf(editor *ipc.Editor) string {
	switch {
	case editor == nil:
		return ""
	case editor.Stuck != nil:
		return "A snippet's callback holds the Editor's main thread."
	}
	return conditions[editor.State]
}

func faultsOf(editor *ipc.Editor) string {
	if editor == nil {
		return ""
	}
	var lines []string
	for _, fault := range editor.Faults() {
		lines = append(lines, "Warning: "+fault.Message+". "+fault.Hint)
	}
	return strings.Join(lines, "\n")
}

func change(before, now *ipc.Editor, absence error) string {
	switch {
	case before == nil && now == nil:
		return ""
	case now == nil:
		return "The Editor has gone: " + absence.Error() + "."
	case before == nil:
		return "Connected: " + describe(now) + "."
	case now.Instance != before.Instance:
		return "The Editor was restarted: " + describe(now) + "."
	case now.Epoch != before.Epoch:
		return "The Editor reloaded its scripts."
	}
	return ""
}
