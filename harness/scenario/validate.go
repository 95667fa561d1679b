package scenario

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"golang.org/x/mod/semver"

	"github.com/kuberepro/kuberepro/harness/bed"
)

var (
	// A name becomes a folder and a label.
	validName    = regexp.MustCompile(`^[a-z][a-z0-9]*(-[a-z0-9]+)*$`)
	variableName = regexp.MustCompile(`^[\w-]+(\.[\w-]+)*$`)
	commitHash   = regexp.MustCompile(`^[0-9a-f]{7,64}$`)
)

const (
	longestName = 60
	// longestWindow leaves room for the other steps within a scenario's deadline.
	longestWindow = 30 * time.Minute
	// notInLabel holds the operators of Ginkgo's label filter.
	notInLabel = "&|!,()/"
)

// CheckName says why a scenario cannot have this name, if it cannot.
func CheckName(name string) error {
	if !validName.MatchString(name) || len(name) > longestName {
		return fmt.Errorf("the name %q is not lower-case words joined by hyphens, of at most %d characters", name, longestName)
	}
	return nil
}

// Problem is a mistake in a scenario.
type Problem struct {
	// Path leads to it by the keys and indexes of a scenario's file, as in fixes.0.source.
	Path    string
	Message string
}

func (p Problem) Error() string { return p.Path + ": " + p.Message }

// Validate returns the scenario's Problems as one error.
func (s Scenario) Validate() error {
	var all []error
	for _, problem := range s.Problems() {
		all = append(all, problem)
	}
	if err := errors.Join(all...); err != nil {
		return fmt.Errorf("scenario %s has mistakes:\n%w", s.Name, err)
	}
	return nil
}

// Problems lists what keeps a proof of the scenario from meaning anything.
func (s Scenario) Problems() []Problem {
	var v validator
	// A patch may have no report, cure a fault of the defaults, and be the only fix.
	ofAPatch := len(s.Needs()) > 0
	v.name("name", s.Name)
	v.require("title", s.Title != "")
	v.require("report", s.Report != "" || ofAPatch)
	v.require("cause", s.Cause != "")
	v.check("project", !strings.ContainsAny(s.Project, notInLabel), "the project %q is a label, so it cannot hold any of %s", s.Project, notInLabel)
	v.versions(s.Kubernetes)
	v.commits(s.Checkout, ofAPatch)
	v.bed(s.Bed)
	v.require("trigger", s.Trigger != nil || ofAPatch)
	v.require("action", s.Action != nil)
	v.symptom("symptom", s.Symptom)
	v.check("symptom.lasts", !s.Symptom.Unhealthy || s.Symptom.Lasts >= s.Health.Within, "an unhealthy symptom must last as long as health may take")
	v.check("symptom.none", !s.NoFault || s.Symptom.Unhealthy && s.Symptom.FailsWith == "" && s.Trigger == nil && len(s.Fixes)+len(s.NonFixes)+len(s.BadFixes) == 0,
		"a scenario with no fault has an unhealthy symptom, and no failsWith, trigger or fixes")
	v.health(s.Health)
	for i, keep := range s.Keeps {
		first := slices.IndexFunc(s.Keeps, func(other Keep) bool { return other.What == keep.What })
		v.check(item("keeps", i)+".what", keep.What != "" && first == i, "each keep needs a what of its own, which names the loss")
		v.check(item("keeps", i), keep.Probe != nil, "each keep needs a check")
	}
	for i, allowance := range s.Allows {
		v.check(item("allows", i)+".rule", slices.Contains(Rules(), allowance.Rule), "there is no rule %q; give %s, %s or %s", allowance.Rule, Data, Access, Verification)
		v.require(item("allows", i)+".only", allowance.Only != "")
		v.require(item("allows", i)+".why", allowance.Why != "")
	}
	v.check("fixes", len(s.Fixes) > 0 || ofAPatch, "it needs a fix, under fixes")
	v.advice(s)
	if confirm := s.Diagnosis.Confirm; confirm != (Confirm{}) {
		v.require("diagnosis.confirm.run", confirm.Run != "")
		v.require("diagnosis.confirm.shows", confirm.Shows != "")
	}
	for i, variable := range s.Variables {
		v.check(item("variables", i), variableName.MatchString(variable.Name), "the variable %q is not letters, digits, _ and -, with dots between", variable.Name)
	}
	return v.problems
}

// Stated reports whether any part of the symptom is set.
func (s Symptom) Stated() bool {
	return s.hasSigns() || s.Lasts != 0 || s.Unhealthy || s.FailsWith != ""
}

// hasSigns reports whether the symptom has any of the parts that Unhealthy takes the place of.
func (s Symptom) hasSigns() bool {
	return len(s.Signature.Line)+len(s.Signature.Absent) > 0 || s.In != nil || s.State != nil || s.Alive != nil
}

type validator struct{ problems []Problem }

func item(list string, i int) string { return fmt.Sprint(list, ".", i) }

func (v *validator) refuse(path, message string) {
	v.problems = append(v.problems, Problem{path, message})
}

func (v *validator) check(path string, ok bool, format string, args ...any) {
	if !ok {
		v.refuse(path, fmt.Sprintf(format, args...))
	}
}

func (v *validator) require(path string, given bool) {
	v.check(path, given, "%s is missing or empty", path[strings.LastIndex(path, ".")+1:])
}

