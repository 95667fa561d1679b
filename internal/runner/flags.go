package runner

import (
	"slices"
	"time"

	"github.com/spf13/pflag"

	"github.com/kuberepro/kuberepro/internal/kubernetes"
)

// Flags are a run's options, as the user typed them.
type Flags struct {
	Selection
	Full, Keep, AllowSkip bool
	Diagnosis, Warm       bool
	Out, Expect           string
	Fix                   string
	FixTimeout            time.Duration
	Set, Base, Candidate  []string
	Allow                 []string
	Temporary             bool
	Jobs, Repeat          int
	Shard                 string
	Artifacts, NodeImage  string
	// JudgesNoFix is for a command that only looks for the failure.
	JudgesNoFix bool
	// AnyRevision leaves it to the proof to find that a tree cannot be used, since a bisection skips such a one.
	AnyRevision bool

	outGiven bool
}

// Defaults returns the flags as they are when none is given.
func Defaults() Flags {
	return Flags{Out: defaultOut, FixTimeout: 3 * time.Minute, Jobs: 1, Repeat: 1}
}

// BindBed declares the flags that say where a bed comes from and where its evidence goes.
func (f *Flags) BindBed(set *pflag.FlagSet) {
	set.Var(outFlag{f}, "out", "write results and evidence to `DIR`")
	f.BindKubernetes(set)
	set.StringArrayVar(&f.Base, "base", nil, "run on your tree or image in place of the pinned one: `COMPONENT=DIR[@REV]`")
	set.StringVar(&f.Artifacts, "artifacts", "", "add to a bed's mirror what Kubespray's contrib/offline has collected in `DIR`")
	set.StringVar(&f.NodeImage, "node-image", "", "make clusters of your kind node `IMAGE`, and compile no Kubernetes")
}

// bases are the arguments of --base, and of the flags that are short for one.
func (f *Flags) bases() []string {
	bases := slices.Clone(f.Base)
	if f.Artifacts != "" {
		bases = append(bases, "artifacts="+f.Artifacts)
	}
	if f.NodeImage != "" {
		bases = append(bases, kubernetes.NodeComponent+"="+f.NodeImage)
	}
	return bases
}

// BindPatch declares the flags that judge one tree against another.
func (f *Flags) BindPatch(set *pflag.FlagSet) {
	f.BindBed(set)
	set.StringArrayVar(&f.Candidate, "candidate", nil, "judge your tree or image as the fix: `COMPONENT=DIR[@REV]`")
	set.StringSliceVar(&f.Allow, "allow", nil, "let the fix break a standing `RULE`: data, access or verification")
}

// Bind declares all the flags of a run.
func (f *Flags) Bind(set *pflag.FlagSet) {
	f.BindPatch(set)
	f.Selection.Bind(set)
	set.BoolVar(&f.Full, "full", false, "also prove the other fixes and the confirm script, and that the non-fixes and bad fixes fail")
	set.BoolVar(&f.Diagnosis, "diagnosis", false, "also prove the confirm script, and save the logs of the control and of the broken bed")
	set.IntVar(&f.Jobs, "jobs", f.Jobs, "prove `N` scenarios at a time")
	set.IntVar(&f.Repeat, "repeat", f.Repeat, "prove each scenario `N` times; if they disagree, it is flaky")
	set.StringVar(&f.Shard, "shard", "", "prove only part I of N of the selection: `I/N`")
	set.BoolVar(&f.Keep, "keep", false, "leave the failure's bed running")
	set.BoolVar(&f.AllowSkip, "allow-skip", false, "pass when this machine lacks what a scenario needs")
	set.StringVar(&f.Expect, "expect", "", "with `mended`, pass only if the trigger does no harm")
	set.StringVar(&f.Fix, "fix", "", "judge your `SCRIPT`, run on the console, in place of the shipped fixes")
	set.DurationVar(&f.FixTimeout, "fix-timeout", f.FixTimeout, "how long the --fix script may run")
	set.BoolVar(&f.Temporary, "temporary", false, "do not ask that your fix outlasts a reboot")
	set.StringArrayVar(&f.Set, "set", nil, "judge a change to a scenario's variable, with the value in YAML: `KEY=VALUE`")
}
