package catalog

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"github.com/kuberepro/kuberepro/harness/image"
	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/catalog/format"
	"github.com/kuberepro/kuberepro/internal/kubespray"
	"github.com/kuberepro/kuberepro/internal/text/plain"
	"github.com/kuberepro/kuberepro/internal/text/suggest"
)

// builder turns one file into a scenario. It notes each mistake and goes on, so that all are reported at once.
type builder struct {
	Entry
	// from is the folder of the file that is being read: the scenario's, or that of the presets.
	from     folder
	problems []error

	// anyFailureCounts says that the scenario judges a checkout by no message of its own.
	anyFailureCounts bool
	// namedFailures holds the texts by which such a scenario does name a failure.
	namedFailures []string
	// presetFiles counts the console's files that come from presets, and so come first.
	presetFiles int

	// printing is the fix whose steps are being built, if they are those that readers are shown.
	printing *format.Fix

	namedSteps  map[string]named[[]format.Step]
	namedChecks map[string]named[format.Keep]

	presets []string
	plays   []kubespray.Play
	modules map[string]*image.Module
	roots   map[string]*image.Image
}

func (b *builder) problem(at format.Place, message string) {
	if at.File() == "" { // it is only in memory
		b.problems = append(b.problems, errors.New(message))
		return
	}
	b.problems = append(b.problems, at.Problem(message))
}

// choose notes a mistake unless the typed name is one of those known.
func (b *builder) choose(at format.Place, what, typed string, known []string) bool {
	switch {
	case slices.Contains(known, typed):
		return true
	case len(known) == 0:
		b.problem(at, fmt.Sprintf("there is no %s %q, nor any other; declare it first", what, typed))
	default:
		b.problem(at, fmt.Sprintf("there is no %s %q; did you mean %s? There are %s", what, typed, suggest.Nearest(typed, known), strings.Join(known, ", ")))
	}
	return false
}

// exactlyOne notes a mistake unless just one of the keys is given.
func (b *builder) exactlyOne(at format.Place, keys string, given ...bool) bool {
	if count := len(slices.DeleteFunc(given, func(is bool) bool { return !is })); count != 1 {
		b.problem(at, fmt.Sprintf("give exactly one of %s here, not %d", keys, count))
		return false
	}
	return true
}

func readScenario(source folder, name, project string) (Entry, error) {
	own, err := readFolder(source)
	if err != nil {
		return Entry{}, err
	}
	text, err := fs.ReadFile(own.files, fileName)
	if err != nil {
		return Entry{}, fmt.Errorf("%s: %w", own.show(fileName), err)
	}
	file, top, err := format.Decode[format.Scenario](own.show(fileName), text)
	if err != nil {
		return Entry{}, err
	}
	return build(file, top, own, name, project)
}

// Build makes a scenario of a file's form that is only in memory, and of the other files of its folder.
func Build(name string, file format.Scenario, files fs.FS) (scenario.Scenario, error) {
	entry, err := build(file, format.Place{}, folder{files: files}, name, "")
	return entry.Scenario, err
}

func build(file format.Scenario, top format.Place, own folder, name, project string) (Entry, error) {
	b := &builder{
		Entry: Entry{Top: top, Files: own.files, Dir: own.shown}, from: own,
		modules: map[string]*image.Module{}, roots: map[string]*image.Image{},
		namedSteps: map[string]named[[]format.Step]{}, namedChecks: map[string]named[format.Keep]{},
	}
	b.Name, b.Project = name, oneLine(cmp.Or(file.Project, project))
	// A mistake in the file leaves gaps in the model, which are no mistakes of their own.
	if b.scenario(file, top); len(b.problems) == 0 {
		for _, problem := range b.Problems() {
			if problem.Path == "name" {
				problem.Message += "; rename the folder"
			}
			b.problem(follow(top, problem.Path), problem.Message)
		}
	}
	return b.Entry, errors.Join(b.problems...)
}

// follow finds the path of a scenario.Problem in a file.
func follow(at format.Place, path string) format.Place {
	for key := range strings.SplitSeq(path, ".") {
		if i, err := strconv.Atoi(key); err == nil {
			at = at.Index(i)
		} else {
			at = at.Key(key)
		}
	}
	return at
}

