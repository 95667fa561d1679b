package runner

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/proof"
	"github.com/kuberepro/kuberepro/internal/source"
	"github.com/kuberepro/kuberepro/internal/timescale"
)

// Plan is a run that has been checked as far as it can be without Docker.
type Plan struct {
	Scenarios []scenario.Scenario
	Options   proof.Options
}

// Plan checks the flags against a catalog. Every error is a *UsageError.
func (f *Flags) Plan(catalog []scenario.Scenario) (Plan, error) {
	selected, err := f.From(catalog)
	if err != nil {
		return Plan{}, err
	}
	options, err := f.options()
	if err == nil {
		err = errors.Join(
			checkSettings(selected, options.Own.Settings),
			checkSources(selected, options.Base),
			checkSources(selected, options.Candidate),
		)
	}
	if err != nil {
		return Plan{}, usage(err)
	}
	return Plan{Scenarios: selected, Options: options}, nil
}

func (f *Flags) options() (proof.Options, error) {
	o := proof.Options{Full: f.Full, Keep: f.Keep, AllowSkip: f.AllowSkip, ExpectMended: f.Expect == string(result.Mended), Out: f.Out}
	ownFix := f.Fix != "" || len(f.Set) > 0
	switch {
	case f.Expect != "" && !o.ExpectMended:
		return o, fmt.Errorf("--expect takes only mended, not %q", f.Expect)
	case o.ExpectMended && (ownFix || len(f.Candidate) > 0):
		return o, errors.New("--expect mended leaves no failure to fix; give your tree with --base, and drop --fix, --set and --candidate")
	case ownFix && len(f.Candidate) > 0:
		return o, errors.New("--candidate is a fix of its own; drop --fix and --set, or give the tree with --base")
	case f.Out == "":
		return o, errors.New("--out needs a folder")
	}
	var settingsErr, scriptErr, baseErr, candidateErr error
	o.Own.Settings, settingsErr = parseSettings(f.Set)
	if f.Fix != "" {
		o.Own.Script, scriptErr = readScript(f.Fix, cmp.Or(f.FixTimeout, DefaultFixTimeout))
	}
	o.Base, baseErr = source.Parse(f.Base)
	o.Candidate, candidateErr = source.Parse(f.Candidate)
	_, scaleErr := timescale.Factor()
	return o, errors.Join(settingsErr, scriptErr, baseErr, candidateErr, scaleErr)
}
