package rule

import (
	"maps"
	"slices"

	"adaptlab/engine/param"
)

// Setting is what a rule is compiled for.
type Setting struct {
	Taps, Samples int
	// Complex says whether x, d and w are complex.
	Complex bool
	// Parameters holds each parameter as a column, which for a number has one entry.
	Parameters map[string]param.List
	Symbols    Symbols
	// Training is the instant from which the update gets decide(y) as its d. It is nil if there is none.
	Training *int
	Paths    Paths
}

// Symbols is the alphabet that decide chooses from: evenly spaced levels, symmetric about 0.
// The zero value is for a scenario that has no symbols.
type Symbols struct {
	// Levels is their number along one axis, which is even. Spacing is the gap between neighbours.
	Levels  int
	Spacing float64
	// Complex says that the imaginary axis has the same levels as the real one.
	Complex bool
}

// restart is the panic that abandons a pass, once it has learnt something that it needed from the start.
type restart struct{}

// findings is what one pass over a rule leaves to the next.
type findings struct {
	kinds     map[string]variableKind
	fixed     parameterSet    // parameters that set a size, a range or an index
	inherited map[string]bool // given names that are read, and also assigned to
	emptied   map[string]bool // counters of loops that never turn
	// spent is the effort of the passes so far.
	spent int
}

// compiler makes one pass over a rule. It checks each statement as it turns it into steps.
type compiler struct {
	*findings
	*Program

	assigned, assignedInLoop map[string]bool
	parameterNames           []string
	given                    map[string]value
	// values has an entry for each name that is set on every path to the statement being compiled.
	values map[string]*value

	scope                *scope
	perSetting, perChunk scope
	inSetup              bool
	mask                 view // the lanes that the statement applies to, if not all
	counters             map[string]bool
	loopDepth            int
	end                  int  // the value of end, or −1 outside an index
	outermost            Span // what to blame if there is too much to compile

	numbers   map[uint64]view
	computed  map[stepKey]computed
	effort    int
	knownWork float64
	unsettled bool
}

// Compile checks the rule for a setting: its names, its sizes, what may be complex, and its indices.
func (r *Rule) Compile(setting Setting) (program *Program, err error) {
	defer catch(&err)
	checkParameters(setting.Parameters)
	program = settle(r.withDecisions(setting.Training).throughSecondaryPath(setting), setting, (*compiler).compileRule)
	program.written = r
	program.optimise()
	program.rehearse()
	program.cost = program.countCost()
	program.findRealForm()
	return program, nil
}

func checkParameters(parameters map[string]param.List) {
	span := Span{Field: "parameters"}
	if len(parameters) > MaxParameters {
		fail(span, "A rule can have at most %d parameters, and this has %d.", MaxParameters, len(parameters))
	}
	for _, name := range slices.Sorted(maps.Keys(parameters)) {
		switch {
		case !isName(name):
			fail(span, "%q cannot name a parameter. Use a letter, and then letters, digits or _, and not a word such as end.", shorten(name))
		case isPerSample(name) || name == "w" || name == "M":
			fail(span, "The lab sets %s, so it cannot be a parameter. Choose another name.", name)
		case parameters[name].Len() == 0:
			fail(span, "The parameter %s needs at least one number.", name)
		}
	}
}

// settle makes passes until one learns nothing new, and returns its program.
func settle(r *Rule, setting Setting, compile func(*compiler)) *Program {
	found := &findings{kinds: map[string]variableKind{}, inherited: map[string]bool{}, emptied: map[string]bool{}}
	for passes := 1; ; passes++ {
		c := newCompiler(r, setting, found)
		if c.attempt(compile) {
			c.compileWork = effortWork*float64(found.spent+c.effort) + c.knownWork*float64(passes)
			return c.Program
		}
		found.spent += c.effort
		if passes == maxPasses || found.spent > 4*maxEffort {
			fail(c.outermost, "This rule is too intricate to check. Use fewer variables, or vector operations in place of loops.")
		}
	}
}

func newCompiler(r *Rule, setting Setting, found *findings) *compiler {
	c := &compiler{
		findings: found,
		Program: &Program{
			rule:         r,
			setting:      setting,
			variables:    map[string]*value{},
			types:        map[*node]nodeType{},
			reached:      map[*statement]bool{},
			loopCounters: map[string]bool{},
		},
		assigned:       assignedIn(r.statements()),
		assignedInLoop: assignedIn(slices.Concat(r.output, r.update)),
		parameterNames: slices.Sorted(maps.Keys(setting.Parameters)),
		values:         map[string]*value{},
		scope:          new(scope),
		inSetup:        true,
		counters:       map[string]bool{},
		end:            -1,
		numbers:        map[uint64]view{},
		computed:       map[stepKey]computed{},
	}
	for _, name := range []string{"w", "x", "d", "y", "e"} {
		c.assignedInLoop[name] = true
	}
	c.declareGiven()
	return c
}

// attempt makes the pass, and reports whether its program is the final one.
func (c *compiler) attempt(compile func(*compiler)) (final bool) {
	defer func() {
		problem := recover()
		if problem != nil && problem != (restart{}) {
			panic(problem)
		}
	}()
	compile(c)
	return !c.unsettled
}

func (c *compiler) compileRule() {
	c.declareWeights()
	c.inheritGiven()
	c.setupSteps = c.within(func() { c.run(c.rule.setup) })
	c.leaveSetup()
	c.sampleSteps = c.within(func() {
		c.readSample()
		c.computeError()
		c.run(c.rule.update)
	})
	c.settingSteps = c.perSetting.steps
	c.chunkSteps = c.perChunk.steps
	c.givenValues = c.given
	c.givenValues["x"] = *c.values["x"]
}

