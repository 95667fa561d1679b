// Package describe says what scenarios hold, without running them.
package describe

import (
	"cmp"
	"fmt"
	"slices"

	"al.essio.dev/pkg/shellescape"

	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/kubernetes"
)

// FirstVersion is the first pinned Kubernetes on which a scenario fails, or nothing if that is the default.
func FirstVersion(s scenario.Scenario) string {
	versions := kubernetes.Versions()
	if i := slices.IndexFunc(versions, func(v string) bool { return s.Kubernetes.Apply(v) && !s.Kubernetes.MendedIn(v) }); i > 0 {
		return versions[i]
	}
	return ""
}

// Arguments are those with which run and break reach a scenario's failure.
func Arguments(s scenario.Scenario) string {
	arguments := []string{s.Name}
	if s.Catalog != "" {
		arguments = append(arguments, "--catalog", s.Catalog)
	}
	for _, component := range s.Needs() {
		tree := "DIR"
		if end := cmp.Or(s.Checkout.Mended, s.Checkout.Until); end != "" {
			tree += "@" + end + "^"
		}
		arguments = append(arguments, "--base", component+"="+tree)
	}
	if version := FirstVersion(s); version != "" {
		arguments = append(arguments, "--kubernetes", version)
	}
	return shellescape.QuoteCommand(arguments)
}

// Command is the one that proves a scenario.
func Command(s scenario.Scenario) string {
	command := "kuberepro run " + Arguments(s)
	if needs := s.Needs(); len(s.Fixes) == 0 && len(needs) > 0 && !s.NoFault {
		tree := "PATCHED"
		if s.Checkout.Mended != "" {
			tree = "DIR@" + s.Checkout.Mended
		}
		command += " --candidate " + needs[0] + "=" + tree
	}
	return command
}

// Mended names the commit that cures a scenario, if it has one.
func Mended(s scenario.Scenario) string {
	if s.Checkout.Mended == "" || len(s.Needs()) == 0 {
		return ""
	}
	return fmt.Sprintf("A checkout of %s that has commit %s does not have this fault.", s.Needs()[0], s.Checkout.Mended)
}

// ShowCommand is the one that describes a scenario.
func ShowCommand(s scenario.Scenario) string {
	command := []string{"kuberepro", "show", s.Name}
	if s.Catalog != "" {
		command = append(command, "--catalog", s.Catalog)
	}
	return shellescape.QuoteCommand(command)
}

// Symptom says how a failure shows.
func Symptom(symptom scenario.Symptom) string {
	text := symptom.Signature.String()
	if symptom.Unhealthy {
		text = "no message, only a wrong result"
	} else if text == "" {
		text = "no message, only a stuck state"
	}
	if symptom.Lasts > 0 {
		text += fmt.Sprintf(", for %s or more", symptom.Lasts)
	}
	return text
}
