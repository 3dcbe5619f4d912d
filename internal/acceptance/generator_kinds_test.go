//go:build unix

package acceptance

import (
	"fmt"
	"strings"
)

// These are the kinds of statement and declaration that a generated program mixes.

func (g *generator) variable() {
	name, typ := g.variableName(), pick(g, g.types...)
	switch {
	case isAnonymous(typ) || g.oneIn(2):
		g.run("var %s = «%s»;", name, typ)
	case g.oneIn(2):
		g.run("%s %s; %[2]s = «%[1]s»;", typ, name)
	default:
		first := g.variableName()
		g.run("%s %s = «%[1]s», %[3]s = «bool» ? %[2]s : «%[1]s»;", typ, first, name)
		g.offerVariable(typ, inLambda, first)
	}
	g.offerVariable(typ, inLambda, name)
}

// sharedVariable is one that methods and types use, which ordinary C# calls a static field.
func (g *generator) sharedVariable() {
	name, typ := g.variableName(), g.namedType()
	assignment := g.code(inMain, "%s = «%s»;", name, typ)
	g.parts = append(g.parts, part{
		snippet: pick(g, "var", typ) + " " + assignment, member: "public static " + typ + " " + name + ";", statement: assignment,
	})
	g.offerVariable(typ, inType, name)
}

func (g *generator) property() {
	name, typ := g.name("Level", "Best"), g.namedType()
	if g.oneIn(3) {
		g.member("%s %s => «%[1]s»;", typ, name)
	} else {
		value := g.code(inMember, "«%s»", typ)
		g.parts = append(g.parts, part{
			snippet:   fmt.Sprintf("%s %s { get; %s} = %s;", typ, name, pick(g, "", "set; "), value),
			member:    fmt.Sprintf("public static %s %s { get; set; }", typ, name),
			statement: name + " = " + value + ";",
		})
	}
	g.offer(typ, inType, "%s", name)
	g.later(func() { g.observe(name) })
}

func (g *generator) deconstruction() {
	a, b, first, second := g.variableName(), g.variableName(), g.namedType(), pick(g, g.types...)
	g.run(pick(g,
		"var (%[1]s, %[2]s) = («%[3]s», «%[4]s»);",
		"(%[3]s %[1]s, var %[2]s) = («%[3]s», «%[4]s»);",
		"var (%[1]s, (_, %[2]s)) = («%[3]s», («any», «%[4]s»));",
	), a, b, first, second)
	g.offerVariable(first, inLambda, a)
	g.offerVariable(second, inLambda, b)
}

func (g *generator) constant() {
	name, typ, value := g.name("Max", "Tag"), "int", fmt.Sprint(g.IntN(9), " + ", g.IntN(9))
	if g.oneIn(2) {
		typ, value = "string", `"c" + nameof(Seen)`
	}
	code := fmt.Sprintf("const %s %s = %s;", typ, name, value)
	g.parts = append(g.parts, part{snippet: code, member: "public " + code})
	g.offer(typ, inType, "%s", name)
	g.later(func() { g.observe("(object)«" + typ + "» is " + name) })
}

func (g *generator) outVariable() {
	name := g.variableName()
	g.run(pick(g, "%s;", "Seen.Add(%s);", "if (%s) Seen.Add(«any»);", "switch (%s) { case false: Seen.Add(«any»); break; }"),
		fmt.Sprintf("int.TryParse(«string», out %s %s)", pick(g, "var", "int"), name))
	g.offerVariable("int", inLambda, name)
}

// pattern uses its variable at once, because that ends with its call.
func (g *generator) pattern() {
	name, typ := g.variableName(), pick(g, simpleTypes...)
	use := g.withLocal(name, typ, func() string { return g.code(inMain, "Seen.Add(%s + «string»);", name) })
	g.run(pick(g,
		"if ((object)«simple» is %[1]s %[2]s) %[3]s",
		"if (!((object)«%[1]s» is %[1]s %[2]s)) throw new Exception(); %[3]s",
		"switch ((object)«simple») { case %[1]s %[2]s when «bool»: %[3]s break; default: Seen.Add(«any»); break; }",
	), typ, name, use)
}

// change is a statement that changes a variable, if there is one.
func (g *generator) change(where scope) string {
	name, typ, found := g.anyVariable(where)
	if !found {
		return g.code(where, "Seen.Add(«any»);")
	}
	choices := []string{name + " = «" + typ + "»;", "(" + name + ", _) = («" + typ + "», «any»);"}
	switch typ {
	case "int", "long", "double":
		choices = append(choices, name+"++;", name+" -= «int»;")
	case "string":
		choices = append(choices, name+" += «simple»;")
	case "List<int>":
		choices = append(choices, name+".Add(«int»);")
	case "int[]":
		choices = append(choices, name+"[0] += «int»;")
	}
	return g.code(where, "%s", pick(g, choices...))
}

