package runner

import (
	"time"

	"github.com/spf13/pflag"
)

// Flags are a run's options, as the user typed them.
type Flags struct {
	Selection
	Full, Keep, AllowSkip bool
	Out, Expect           string
	Fix                   string
	FixTimeout            time.Duration
	Set, Base, Candidate  []string
}

// DefaultFixTimeout is how long a user's script may run unless they say otherwise.
const DefaultFixTimeout = 3 * time.Minute

// BindBed declares the flags that say where a bed comes from and where its evidence goes.
func (f *Flags) BindBed(set *pflag.FlagSet) {
	set.StringVar(&f.Out, "out", "_artifacts", "write results and evidence to `DIR`")
	set.StringArrayVar(&f.Base, "base", nil, "run on your tree or image in place of the pinned one: `COMPONENT=DIR`")
}

// Bind declares all the flags of a run.
func (f *Flags) Bind(set *pflag.FlagSet) {
	f.BindBed(set)
	set.BoolVar(&f.All, "all", false, "select every scenario")
	set.StringVar(&f.Label, "label", "", "select the scenarios whose labels match `EXPR`, such as 'kubespray && hosts'")
	set.BoolVar(&f.Full, "full", false, "also prove the other fixes, and that the non-fixes fail")
	set.BoolVar(&f.Keep, "keep", false, "leave the failure's bed running")
	set.BoolVar(&f.AllowSkip, "allow-skip", false, "pass when this machine lacks what a scenario needs")
	set.StringVar(&f.Expect, "expect", "", "with `mended`, pass only if the trigger does no harm")
	set.StringVar(&f.Fix, "fix", "", "judge your `SCRIPT`, run on the console, in place of the shipped fixes")
	set.DurationVar(&f.FixTimeout, "fix-timeout", DefaultFixTimeout, "how long the --fix script may run")
	set.StringArrayVar(&f.Set, "set", nil, "judge a change to a scenario's variable, with the value in YAML: `KEY=VALUE`")
	set.StringArrayVar(&f.Candidate, "candidate", nil, "judge your tree or image as the fix: `COMPONENT=DIR`")
}
