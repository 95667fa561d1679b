package proof

import (
	"errors"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/machine/prereq"
)

// Without is the result of a scenario of which no step ran.
func Without(s scenario.Scenario, options Options, verdict result.Verdict, message string) result.Result {
	r := result.Result{
		Name: s.Name, Verdict: verdict, Accepted: options.accepts(verdict), Message: message, Steps: []result.Step{},
		Title: s.Title, Report: s.Report, Cause: s.Cause, OwnFix: options.Own.Given(), Inputs: options.inputs(),
		Kubernetes: s.Bed.Kubernetes, Catalog: s.Catalog, Advice: Advice(s),
	}
	for _, fix := range s.Fixes {
		r.Fixes = append(r.Fixes, fix.Name)
	}
	for _, advice := range s.NonFixes {
		r.NonFixes = append(r.NonFixes, advice.Name)
	}
	return r
}

// Advice lists a scenario's fixes, non-fixes and bad fixes for readers.
func Advice(s scenario.Scenario) []result.Advice {
	var all []result.Advice
	for _, fix := range s.Fixes {
		all = append(all, result.Advice{Kind: result.Fix, Name: fix.Name, Source: string(fix.Source), Caution: fix.Caution, Commands: fix.Commands})
	}
	for _, advice := range s.NonFixes {
		all = append(all, result.Advice{Kind: result.NonFix, Name: advice.Name, Why: advice.Why, Commands: advice.Commands})
	}
	for _, bad := range s.BadFixes {
		all = append(all, result.Advice{Kind: result.BadFix, Name: bad.Name, Why: bad.Why, Commands: bad.Commands})
	}
	return all
}

// Prevented is the result of a scenario that err kept from starting.
func Prevented(s scenario.Scenario, options Options, err error) result.Result {
	if missing, ok := errors.AsType[*prereq.MissingError](err); ok {
		return Without(s, options, result.Skipped, missing.Error())
	}
	return Without(s, options, result.Error, err.Error())
}