func (g *generator) mutation() { g.run("%s", g.change(inMain)) }

func (g *generator) block() {
	name := pick(g, "i", "j")
	body := g.withLocal(name, "int", func() string { return g.change(inMain) + g.code(inMain, " Seen.Add(%s + «int»);", name) })
	g.run(pick(g,
		"for (int %[1]s = 0; %[1]s < 2; %[1]s++) { %[2]s }",
		"foreach (var %[1]s in «int[]».Take(2).ToArray()) { %[2]s }",
		"{ var %[1]s = «int»; %[2]s }",
		"try { var %[1]s = «int»; %[2]s if («bool») throw new IOException(); } catch (IOException) { Seen.Add(«any»); }",
		"{ int %[1]s = 0; do { %[2]s } while (++%[1]s < 2); }",
	), name, body)
}

// function is a parameter list and a body that changes a variable, with the parameter's type.
func (g *generator) function(where scope, result string) (parameters, body, takes string) {
	name, takes := g.parameter()
	body = g.withLocal(name, takes, func() string { return g.code(where, "{ %s return «%s»; }", g.change(where), result) })
	return "(" + takes + " " + name + ")", body, takes
}

func (g *generator) closure() {
	name, result := g.name("step", "Next"), g.namedType()
	parameters, body, takes := g.function(inLambda, result)
	g.run(pick(g,
		"Func<%[1]s, %[2]s> %[3]s = %[4]s => %[5]s;", "Func<%[1]s, %[2]s> %[3]s = delegate %[4]s %[5]s;", "%[2]s %[3]s%[4]s %[5]s",
	), takes, result, name, parameters, body)
	g.offer(result, inLambda, "%s(«%s»)", name, takes)
	g.later(func() { g.observe(name + "(«" + takes + "»)") })
}

func (g *generator) method() {
	name, result := g.name("Roll", "Spawn"), g.namedType()
	parameters, body, takes := g.function(inMember, result)
	g.member("%s %s%s %s", result, name, parameters, body)
	g.offer(result, inType, "%s(«%s»)", name, takes)
	g.offer(result, inType, "new Func<%s, %s>(%s)(«%[1]s»)", takes, result, name)
	g.later(func() { g.observe(name + "(«" + takes + "»)") })
}

func (g *generator) refMethod() {
	name := g.name("Swap")
	g.member("T %s<T>(ref T place, in T next) { var old = place; place = next; Seen.Add(«any»); return old; }", name)
	for range 2 {
		g.later(func() {
			if variable, typ, found := g.anyVariable(inMain); found {
				g.observe(g.code(inLambda, "%s(ref %s, «%s»)", name, variable, typ))
			}
		})
	}
}

// signatures is some overloads' parameter lists, of which one takes anything, and no two are ever ambiguous.
func (g *generator) signatures(this string) []string {
	lists := shuffled(g, "(%sint a)", "(%slong a)", "(%sdouble a)", "(%sstring a, int b = 3)", "(%sbool a, params int[] b)",
		"(%sIEnumerable<int> a)", "(%sList<int> a)")[:1+g.IntN(3)]
	lists = shuffled(g, append(lists, pick(g, "(%sobject a)", "<T>(%sT a)"))...)
	for i, list := range lists {
		lists[i] = fmt.Sprintf(list, this)
	}
	return lists
}

// inTurn declares each signature in a step of its own, and then calls done.
func (g *generator) inTurn(signatures []string, declare func(signature string), done func()) {
	declare(signatures[0])
	if len(signatures) == 1 {
		done()
		return
	}
	g.later(func() { g.inTurn(signatures[1:], declare, done) })
}

// offerAndObserve also makes sure that a later step uses the form.
func (g *generator) offerAndObserve(typ string, needs scope, format string, args ...any) {
	g.offer(typ, needs, format, args...)
	g.later(func() { g.observe(fmt.Sprintf(format, args...)) })
}

