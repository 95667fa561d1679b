package result

import "github.com/kuberepro/kuberepro/harness/scenario"

// AdviceOf lists a scenario's fixes, non-fixes and bad fixes for readers.
func AdviceOf(s scenario.Scenario) []Advice {
	var all []Advice
	for _, fix := range s.Fixes {
		all = append(all, Advice{Kind: Fix, Name: fix.Name, Source: string(fix.Source), For: fix.For, Caution: fix.Warning(), Commands: fix.Commands})
	}
	for _, advice := range s.NonFixes {
		all = append(all, Advice{Kind: NonFix, Name: advice.Name, Why: advice.Why})
	}
	for _, bad := range s.BadFixes {
		all = append(all, Advice{Kind: BadFix, Name: bad.Name, Why: bad.Why})
	}
	return all
}
