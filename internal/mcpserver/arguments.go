package mcpserver

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"unityrepl/abilities"
	"unityrepl/internal/tools"
	"unityrepl/ipc"
)

const timeoutProperty = `"timeout": {"type": "number", "description": "Seconds to allow. The default is usually 60."}`

const timeoutOnlySchema = `{"type": "object", "properties": {` + timeoutProperty + `}}`

// parameter is the part of JSON Schema that the server's own tools use.
type parameter struct {
	Type  string     `json:"type"`
	Enum  []string   `json:"enum"`
	Items *parameter `json:"items"`
}

// conform checks arguments as the Editor checks those of its tools, and is as lenient:
// null is absent, any value may come as a string, and a choice may be in any letter case.
func conform(tool abilities.Tool, given json.RawMessage) (json.RawMessage, error) {
	var schema struct {
		Properties map[string]parameter `json:"properties"`
		Required   []string             `json:"required"`
	}
	var arguments map[string]json.RawMessage
	if err := errors.Join(json.Unmarshal(tool.InputSchema, &schema), json.Unmarshal(given, &arguments)); err != nil {
		return nil, err
	}
	maps.DeleteFunc(arguments, func(_ string, value json.RawMessage) bool { return tools.IsNull(value) })
	hint := tool.Name + " takes " + strings.Join(slices.Sorted(maps.Keys(schema.Properties)), ", ") + "."
	for _, name := range slices.Sorted(maps.Keys(arguments)) {
		wanted, known := schema.Properties[name]
		if !known {
			return nil, tools.BadArguments(fmt.Sprintf("unknown parameter %.80q", name), hint)
		}
		value, fits := wanted.convert(arguments[name])
		if !fits {
			return nil, tools.BadArguments(fmt.Sprintf("%s must be %v, not %.80s", name, wanted, arguments[name]), "")
		}
		arguments[name] = value
	}
	for _, name := range schema.Required {
		if arguments[name] == nil {
			return nil, tools.BadArguments(fmt.Sprintf("%s is required: %v", name, schema.Properties[name]), hint)
		}
	}
	return json.Marshal(arguments)
}

func (p parameter) convert(given json.RawMessage) (value json.RawMessage, fits bool) {
	text := tools.Unquoted(given)
	value = json.RawMessage(strings.TrimSpace(text))
	switch p.Type {
	case "string":
		if at := slices.IndexFunc(p.Enum, func(choice string) bool { return strings.EqualFold(choice, text) }); at >= 0 {
			return json.RawMessage(`"` + p.Enum[at] + `"`), true
		}
		return given, given[0] == '"' && p.Enum == nil
	case "boolean":
		value = json.RawMessage(strings.ToLower(string(value)))
		return value, decodes[bool](value)
	case "integer":
		return value, decodes[int64](value)
	case "number":
		return value, decodes[float64](value)
	case "object":
		return value, decodes[map[string]json.RawMessage](value)
	}
	var items []json.RawMessage
	if json.Unmarshal(value, &items) != nil {
		items = []json.RawMessage{given}
	}
	for i, item := range items {
		if items[i], fits = p.Items.convert(item); !fits {
			return nil, false
		}
	}
	value, err := json.Marshal(items)
	return value, err == nil
}

func decodes[T any](value json.RawMessage) bool {
	var decoded *T
	return json.Unmarshal(value, &decoded) == nil && decoded != nil
}

func (p parameter) String() string {
	switch {
	case p.Enum != nil:
		return "one of " + strings.Join(p.Enum, ", ")
	case p.Items != nil:
		return "an array of " + p.Items.Type + "s"
	case p.Type == "integer" || p.Type == "object":
		return "an " + p.Type
	}
	return "a " + p.Type
}

func (c *call) readTimeout(arguments json.RawMessage) error {
	var given struct {
		Seconds *float64 `json:"timeout"`
	}
	if err := json.Unmarshal(arguments, &given); err != nil || given.Seconds == nil {
		return err
	}
	if seconds, most := *given.Seconds, ipc.MaxTimeout.Seconds(); seconds < 0.001 || seconds > most {
		return tools.BadArguments(fmt.Sprintf("timeout must be from 0.001 to %.0f seconds, not %v", most, seconds), "")
	}
	c.timeout = time.Duration(*given.Seconds * float64(time.Second))
	return nil
}