func (g *generator) overloads() {
	name, likeObjects := g.trickyName("method")
	needs, arguments, signatures := inType, "", g.signatures("")
	if likeObjects {
		needs = inMember
	}
	if strings.HasSuffix(name, "Equals") && g.oneIn(2) {
		// What these do not take falls to object's own static method.
		arguments, signatures = ", «simple»", shuffled(g, "(int a, int b)", "(double a, double b)", "(string a, object b)")[:2]
	}
	g.inTurn(signatures, func(signature string) {
		g.member(`string %s%s => "%[2]s" + a + «simple»;`, name, signature)
	}, func() {
		if name == "ReferenceEquals" && arguments != "" {
			arguments = ", «int»" // Whether two strings are one object is the runtime's business.
		}
		g.offerAndObserve("string", needs, `("" + %s(«any»%s))`, name, arguments)
		g.offerAndObserve("string", needs, `((string)("" + %s((dynamic)«simple»%s)))`, name, arguments)
	})
}

// extension declares an extension method at the top level or in a class of its own.
func (g *generator) extension(method string) {
	code := g.code(inType, "static %s", method)
	if g.oneIn(3) {
		g.parts = append(g.parts, part{snippet: code, member: "public " + code})
	} else {
		g.declare("static class %s { public %s }", g.name("Extras"), code)
	}
}

func (g *generator) extensions() {
	name := g.name("Describe")
	// Strings and lists have instance methods of these names, which win.
	if instance := pick(g, "Trim", "ToUpperInvariant", "AsReadOnly"); g.unused[instance] == nil && g.oneIn(2) {
		name, g.unused[instance] = instance, []string{}
	}
	g.inTurn(g.signatures("this "), func(signature string) {
		g.extension(fmt.Sprintf(`string %s%s => "%[2]s" + a + «simple»;`, name, signature))
	}, func() {
		g.offerAndObserve("string", inType, `("" + «any».%s())`, name)
		g.offerAndObserve("string", inType, `("" + «simple».%s())`, name)
	})
}

func (g *generator) linqExtension() {
	name, isLinq := g.trickyName("linq")
	if !isLinq {
		return
	}
	signatures := shuffled(g, "<T>(this IEnumerable<T> a)", "(this List<int> a)", "(this int[] a)", "(this string a)")[:2]
	g.inTurn(signatures, func(signature string) { g.extension("int " + name + signature + " => «int»;") }, func() {
		g.offerAndObserve("int", inType, "«List<int>».Select(n => n %% 99).%s()", name)
		g.offerAndObserve("int", inType, "new List<int> { «int» }.%s()", name)
		g.offerAndObserve("int", inType, "new[] { «int» }.%s()", name)
	})
}

func (g *generator) dataType() {
	name, _ := g.trickyName("type")
	held, kind := pick(g, simpleTypes...), pick(g, "class", "struct", "record")
	add := g.code(inType, "public int Add(int n) { %s return N += n; }", g.change(inType))
	if kind == "record" {
		g.declare("record %s(%s Held) { public int N = «int»; %s }", name, held, add)
		g.offerType(name, "new "+name+"(«"+held+"»)")
		g.offer(name, inType, "(«%s» with { Held = «%s» })", name, held)
	} else {
		initialiser := map[string]string{"class": " = «int»;"}[kind]
		g.declare(`%s %s { public %s Held; public int N { get; set; }%s %s public override string ToString() => Held + "/" + N; }`,
			kind, name, held, initialiser, add)
		g.offerType(name, "new "+name+" { Held = «"+held+"» }")
	}
	g.offer(held, inType, "«%s».Held", name)
	g.offer("int", inType, "«%s».Add(«int»)", name)
	g.later(func() {
		variable := g.variableName()
		g.run("var %s = «%s»;", variable, name)
		g.offerVariable(name, inLambda, variable)
		g.offerAndObserve("int", inLambda, "%s.Add(«int»)", variable)
	})
}

func (g *generator) enum() {
	name, _ := g.trickyName("type")
	g.declare("%senum %s%s { A = 1, B = 2, C = %d }", pick(g, "", "[Flags] "), name, pick(g, "", " : byte"), 4+g.IntN(9))
	g.offerType(name, name+"."+pick(g, "A", "B", "C"))
	g.offer(name, inType, "(«%s» | %[1]s.B)", name)
	g.offer("int", inType, "((int)«%s»)", name)
}

func (g *generator) hierarchy() {
	face, base, derived := g.name("IThing"), g.name("Base"), g.name("Derived")
	typ, access := g.namedType(), pick(g, "public", "protected", "internal", "private protected", "protected internal")
	g.declare("interface %s<T> { T Get(); }", face)
	g.later(func() {
		g.declare("class %s : %s<%s> { %s virtual %[3]s Make() => «%[3]s»; public %[3]s Get() => Make(); }", base, face, typ, access)
		g.offer(typ, inType, "new %s().Get()", base)
		g.later(func() {
			g.declare("class %s : %s { %s override %s Make() => «bool» ? base.Make() : «%[4]s»; }", derived, base, access, typ)
			g.offerAndObserve(typ, inType, "((%s<%s>)new %s()).Get()", face, typ, derived)
		})
	})
}

