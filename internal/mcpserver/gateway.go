package mcpserver

import (
	"context"
	"encoding/json"

	"unityrepl/internal/tools"
	"unityrepl/ipc"
)

const gatewayDescription = `Reach every tool of the Unity Editor, including the many hidden from this list ` +
	`(scenes, GameObjects, assets, scripts, console, Play Mode, menus, packages, profiler, status, reset). ` +
	`list: all tools. describe: the parameters of name. call: run name with arguments. ` +
	`batch: run calls in one round trip. show, hide: add names to this list or take them out, for this project.`

const gatewaySchema = `{"type": "object", "properties": {
	"action": {"type": "string", "enum": ["list", "describe", "call", "batch", "show", "hide"],
		"description": "What to do. With no other arguments, the default is list."},
	"name": {"type": "string", "description": "The tool to describe, call, show or hide."},
	"arguments": {"type": "object", "additionalProperties": true, "description": "For call: the tool's arguments."},
	"calls": {"type": "array", "description": "For batch: the Editor's tools to run, in order.", "items": {
		"type": "object", "required": ["name"],
		"properties": {"name": {"type": "string"}, "arguments": {"type": "object", "additionalProperties": true}}}},
	"keep_going": {"type": "boolean", "description": "For batch: go on after a call fails."},
	"names": {"type": "array", "items": {"type": "string"}, "description": "Several tools to show or hide."},
	` + timeoutProperty + `}}`

type gatewayArguments struct {
	Action    string          `json:"action"`
	Name      string          `json:"name"`
	Arguments json.RawMessage `json:"arguments"`
	Calls     json.RawMessage `json:"calls"`
	KeepGoing bool            `json:"keep_going"`
	Names     []string        `json:"names"`
}

func (s *server) gatewayTool() ownTool {
	return ownTool{
		Tool: describeOwn(tools.Gateway, "All tools", gatewayDescription, gatewaySchema),
		run: func(ctx context.Context, c *call, arguments json.RawMessage) (ipc.Answer, error) {
			var given gatewayArguments
			if err := json.Unmarshal(arguments, &given); err != nil {
				return ipc.Answer{}, err
			}
			if err := given.check(); err != nil {
				return ipc.Answer{}, err
			}
			switch given.Action {
			case "call":
				answer, _ := s.run(ctx, c, given.Name, given.Arguments)
				return answer, nil
			case "batch":
				return s.batch(ctx, c, given)
			}
			c.turn.pass()
			text, err := s.consult(ctx, given)
			return ipc.Answer{Status: ipc.OK, Text: &text}, err
		},
	}
}

func (g gatewayArguments) check() error {
	var problem string
	switch {
	case g.Action == "" && (g.Name != "" || g.Calls != nil || g.Names != nil || g.Arguments != nil):
		problem = "action is required: one of list, describe, call, batch, show, hide"
	case (g.Action == "describe" || g.Action == "call") && g.Name == "":
		problem = g.Action + " needs name: a tool's name"
	case (g.Action == "show" || g.Action == "hide") && g.Name == "" && len(g.Names) == 0:
		problem = g.Action + " needs name or names"
	case g.Action == "batch" && g.Calls == nil:
		problem = "batch needs calls: an array of {name, arguments}"
	case g.Action == "call" && (len(g.Names) > 0 || !isEmpty(g.Calls)):
		problem = "call runs one tool, by name and arguments. For several, use batch with calls"
	case g.Action == "batch" && (g.Name != "" || len(g.Names) > 0 || !isEmpty(g.Arguments)):
		problem = "batch takes each tool's name and arguments inside calls, not beside it"
	default:
		return nil
	}
	return tools.BadArguments(problem, "")
}

// isEmpty allows for models that fill in every parameter. The value is compact, as conform has encoded it.
func isEmpty(value json.RawMessage) bool { return len(value) <= len("[]") }

func (s *server) batch(ctx context.Context, c *call, given gatewayArguments) (ipc.Answer, error) {
	calls, err := tools.ParseBatch(string(given.Calls))
	if err != nil {
		return ipc.Answer{}, err
	}
	catalogue, _ := s.storedCatalogue() // The Editor has the last word on names.
	listing := tools.NewListing(catalogue, "")
	for i, one := range calls {
		if entry, err := listing.Find(one.Name); err == nil {
			calls[i].Name = entry.Name
		} else if tools.IsServers(one.Name) {
			return ipc.Answer{}, tools.BadArguments(one.Name+" cannot be part of a batch", "Call it by itself.")
		}
	}
	return tools.WithText(s.send(ctx, c, tools.BatchRequest(calls, given.KeepGoing))), nil
}

// consult does the actions that need only the disk.
func (s *server) consult(ctx context.Context, given gatewayArguments) (string, error) {
	client, err := s.editors.connect(ctx)
	if err != nil {
		return "", err
	}
	catalogue, err := tools.AwaitCatalogue(ctx, client, s.options.Timeout)
	if err != nil {
		return "", err
	}
	listing := s.listing(catalogue)
	if given.Name != "" {
		given.Names = append(given.Names, given.Name)
	}
	defer s.refresh()
	switch given.Action {
	case "show":
		return listing.SetVisibility(s.editors.project(), given.Names, nil)
	case "hide":
		return listing.SetVisibility(s.editors.project(), nil, given.Names)
	case "describe":
		entry, err := listing.Find(given.Name)
		return entry.Describe(tools.GatewayExample), err
	}
	return listing.String(), nil
}
