//go:build unix

package acceptance

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// part is a statement or declaration, or a few that must share a call. Snippet is what repl gets. The other fields
// are what it means in ordinary C#: a type of the namespace, a member of the main class, or a statement of Main.
type part struct{ snippet, declaration, member, statement string }

// scope says where code stands. Each scope can use whatever those before it can.
type scope int

const (
	inType   scope = iota
	inMember       // can call methods named like object's, which a type's own would hide
	inLambda       // can use Main's locals
	inMain         // can await
)

// form is one way to write an expression of a type.
type form struct {
	typ   string
	needs scope
	// leaf is true of variables and literals, which end an expression that is deep enough.
	leaf, variable bool
	write          func() string
}

// generator writes one program. Every declaration adds forms, from which all later expressions draw, and that mixes
// the kinds. A name is offered only once its last overload is declared, because a call cannot see the future.
type generator struct {
	*rand.Rand
	parts []part
	forms []form
	// types holds C# spellings, and an anonymous type as its members in braces.
	types []string
	// pending holds the next steps of declarations that take several, so that other code comes between them.
	pending []func()
	// unused holds the names with another meaning that the program may still declare, by the kind of declaration.
	unused       map[string][]string
	scope        scope
	depth, names int
	async        bool
}

const (
	programSteps = 30
	traceClass   = `static class Seen { static string all = ""; public static string All => all;
  public static void Add(object x) { var s = x is IEnumerable<int> xs ? string.Join(",", xs) : "" + x;
    all += "[" + s.Substring(0, System.Math.Min(s.Length, 200)) + "]\n"; } }`
)

var simpleTypes = []string{"int", "long", "double", "bool", "string"}

func generateProgram(random *rand.Rand) []part {
	g := &generator{Rand: random, scope: inMain, async: random.IntN(2) == 0}
	g.types = slices.Concat(simpleTypes, []string{"List<int>", "int[]"})
	g.unused = map[string][]string{
		"type":   shuffled(g, "Text", "Math", "Collections", "Generic", "Threading", "Tasks", "Linq", "Path", "StringBuilder"),
		"method": shuffled(g, "Equals", "ToString", "GetHashCode", "GetType", "ReferenceEquals"),
		"linq":   shuffled(g, "Sum", "Count", "Max", "Min", "First", "Last"),
	}
	g.offerBuiltIns()
	g.declare(traceClass)
	kinds := []func(){
		g.variable, g.variable, g.sharedVariable, g.sharedVariable, g.deconstruction, g.constant, g.outVariable, g.pattern,
		g.mutation, g.mutation, g.block, g.closure, g.method, g.refMethod, g.overloads, g.extensions, g.linqExtension,
		g.dataType, g.dataType, g.enum, g.hierarchy, g.namespace, g.property, g.anonymous, g.tuple, g.caller,
		g.dynamic, g.pointer, g.asyncOrRef,
	}
	for step := 0; step < programSteps || len(g.pending) > 0; step++ {
		if len(g.pending) > 0 && (step >= programSteps || g.oneIn(3)) {
			next := g.pending[0]
			g.pending = g.pending[1:]
			next()
		} else {
			pick(g, kinds...)()
		}
		if g.oneIn(2) {
			g.observe(g.expr(pick(g, g.types...)))
		}
	}
	for _, f := range g.forms {
		if f.variable {
			g.observe(f.write())
		}
	}
	return g.parts
}

// splitProgram joins the parts into calls, some of which leave out the last semicolon or end in a comment.
func splitProgram(random *rand.Rand, parts []part) (calls []string) {
	g := &generator{Rand: random}
	partsPerCall, call := pick(g, 2, 5, 10, 20), ""
	for i, p := range parts {
		call += p.snippet
		if i < len(parts)-1 && !g.oneIn(partsPerCall) {
			call += pick(g, " ", "\n", "\n", " // a note; }\n")
			continue
		}
		if g.oneIn(3) {
			call = strings.TrimSuffix(call, ";")
		}
		calls, call = append(calls, call+pick(g, "", "", " // the end", " /* ; */", "\n// \"\n")), ""
	}
	return calls
}

