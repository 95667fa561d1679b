// Package runner selects scenarios, plans their run with its repeats and shards, and carries the plan out.
package runner

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/images"
	"github.com/kuberepro/kuberepro/internal/machine/timescale"
	"github.com/kuberepro/kuberepro/internal/proof"
	"github.com/kuberepro/kuberepro/internal/usage"
)

const (
	mostJobs    = 12 // each job has two networks, and Docker has addresses for about 30
	mostRepeats = 1000
)

// Plan is a run that has been checked as far as it can be before a bed starts.
type Plan struct {
	Scenarios    []scenario.Scenario
	Options      proof.Options
	Jobs, Repeat int
	Shard        *result.Shard
	// WaitForOut has the run wait for an --out folder that is in use, where it would be refused.
	WaitForOut bool

	// outMoved says that the default --out is in one of the user's trees, so Options.Out is elsewhere.
	outMoved bool
	// histories are by scenario.
	histories map[string]history
	// recorded is how many seconds each scenario has taken before.
	recorded map[string]int
}

// Plan checks the flags against a catalog. Every error is a *usage.Error.
func (f *Flags) Plan(ctx context.Context, catalog []scenario.Scenario) (Plan, error) {
	selected, err := f.From(catalog)
	if err != nil {
		return Plan{}, err
	}
	options, err := f.options(ctx)
	if err == nil {
		selected, err = f.onUsersKubernetes(ctx, selected, options)
	}
	histories := f.histories(ctx, selected, options)
	if err == nil {
		selected, err = f.provable(selected, options, histories)
	}
	if err == nil {
		err = errors.Join(
			checkSettings(selected, options),
			f.checkSources(selected, options.Base),
			f.checkSources(selected, options.Candidate),
		)
	}
	if err != nil {
		return Plan{}, usage.Mistake(err)
	}
	options.Diagnosis, options.Catalog = f.Diagnosis, catalog
	plan := Plan{Scenarios: selected, Options: options, Jobs: f.Jobs, Repeat: f.Repeat, histories: histories}
	if err := plan.keepOutOfTrees(f); err != nil {
		return Plan{}, usage.Mistake(err)
	}
	if err := plan.useWarmCache(f); err != nil {
		return Plan{}, usage.Mistake(err)
	}
	if plan.recorded, err = recordedSeconds(); err != nil {
		return Plan{}, usage.Mistake(err)
	}
	if f.Shard != "" {
		if plan.Scenarios, plan.Shard, err = shard(selected, f.Shard, plan.seconds); err != nil {
			return Plan{}, usage.Mistake(err)
		}
	}
	return plan, nil
}

// seconds is how long one attempt at a scenario is expected to take.
func (p Plan) seconds(s scenario.Scenario) int { return expectedSeconds(s, p.recorded, p.Options.Full) }

func (f *Flags) options(ctx context.Context) (proof.Options, error) {
	o := proof.Options{Full: f.Full, Keep: f.Keep, AllowSkip: f.AllowSkip, ExpectMended: f.Expect == string(result.Mended), Out: f.Out}
	ownFix := f.Fix != "" || len(f.Set) > 0
	switch {
	case f.Expect != "" && !o.ExpectMended:
		return o, fmt.Errorf("--expect takes only mended, not %q", f.Expect)
	case o.ExpectMended && (ownFix || len(f.Candidate) > 0):
		return o, errors.New("--expect mended leaves no failure to fix; give your tree with --base, and drop --fix, --set and --candidate")
	case ownFix && len(f.Candidate) > 0:
		return o, errors.New("--candidate is a fix of its own; drop --fix and --set, or give the tree with --base")
	case f.Temporary && !ownFix:
		return o, errors.New("--temporary is said of your own fix; give one with --fix or --set")
	case f.Jobs < 1 || f.Jobs > mostJobs || f.Repeat < 1 || f.Repeat > mostRepeats:
		return o, fmt.Errorf("--jobs takes 1 to %d, and --repeat 1 to %d", mostJobs, mostRepeats)
	case f.Keep && f.Repeat > 1:
		return o, errors.New("a scenario has one kept bed, so --keep and --repeat do not go together")
	case f.Out == "":
		return o, errors.New("--out needs a folder")
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(f.Allow))) {
		if o.Allow = append(o.Allow, scenario.Rule(name)); !slices.Contains(scenario.Rules(), scenario.Rule(name)) {
			return o, fmt.Errorf("--allow takes data, access or verification, not %q", name)
		}
	}
	o.Own.Temporary = f.Temporary
	var settingsErr, scriptErr, baseErr, candidateErr error
	o.Own.Settings, settingsErr = ParseSettings(f.Set)
	if f.Fix != "" {
		o.Own.Script, scriptErr = readScript(f.Fix, f.FixTimeout)
	}
	o.Base, baseErr = takeSources(ctx, f.bases())
	o.Candidate, candidateErr = takeSources(ctx, f.Candidate)
	_, scaleErr := timescale.Factor()
	_, registryErr := images.Registry()
	return o, errors.Join(settingsErr, scriptErr, baseErr, candidateErr, scaleErr, registryErr)
}