// namespace declares a type whose name other namespaces, and the program's own types, may have too.
func (g *generator) namespace() {
	space, name := g.name("Game"), pick(g, "Stats", "Math", "Text", "Path")
	// The name is hidden inside, so the value comes from outside.
	g.declare("%s %s { public static class %s { public static int Total; public static int Add(int n) => Total += n + %d; } }",
		pick(g, "namespace", "static class"), space, name, g.IntN(9))
	g.offerAndObserve("int", inType, "%s.%s.Add(«int»)", space, name)
}

func (g *generator) anonymous() {
	names, first, second := shuffled(g, "Id", "Name", "Length"), pick(g, simpleTypes...), pick(g, g.types...)
	typ := fmt.Sprintf("{ %s %s, %s %s }", first, names[0], second, names[1])
	g.offerType(typ, fmt.Sprintf("new { %s = «%s», %s = «%s» }", names[0], first, names[1], second))
	g.offer(first, inType, "«%s».%s", typ, names[0])
	g.offer(second, inType, "«%s».%s", typ, names[1])
	kept, seen := g.variableName(), g.name("seen")
	g.run("var %s = «%s»;", kept, typ)
	g.run("var %s = new HashSet<object> { %s };", seen, kept)
	g.offerVariable(typ, inLambda, kept)
	g.offerAndObserve("bool", inLambda, "%s.Add(new { %s.%s, %[2]s.%[4]s })", seen, kept, names[0], names[1])
}

func (g *generator) tuple() {
	first, second, a, b := g.namedType(), pick(g, simpleTypes...), g.name("a"), g.name("b")
	typ := fmt.Sprintf("(%s %s, %s %s)", first, a, second, b)
	g.offerType(typ, fmt.Sprintf("(%s: «%s», %s: «%s»)", a, first, b, second))
	g.offer(first, inType, "«%s».%s", typ, a)
	g.offer(second, inType, "«%s».%s", typ, b)
}

// caller observes only what both sides can agree on: the names of members, and the distance between lines.
func (g *generator) caller() {
	who, line, user := g.name("Who"), g.name("Line"), g.name("Load")
	g.member(`string %s([System.Runtime.CompilerServices.CallerMemberName] string name = "") => name;`, who)
	g.member(`int %s([System.Runtime.CompilerServices.CallerLineNumber] int line = 0) => line;`, line)
	g.later(func() { g.observe(line + "() + «int» -\n" + line + "()") })
	g.inTurn(g.signatures(""), func(signature string) {
		g.member("string %s%s => %s + «string»;", user, signature, pick(g, who+"()", "new Func<string>(() => "+who+"())()"))
	}, func() { g.offerAndObserve("string", inType, "%s(«any»)", user) })
}

func (g *generator) dynamic() {
	name, typ := g.variableName(), pick(g, "int", "long", "string")
	if g.oneIn(2) {
		g.run("dynamic %s = new { Value = «%s» };", name, typ)
		g.offerAndObserve(typ, inLambda, "((%s)%s.Value)", typ, name)
		return
	}
	g.run("dynamic %s = «%s»;", name, typ)
	g.offerAndObserve(typ, inLambda, "((%s)(%s += «int»))", typ, name)
}

// pointer keeps its variable from other code, since C# cannot take the address of one that a lambda captures.
func (g *generator) pointer() {
	name, typ := g.variableName(), pick(g, "int", "long", "double")
	g.run("var %s = «%s»;", name, typ)
	g.later(func() {
		g.run("%s", g.code(inLambda, "unsafe { %s* p = &%s; *p += «int»; fixed (int* q = «int[]») *p += ++*q; }", typ, name))
		g.later(func() { g.observe(name) })
	})
}

// asyncOrRef chooses because C# 9 allows no ref variable in a method that awaits.
func (g *generator) asyncOrRef() {
	if g.async {
		name, typ := g.name("Fetch"), g.namedType()
		g.member("async System.Threading.Tasks.Task<%s> %s() { await System.Threading.Tasks.Task.Yield(); %s return «%[1]s»; }",
			typ, name, g.change(inMember))
		g.offerAndObserve(typ, inMain, "(await %s())", name)
	} else if variable, typ, found := g.anyVariable(inMain); found {
		g.run("ref var %s = ref %s; %[1]s = «%[3]s»;", g.name("alias"), variable, typ)
	}
}
