package proof

import (
	"errors"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/machine/prereq"
)

// Without is the result of a scenario of which no step ran.
func Without(s scenario.Scenario, options Options, verdict result.Verdict, message string) result.Result {
	return result.Result{
		Name: s.Name, Verdict: verdict, Accepted: options.accepts(verdict), Message: message, Steps: []result.Step{},
		Title: s.Title, Report: s.Report, Cause: s.Cause, OwnFix: options.Own.Given(), Inputs: options.inputs(),
		Kubernetes: s.Bed.Kubernetes, Catalog: s.Catalog, Advice: result.AdviceOf(s), Flags: options.flags(),
	}
}

// flags names the options that change what a proof asks, so that a pass without them hides no failure with them.
func (o Options) flags() (flags []string) {
	if o.Full {
		flags = append(flags, "--full")
	} else if o.Diagnosis {
		flags = append(flags, "--diagnosis")
	}
	if o.ExpectMended {
		flags = append(flags, "--expect mended")
	}
	for _, rule := range o.Allow {
		flags = append(flags, "--allow "+string(rule))
	}
	if o.Own.Temporary {
		flags = append(flags, "--temporary")
	}
	return flags
}

// Prevented is the result of a scenario that err kept from starting.
func Prevented(s scenario.Scenario, options Options, err error) result.Result {
	if missing, ok := errors.AsType[*prereq.MissingError](err); ok {
		return Without(s, options, result.Skipped, missing.Error())
	}
	return Without(s, options, result.Error, err.Error())
}