// wholeProgram is the parts as ordinary C#, with Program.Run in the given namespace.
func wholeProgram(namespace string, parts []part) string {
	var declarations, members, statements strings.Builder
	for _, p := range parts {
		addLine(&declarations, p.declaration)
		addLine(&members, p.member)
		addLine(&statements, p.statement)
	}
	signature := "void Run()"
	if strings.Contains(statements.String(), "await ") {
		signature = "void Run() => RunAsync().Wait(); static async System.Threading.Tasks.Task RunAsync()"
	}
	return fmt.Sprintf("namespace %s {\nusing static Program;\n%sstatic class Program {\n%spublic static %s {\n%s}}}\n",
		namespace, &declarations, &members, signature, &statements)
}

func addLine(text *strings.Builder, line string) {
	if line != "" {
		text.WriteString(line + "\n")
	}
}

func pick[T any](g *generator, choices ...T) T { return choices[g.IntN(len(choices))] }

func shuffled(g *generator, choices ...string) []string {
	choices = slices.Clone(choices)
	g.Shuffle(len(choices), func(i, j int) { choices[i], choices[j] = choices[j], choices[i] })
	return choices
}

func (g *generator) oneIn(n int) bool { return g.IntN(n) == 0 }

func (g *generator) later(step func()) { g.pending = append(g.pending, step) }

func (g *generator) name(stems ...string) string {
	g.names++
	return fmt.Sprint(pick(g, stems...), g.names)
}

func (g *generator) variableName() string {
	return g.name("hp", "item", "_n", "größe", "@value", "Total")
}

// trickyName is often a name that already means something else, and otherwise a new one.
func (g *generator) trickyName(kind string) (name string, tricky bool) {
	if len(g.unused[kind]) == 0 || g.oneIn(2) {
		return g.name("Loot", "Hit", "Wave"), false
	}
	name, g.unused[kind] = g.unused[kind][0], g.unused[kind][1:]
	return name, true
}

func (g *generator) namedType() string {
	return pick(g, slices.DeleteFunc(slices.Clone(g.types), isAnonymous)...)
}

func isAnonymous(typ string) bool { return strings.HasPrefix(typ, "{") }

// fill replaces each «type» with a random expression of it. «any» is of any type, and «simple» of a simple one.
func (g *generator) fill(template string) string {
	before, rest, found := strings.Cut(template, "«")
	if !found {
		return template
	}
	typ, after, _ := strings.Cut(rest, "»")
	switch typ {
	case "any":
		typ = pick(g, g.types...)
	case "simple":
		typ = pick(g, simpleTypes...)
	}
	return before + g.expr(typ) + g.fill(after)
}

// code formats a template and fills it as code that stands in the given scope.
func (g *generator) code(where scope, format string, args ...any) string {
	outer := g.scope
	g.scope = min(outer, where)
	defer func() { g.scope = outer }()
	return g.fill(fmt.Sprintf(format, args...))
}

// expr is an expression of exactly that type, which needs no brackets around it.
func (g *generator) expr(typ string) string {
	fitting := slices.DeleteFunc(slices.Clone(g.forms), func(f form) bool { return f.typ != typ || f.needs > g.scope })
	g.depth++
	defer func() { g.depth-- }()
	if g.depth > 2 || g.oneIn(4) {
		if leaves := slices.DeleteFunc(slices.Clone(fitting), func(f form) bool { return !f.leaf }); len(leaves) > 0 {
			return pick(g, leaves...).write()
		}
		return fitting[0].write() // A type's first form constructs it from older types, so this ends.
	}
	// The later of two draws favours what the program has declared over what is built in.
	return fitting[max(g.IntN(len(fitting)), g.IntN(len(fitting)))].write()
}

func (g *generator) offer(typ string, needs scope, format string, args ...any) {
	template := fmt.Sprintf(format, args...)
	g.forms = append(g.forms, form{
		typ: typ, needs: needs, leaf: !strings.Contains(template, "«"), write: func() string { return g.fill(template) },
	})
}

func (g *generator) offerVariable(typ string, needs scope, name string) {
	g.forms = append(g.forms, form{typ: typ, needs: needs, leaf: true, variable: true, write: func() string { return name }})
}

// offerType adds a type, given the template that constructs it.
func (g *generator) offerType(typ, constructor string) {
	g.types = append(g.types, typ)
	g.offer(typ, inType, "%s", constructor)
	g.offer(typ, inType, "(«bool» ? «%s» : «%[1]s»)", typ)
	g.offer(typ, inType, "new[] { «%s», «%[1]s» }[1]", typ)
	g.offer("bool", inType, "«%s».Equals(«%[1]s»)", typ)
	g.offer("string", inType, "«%s».ToString()", typ)
}