func (b *builder) scenario(file format.Scenario, top format.Place) {
	b.Title, b.Report, b.Cause = oneLine(file.Title), oneLine(file.Report), strings.TrimSpace(file.Cause)
	b.Kubernetes, b.Checkout = scenario.Versions(file.Kubernetes), scenario.Commits(file.Checkout)
	b.declare(file.Variables)
	b.StandIns = file.StandIns
	b.bed(file.Bed, top.Key("bed"))
	b.Bed.Nodes = cmp.Or(b.Bed.Nodes, 1)
	b.expectFailure(file)

	var action []scenario.Command
	b.Action, action = b.steps(file.Action, top.Key("action")) // first, since a playbook brings variables
	b.Setup, _ = b.steps(file.Setup, top.Key("setup"))
	b.Trigger, _ = b.steps(file.Trigger, top.Key("trigger"))
	b.Symptom, b.NoFault = b.symptom(file.Symptom, top.Key("symptom")), file.Symptom.None
	b.Health = b.health(file.Health, top.Key("health"))
	b.wrongResult(file, top)
	for i, keep := range file.Keeps {
		b.Keeps = append(b.Keeps, b.keep(keep, top.Key("keeps").Index(i)))
	}
	for _, allowance := range file.Allows {
		b.Allows = append(b.Allows, scenario.Allowance{Rule: scenario.Rule(allowance.Rule), Only: oneLine(allowance.Only), Why: oneLine(allowance.Why)})
	}
	b.advice(file, top, rerunOf(file, action))
	b.diagnosis(file.Diagnosis, top)
	b.addOwnFiles()
}

// oneLine is for text that goes into headings and tables.
func oneLine(text string) string { return strings.Join(strings.Fields(plain.Text(text)), " ") }

func (b *builder) declare(variables []format.Variable) {
	for _, variable := range variables {
		if !slices.ContainsFunc(b.Variables, func(v scenario.Variable) bool { return v.Name == variable.Name }) {
			b.Variables = append(b.Variables, scenario.Variable(variable))
		}
	}
}

func (b *builder) advice(file format.Scenario, top format.Place, rerun string) {
	var names []string
	change := func(change format.Change, at format.Place) (scenario.Step, []scenario.Command) {
		if slices.Contains(names, change.Name) { // as after a copied block
			b.problem(at.Key("name"), fmt.Sprintf("another fix is named %q too; rename one", change.Name))
		}
		names = append(names, change.Name)
		apply, commands := b.steps(change.Apply, at.Key("apply"))
		b.printing = nil
		if settle, _ := b.steps(change.Settle, at.Key("settle")); settle != nil {
			apply = scenario.Steps(apply, settle)
		}
		return apply, commands
	}
	for i, given := range file.Fixes {
		at := top.Key("fixes").Index(i)
		fix := scenario.Fix{Name: oneLine(given.Name), Source: scenario.Source(given.Source), Caution: strings.TrimSpace(given.Caution)}
		b.printing = &given
		fix.Apply, fix.Commands = change(given.Change, at)
		fix.Commands, fix.For, fix.Temporary = forReaders(fix.Commands, rerun), oneLine(given.For), given.Temporary
		b.Fixes = append(b.Fixes, fix)
	}
	for i, given := range file.NonFixes {
		at := top.Key("nonFixes").Index(i)
		advice := scenario.NonFix{Name: oneLine(given.Name), Why: strings.TrimSpace(given.Why)}
		if advice.Apply, _ = change(given.Change, at); given.Symptom != nil {
			advice.Symptom = b.symptom(*given.Symptom, at.Key("symptom"))
		}
		b.NonFixes = append(b.NonFixes, advice)
	}
	for i, given := range file.BadFixes {
		bad := scenario.BadFix{Name: oneLine(given.Name), Why: strings.TrimSpace(given.Why)}
		bad.Apply, _ = change(given.Change, top.Key("badFixes").Index(i))
		b.BadFixes = append(b.BadFixes, bad)
	}
}
