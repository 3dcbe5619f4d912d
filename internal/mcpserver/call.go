package mcpserver

import (
	"cmp"
	"context"
	"encoding/json"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"unityrepl/abilities"
	"unityrepl/internal/query"
	"unityrepl/internal/tools"
	"unityrepl/internal/versions"
	"unityrepl/ipc"
)

// ownTool is a tool that the server has of its own. Each is in a list in newServer, and named in tools.ServerTools
// or tools.SpareTools.
type ownTool struct {
	abilities.Tool
	// run is given arguments that fit the input schema. An error means that nothing ran.
	run func(ctx context.Context, c *call, arguments json.RawMessage) (ipc.Answer, error)
}

func describeOwn(name, title, description, inputSchema string) abilities.Tool {
	return abilities.Tool{
		Name: name, MCPName: name, Title: title, Description: description,
		InputSchema: json.RawMessage(inputSchema), BuiltIn: true,
	}
}

// call is one tools/call request.
type call struct {
	// timeout is zero unless the arguments set one.
	timeout  time.Duration
	progress *progress
	turn     turn
}

func (s *server) callTool(ctx context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	c := &call{progress: newProgress(ctx, request), turn: s.order.take(request.ID)}
	defer c.turn.pass()
	answer, outputSchema := s.run(ctx, c, request.Params.Name, request.Params.Arguments)
	return s.present(answer, outputSchema), nil
}

// run calls any tool, listed or not. It also returns the schema that the client expects of the data, if any.
func (s *server) run(ctx context.Context, c *call, name string, given json.RawMessage) (ipc.Answer, json.RawMessage) {
	arguments, err := tools.ObjectOrString(given)
	if err != nil {
		return ipc.Refusal(err), nil
	}
	for _, own := range s.own {
		if own.Name == name {
			return own.call(ctx, c, arguments), nil
		}
	}
	catalogue, err := s.storedCatalogue()
	for _, spare := range s.spareBeside(catalogue) {
		if spare.Name == name && err == nil {
			return spare.call(ctx, c, arguments), nil
		}
	}
	// A name that is not in the catalogue may have been registered a moment ago, so the Editor has the last word.
	entry, _ := tools.NewListing(catalogue, "").Find(name)
	request := tools.Call{Name: cmp.Or(entry.Name, name), Arguments: arguments}.Request()
	return tools.WithText(s.send(ctx, c, request)), entry.OutputSchema
}

func (t ownTool) call(ctx context.Context, c *call, given json.RawMessage) ipc.Answer {
	arguments, err := conform(t.Tool, given)
	if err == nil {
		err = c.readTimeout(arguments)
	}
	if err != nil {
		return ipc.Refusal(err)
	}
	answer, err := t.run(ctx, c, arguments)
	if err != nil {
		return ipc.Refusal(err)
	}
	return answer
}

// send makes one request of the Editor. Its Timeout is that of the code's directive, if any.
func (s *server) send(ctx context.Context, c *call, request ipc.Request) ipc.Answer {
	request, err := query.InToolCalls(request)
	if err != nil {
		return ipc.Refusal(err)
	}
	client, err := s.editors.connect(ctx)
	if err != nil {
		return ipc.Refusal(err)
	}
	request.Timeout = cmp.Or(c.timeout, request.Timeout, s.options.Timeout)
	request.After, request.OnSent = c.turn.come, c.turn.pass
	if c.progress != nil {
		request.OnEvent, request.OnNotice = c.progress.event, c.progress.notice
	}
	return versions.Explain(client, client.Call(ctx, request))
}

func (s *server) compileTool() ownTool {
	const description = "Refresh assets and recompile the project's scripts. Returns once the new code is callable, " +
		"or with the compile errors. Call it after changing C# files on disk."
	return ownTool{
		Tool: describeOwn("compile", "Compile scripts", description, timeoutOnlySchema),
		run: func(ctx context.Context, c *call, _ json.RawMessage) (ipc.Answer, error) {
			return s.send(ctx, c, ipc.Request{Op: "compile"}), nil
		},
	}
}