func (v *validator) name(path, name string) {
	if err := CheckName(name); err != nil {
		v.refuse(path, err.Error())
	}
}

func (v *validator) window(path string, d time.Duration) {
	v.check(path, d >= 0 && d <= longestWindow, "give a time from 0s to %s", longestWindow)
}

func (v *validator) versions(versions Versions) {
	for _, bound := range [][2]string{{"since", versions.Since}, {"until", versions.Until}, {"mended", versions.Mended}} {
		v.check("kubernetes."+bound[0], bound[1] == "" || semver.IsValid(bound[1]), "%q is not a version such as v1.33", bound[1])
	}
}

func (v *validator) commits(commits Commits, needsCheckout bool) {
	for _, bound := range [][2]string{{"until", commits.Until}, {"mended", commits.Mended}} {
		switch path, hash := "checkout."+bound[0], bound[1]; {
		case hash == "":
		case !needsCheckout:
			v.refuse(path, "this scenario needs no checkout, so it has no commits; remove this")
		default:
			v.check(path, commitHash.MatchString(hash), "%q is not a commit's hash; give 7 or more of its digits", hash)
		}
	}
}

func (v *validator) bed(spec bed.Spec) {
	clusterOnly := spec.OwnInit || spec.OwnCNI || len(spec.FeatureGates)+len(spec.KubeadmPatches) > 0 || len(spec.Node.Pods) > 0 && spec.Kind != bed.Install
	switch {
	case !slices.Contains([]bed.Kind{bed.Hosts, bed.API, bed.Cluster, bed.Install}, spec.Kind):
		v.refuse("bed.preset", "the bed needs a kind of machines, or a preset that has them, such as hosts, api or cluster")
	case spec.Nodes < 1 || spec.Nodes > bed.MostNodes:
		v.refuse("bed.nodes", fmt.Sprintf("a bed has from 1 to %d nodes", bed.MostNodes))
	case spec.Nodes > 1 && (spec.Kind == bed.API || spec.OwnInit):
		v.refuse("bed.nodes", "an api bed, or one with ownInit, has exactly one node")
	case spec.Kind != bed.Cluster && clusterOnly:
		v.refuse("bed", "only a cluster can have pods, ownInit, ownCNI, featureGates and kubeadmPatches")
	case spec.Kind != bed.Install && len(spec.Mirror.Packages)+len(spec.Mirror.Files)+len(spec.Mirror.Script) > 0:
		v.refuse("bed.mirror", "this bed has no mirror; the preset kubespray has one")
	case spec.Kind != bed.API && spec.ControllerManager:
		v.refuse("bed.controllerManager", "only an api bed takes controllerManager")
	}
	for _, log := range spec.Logs {
		v.name("bed.logs", log.Name) // with no index, since presets add logs too
	}
}

func (v *validator) symptom(path string, s Symptom) {
	v.window(path+".lasts", s.Lasts)
	switch line := s.Signature.Line; {
	case s.Unhealthy:
		v.check(path, !s.hasSigns(), "unhealthy and none take the place of line, absent, in, state and alive")
	case s.FailsWith != "":
		v.refuse(path+".failsWith", "failsWith goes with unhealthy; a message that is the whole symptom goes under line")
	case len(line) == 0 && (s.State == nil || s.In != nil):
		v.refuse(path, "a symptom needs the signature under line, unless it is only a stuck state")
	case slices.Contains(line, "") || slices.Contains(s.Signature.Absent, ""):
		v.refuse(path, "an empty fragment is in every line; remove it")
	case strings.Contains(strings.Join(line, ""), "\n"):
		v.refuse(path+".line", "a fragment has a line end, so no line can match it; write it on one line")
	case s.State != nil && s.Alive == nil:
		v.refuse(path+".state", "a stuck state needs alive, or a dead program would pass for a stuck one")
	case s.Alive != nil && s.Lasts == 0:
		v.refuse(path+".alive", "a stuck state needs lasts")
	}
}

func (v *validator) health(health Health) {
	v.require("health.means", health.Means != "")
	v.check("health.all", health.Probe != nil, "health needs at least one check")
	v.window("health.within", health.Within)
	if fresh := health.Fresh; fresh.Do != nil || fresh.Probe != nil || fresh.Means != "" {
		v.require("health.fresh.means", fresh.Means != "")
		v.require("health.fresh.do", fresh.Do != nil)
	}
}

func (v *validator) advice(s Scenario) {
	change := func(path, name string, apply Step) {
		v.require(path+".name", name != "")
		v.require(path+".apply", apply != nil)
	}
	for i, fix := range s.Fixes {
		change(item("fixes", i), fix.Name, fix.Apply)
		v.check(item("fixes", i)+".source", slices.Contains([]Source{Confirmed, Suggested, Ours}, fix.Source),
			"there is no source %q; give %s, %s or %s", fix.Source, Confirmed, Suggested, Ours)
	}
	for i, advice := range s.NonFixes {
		if change(item("nonFixes", i), advice.Name, advice.Apply); advice.Symptom.Stated() {
			v.symptom(item("nonFixes", i)+".symptom", advice.Symptom)
		}
	}
	for i, bad := range s.BadFixes {
		change(item("badFixes", i), bad.Name, bad.Apply)
		v.require(item("badFixes", i)+".why", bad.Why != "")
	}
}
