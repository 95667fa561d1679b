package catalog

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/mod/semver"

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

	presets []string
	plays   []kubespray.Play
	modules map[string]*image.Module
	roots   map[string]*image.Image
}

func (b *builder) problem(at format.Place, message string) {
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

// Ginkgo's labels can hold none of these.
var notInLabel = regexp.MustCompile(`[&|!,()/]`)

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
	b := &builder{
		Entry: Entry{Top: top, Files: own.files, Dir: own.shown}, from: own,
		modules: map[string]*image.Module{}, roots: map[string]*image.Image{},
	}
	b.Name, b.Project = name, oneLine(cmp.Or(file.Project, project))
	if err := scenario.CheckName(name); err != nil {
		b.problem(top, err.Error()+"; rename the folder")
	}
	if notInLabel.MatchString(b.Project) {
		b.problem(top.Key("project"), fmt.Sprintf("the project %q is a label, so it cannot hold any of &|!,()/", b.Project))
	}
	if b.scenario(file, top); len(b.problems) == 0 {
		if err := b.Validate(); err != nil {
			b.problem(top, err.Error())
		}
	}
	return b.Entry, errors.Join(b.problems...)
}

func (b *builder) scenario(file format.Scenario, top format.Place) {
	b.Title, b.Report, b.Cause = oneLine(file.Title), oneLine(file.Report), strings.TrimSpace(file.Cause)
	b.versions(file.Kubernetes, top.Key("kubernetes"))
	b.declare(file.Variables, top.Key("variables"))
	b.StandIns = file.StandIns
	b.wholeBed(file.Bed, top.Key("bed"))

	b.Action, _ = b.steps(file.Action, top.Key("action")) // first, since a playbook brings variables
	b.Setup, _ = b.steps(file.Setup, top.Key("setup"))
	b.Trigger, _ = b.steps(file.Trigger, top.Key("trigger"))
	b.Symptom, b.NoFault = b.symptom(file.Symptom, top.Key("symptom")), file.Symptom.None
	b.Health = b.health(file.Health, top.Key("health"))
	b.wrongResult(file, top)
	for i, keep := range file.Keeps {
		b.Keeps = append(b.Keeps, b.keep(keep, top.Key("keeps").Index(i)))
	}
	b.advice(file, top)
	b.diagnosis(file.Diagnosis, top)
	b.addOwnFiles()
	b.commits(file.Checkout, top.Key("checkout"))
	if len(b.Needs()) == 0 { // only the scenario of a patch does without these
		b.require(top, "report", file.Report != "")
		b.require(top, "trigger", len(file.Trigger) > 0)
		b.require(top, "fixes", len(file.Fixes) > 0)
	}
}

func (b *builder) require(at format.Place, key string, given bool) {
	if !given {
		b.problem(at.Key(key), key+" is missing or empty")
	}
}

// oneLine is for text that goes into headings and tables.
func oneLine(text string) string { return strings.Join(strings.Fields(plain.Text(text)), " ") }

func (b *builder) versions(versions format.Versions, at format.Place) {
	b.Kubernetes = scenario.Versions(versions)
	for _, bound := range [][2]string{{"since", versions.Since}, {"until", versions.Until}, {"mended", versions.Mended}} {
		if bound[1] != "" && !semver.IsValid(bound[1]) {
			b.problem(at.Key(bound[0]), fmt.Sprintf("%q is not a version such as v1.33", bound[1]))
		}
	}
}

var commitHash = regexp.MustCompile(`^[0-9a-f]{7,64}$`)

func (b *builder) commits(commits format.Commits, at format.Place) {
	b.Checkout = scenario.Commits(commits)
	for _, bound := range [][2]string{{"until", commits.Until}, {"mended", commits.Mended}} {
		switch {
		case bound[1] == "":
		case len(b.Needs()) == 0:
			b.problem(at.Key(bound[0]), "this scenario needs no checkout, so it has no commits; remove this")
		case !commitHash.MatchString(bound[1]):
			b.problem(at.Key(bound[0]), fmt.Sprintf("%q is not a commit's hash; give 7 or more of its digits", bound[1]))
		}
	}
}

var variableName = regexp.MustCompile(`^[\w-]+(\.[\w-]+)*$`)

func (b *builder) declare(variables []format.Variable, at format.Place) {
	for i, variable := range variables {
		if !variableName.MatchString(variable.Name) {
			b.problem(at.Index(i), fmt.Sprintf("the variable %q is not letters, digits, _ and -, with dots between", variable.Name))
		}
		if !slices.ContainsFunc(b.Variables, func(v scenario.Variable) bool { return v.Name == variable.Name }) {
			b.Variables = append(b.Variables, scenario.Variable(variable))
		}
	}
}

func (b *builder) advice(file format.Scenario, top format.Place) {
	var names []string
	change := func(change format.Change, at format.Place) (scenario.Step, []scenario.Command) {
		if slices.Contains(names, change.Name) {
			b.problem(at.Key("name"), fmt.Sprintf("another fix is named %q too; rename one", change.Name))
		}
		names = append(names, change.Name)
		apply, commands := b.steps(change.Apply, at.Key("apply"))
		if settle, _ := b.steps(change.Settle, at.Key("settle")); settle != nil {
			apply = scenario.Steps(apply, settle)
		}
		return apply, commands
	}
	for i, given := range file.Fixes {
		at := top.Key("fixes").Index(i)
		fix := scenario.Fix{Name: oneLine(given.Name), Source: scenario.Source(given.Source), Caution: strings.TrimSpace(given.Caution)}
		b.choose(at.Key("source"), "source", given.Source, []string{string(scenario.Confirmed), string(scenario.Suggested), string(scenario.Ours)})
		fix.Apply, fix.Commands = change(given.Change, at)
		b.Fixes = append(b.Fixes, fix)
	}
	for i, given := range file.NonFixes {
		at := top.Key("nonFixes").Index(i)
		advice := scenario.NonFix{Name: oneLine(given.Name), Why: strings.TrimSpace(given.Why)}
		if advice.Apply, advice.Commands = change(given.Change, at); given.Symptom != nil {
			advice.Symptom = b.symptom(*given.Symptom, at.Key("symptom"))
		}
		b.NonFixes = append(b.NonFixes, advice)
	}
	for i, given := range file.BadFixes {
		bad := scenario.BadFix{Name: oneLine(given.Name), Why: strings.TrimSpace(given.Why)}
		bad.Apply, bad.Commands = change(given.Change, top.Key("badFixes").Index(i))
		b.BadFixes = append(b.BadFixes, bad)
	}
}