func named(name string) *node { return &node{kind: nameNode, text: name} }

func (c *compiler) declareWeights() {
	kind := variableKind{isComplex: c.setting.Complex, perLane: true}
	c.kinds["w"] = kind
	c.variables["w"] = new(c.newStorage("w", column(c.setting.Taps), kind))
	c.values["w"] = c.variables["w"]
}

// inheritGiven starts each variable that has the name of a given value at that value.
func (c *compiler) inheritGiven() {
	for i := range c.parameters {
		p := &c.parameters[i]
		if c.assigned[p.name] {
			c.inherited[p.name] = true
			p.reload = c.within(func() { c.assign(named(p.name), p.value) })
		}
	}
	c.inheritors = slices.Sorted(maps.Keys(c.inherited))
	c.inheritSteps = c.within(func() {
		for _, name := range c.inheritors {
			if c.values[name] == nil {
				c.assign(named(name), c.given[name])
			}
		}
	})
}

// leaveSetup forgets what the setup computed, wherever the loop or an event may change it.
func (c *compiler) leaveSetup() {
	c.inSetup = false
	for name := range c.values {
		if c.assignedInLoop[name] {
			c.values[name] = c.variables[name]
		}
	}
	for _, p := range c.parameters {
		if c.assigned[p.name] && !p.fixed {
			c.values[p.name] = c.variables[p.name]
		}
	}
	for name := range c.emptied {
		delete(c.values, name)
	}
}

// readSample sets n, x and d.
func (c *compiler) readSample() {
	taps := c.setting.Taps
	components := c.setting.components()
	newSignal := func(length int, r rate) *buffer {
		return &buffer{length: length, role: signalRole, rate: r, perLane: true}
	}
	c.inputs.x = newSignal(taps*components, sampleRate)
	c.inputs.d = newSignal(components, sampleRate)
	c.inputs.e = newSignal(components, sampleRate)
	c.inputs.energy = newSignal(1, signalRate)
	c.inputs.n = &buffer{length: 1, role: givenRole, rate: sampleRate}

	c.provide("n", realValue(scalarShape, c.inputs.n.whole()))
	c.provide("x", c.separated(c.inputs.x))
	c.provide("d", c.separated(c.inputs.d))
}

// separated returns a signal as a column. In a complex one, real and imaginary parts alternate.
func (c *compiler) separated(signal *buffer) value {
	if !c.setting.Complex {
		return realValue(column(signal.length), signal.whole())
	}
	part := func(first int) view {
		return c.gather(signal.whole(), run{first: first, stride: 2, count: signal.length / 2})
	}
	return complexValue(column(signal.length/2), part(0), part(1))
}

// provide sets one of the names that the lab sets at each sample. It needs a variable only if the rule also sets it.
func (c *compiler) provide(name string, v value) {
	if !c.assigned[name] {
		c.values[name] = new(c.settled(v))
		return
	}
	if stored := c.variables[name]; stored != nil && stored.shape != v.shape {
		fail(c.firstTarget(name).span, "The lab sets %s to a %v value at each sample, but this makes it %v. Choose another name.",
			name, v.shape, stored.shape)
	}
	c.assign(named(name), v)
}

// firstTarget returns the first place where the rule assigns to a name.
func (c *compiler) firstTarget(name string) *node {
	var first *node
	walkStatements(c.rule.statements(), func(s *statement) {
		if first == nil && s.target != nil && s.target.text == name {
			first = s.target
		}
	})
	return first
}

// computeError sets y, and reports e = d − y.
func (c *compiler) computeError() {
	reported := c.separated(c.inputs.e)
	if !c.rule.HasOutput() && !c.setting.Complex && !c.rule.Mentions("y") {
		args := []view{c.values["w"].re.view, c.inputs.x.whole(), c.inputs.d.whole()}
		c.add(&step{kind: residualStep, dst: reported.re.view, args: args, rows: c.setting.Taps})
		c.provide("e", reported)
		return
	}
	c.computeOutput()
	d := *c.values["d"]
	if d.isComplex() && !c.setting.Complex {
		fail(c.firstTarget("d").span, "This could make d complex, but the data is real. Choose another name.")
	}
	re, im := c.parts(c.difference(d, *c.values["y"]))
	for part, source := range []view{re, im}[:c.setting.components()] {
		only := []piece{{from: contiguous(0, 1), to: contiguous(0, 1)}}
		c.add(&step{kind: copyStep, dst: c.inputs.e.whole().part(part, 1), args: []view{c.spread(source)}, pieces: only})
	}
	c.provide("e", reported)
}

func (c *compiler) computeOutput() {
	if !c.rule.HasOutput() {
		x := *c.values["x"]
		if x.isComplex() && !c.setting.Complex {
			fail(c.firstTarget("x").span, "This could make x complex, but the data is real. Choose another name.")
		}
		c.provide("y", c.times2D(c.conjugate(c.transpose(*c.values["w"])), x))
		return
	}
	c.run(c.rule.output)
	last := c.rule.output[len(c.rule.output)-1].value.span
	y := c.values["y"]
	switch {
	case y == nil || !assignedIn(c.rule.output)["y"]:
		fail(last, "The output must set y, whichever way each if goes. Leave it empty for y = w'*x.")
	case !y.isScalar():
		fail(c.firstTarget("y").span, "y must be one number, but this makes it %v.", y.shape)
	}
}

func (s Setting) components() int {
	if s.Complex {
		return 2
	}
	return 1
}
