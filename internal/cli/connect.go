package cli

import (
	"context"

	"unityrepl/internal/headless"
	"unityrepl/internal/project"
	"unityrepl/internal/query"
	"unityrepl/internal/versions"
	"unityrepl/ipc"
)

// client returns the client of the Editor that the flags select, first starting a private host for --headless.
func (a *app) client(ctx context.Context) (*ipc.Client, error) {
	if a.connected != nil {
		return a.connected, nil
	}
	start := a.flags.projectStart()
	folder, found, err := project.Find(start)
	if err != nil {
		return nil, err
	}
	switch {
	case a.flags.headless:
		if !found && start == "" {
			folder = ""
		}
		host, err := a.startHost(ctx, headless.Options{Project: folder})
		if err != nil {
			return nil, err
		}
		a.connected = host.Client
	// A named folder may become a project while we wait, as it does when `repl serve` starts there.
	case found || (a.flags.wait && start != ""):
		a.connected = ipc.New(folder)
		a.connected.Wait = a.flags.wait
	default:
		return nil, project.NotFound(folder)
	}
	a.connected.Session = a.flags.sessionName()
	return a.connected, nil
}

// startHost starts a headless host that lasts until the command ends.
func (a *app) startHost(ctx context.Context, options headless.Options) (*headless.Host, error) {
	ctx, done := a.interrupts.during(ctx)
	defer done()
	options.OnBuild = func() {
		a.printer.Notice(ipc.Notice{Kind: ipc.NoticeCompiling, Message: "Building the headless host, once"})
	}
	host, err := headless.Start(ctx, options)
	if err == nil {
		a.interrupts.onExit(host.Stop)
	}
	return host, err
}

// call sends one request, which Ctrl-C cancels. Its Timeout is that of the code's directive, if any.
func (a *app) call(ctx context.Context, request ipc.Request) (ipc.Answer, error) {
	request, err := query.InToolCalls(request)
	if err != nil {
		return ipc.Answer{}, err
	}
	if request.Timeout, err = a.flags.resolveTimeout(request.Timeout); err != nil {
		return ipc.Answer{}, err
	}
	client, err := a.client(ctx)
	if err != nil {
		return ipc.Answer{}, err
	}
	request.OnNotice = a.printer.Notice
	// Elsewhere logs are held back, so that stderr starts with the failure if there is one.
	if a.printer.Err.Terminal && !a.flags.json {
		request.OnEvent = a.printer.Event
	}
	ctx, done := a.interrupts.during(ctx)
	defer done()
	return versions.Explain(client, client.Call(ctx, request)), nil
}

// editor returns the live Editor's status, and its client.
func (a *app) editor(ctx context.Context) (*ipc.Client, *ipc.Editor, error) {
	timeout, err := a.flags.resolveTimeout(0)
	if err != nil {
		return nil, nil, err
	}
	client, err := a.client(ctx)
	if err != nil {
		return nil, nil, err
	}
	ctx, done := a.interrupts.during(ctx)
	defer done()
	editor, err := client.Find(ctx, timeout, a.printer.Notice)
	return client, editor, err
}