// anyVariable is a variable that code in the scope can assign, if there is one.
func (g *generator) anyVariable(where scope) (name, typ string, found bool) {
	variables := slices.DeleteFunc(slices.Clone(g.forms), func(f form) bool { return !f.variable || f.needs > where })
	if len(variables) == 0 {
		return "", "", false
	}
	chosen := pick(g, variables...)
	return chosen.write(), chosen.typ, true
}

// parameter is a name and a type. It sometimes hides a variable, with the same type so that its forms stay valid.
func (g *generator) parameter() (name, typ string) {
	if name, typ, found := g.anyVariable(inMain); found && !isAnonymous(typ) && g.oneIn(2) {
		return name, typ
	}
	return "arg", g.namedType()
}

// withLocal is code that can also use a name which only it can see.
func (g *generator) withLocal(name, typ string, write func() string) string {
	outer := len(g.forms)
	for range 4 {
		g.offer(typ, inType, "%s", name)
	}
	defer func() { g.forms = g.forms[:outer] }()
	return write()
}

func (g *generator) run(format string, args ...any) {
	code := g.code(inMain, format, args...)
	g.parts = append(g.parts, part{snippet: code, statement: code})
}

func (g *generator) observe(expression string) { g.run("Seen.Add(%s);", expression) }

func (g *generator) declare(format string, args ...any) {
	code := g.code(inType, format, args...)
	g.parts = append(g.parts, part{snippet: code, declaration: code})
}

func (g *generator) member(format string, args ...any) {
	code := g.code(inMember, format, args...)
	g.parts = append(g.parts, part{snippet: pick(g, "", "", "static ", "public static ") + code, member: "public static " + code})
}

// offerBuiltIns avoids whatever can throw, and fractions that Mono and .NET print differently.
func (g *generator) offerBuiltIns() {
	for typ, literal := range []func() string{
		func() string { return fmt.Sprint(g.IntN(20)) },
		func() string { return fmt.Sprint(g.IntN(20), "L") },
		func() string { return fmt.Sprint(g.IntN(20), ".5") },
		func() string { return pick(g, "true", "false") },
		func() string { return pick(g, `"a"`, `"12"`, `"é;"`, `"// no"`, `@"}\"`, `"7"`) },
	} {
		g.forms = append(g.forms, form{typ: simpleTypes[typ], leaf: true, write: literal})
	}
	for _, builtIn := range [][]string{
		{
			"int", "(«int» + «int»)", "(«int» * 3 - «int»)", "(«bool» ? «int» : «int»)", "«string».Length", "«int[]»[0]",
			"System.Math.Max(«int», «int»)", "(«int» switch { < 5 => «int», _ => «int» })",
		},
		{"long", "(«long» + «int»)"},
		{"double", "(«double» - «int»)"},
		{"bool", "(«int» < «long»)", "(«bool» && !«bool»)", "((object)«any» is int or string)", "object.Equals(«any», «any»)"},
		{
			"string", "(«string» + «any»)", `$"<{«int»}>"`, "new System.Text.StringBuilder(«string»).Append(«int»).ToString()",
			"System.IO.Path.GetExtension(«string»)", `string.Join("+", «List<int>»)`,
		},
		{"List<int>", "new List<int> { «int», «int» }", "new System.Collections.Generic.List<int>(«int[]»)"},
		{"int[]", "new[] { «int», «int» }", "System.Linq.Enumerable.ToArray(«List<int>»)"},
	} {
		for _, template := range builtIn[1:] {
			g.offer(builtIn[0], inType, "%s", template)
		}
	}
	g.forms = append(g.forms, form{typ: "List<int>", write: func() string {
		source := g.expr("int[]")
		return g.withLocal("x", "int", func() string { return g.code(inLambda, "%s.Select(x => «int» %% 99).ToList()", source) })
	}})
	// The other LINQ names wait for linqExtension, which would change what an earlier use means.
	for _, name := range g.unused["linq"][:2] {
		g.offer("int", inType, "«int[]».Select(n => n %% 99).%s()", name)
	}
	g.unused["linq"] = g.unused["linq"][2:]
	if g.async {
		for _, typ := range simpleTypes {
			g.offer(typ, inMain, "(await System.Threading.Tasks.Task.FromResult(«%s»))", typ)
		}
	}
}
