package main

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/beds"
	"github.com/kuberepro/kuberepro/internal/catalog/describe"
	"github.com/kuberepro/kuberepro/internal/runner"
)

func showCommand(k *known) *cobra.Command {
	return &cobra.Command{
		Use:               "show NAME",
		Short:             "Show a scenario's cause and signature, and the commands that do and do not cure it",
		Example:           "  kuberepro show cilium-kube-owner",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: k.completeOneName,
		RunE: func(cmd *cobra.Command, args []string) error {
			s, err := k.find(args[0])
			if err != nil {
				return err
			}
			return show(cmd.OutOrStdout(), s)
		},
	}
}

func show(out io.Writer, s scenario.Scenario) error {
	var text page
	text.title(s)
	text.section("Cause", s.Cause)
	if !s.NoFault {
		text.section("Signature", describe.Symptom(s.Symptom))
	}
	text.tellApart(s)
	if beds.Traits(s.Bed).Kubernetes {
		text.section("Kubernetes", s.Kubernetes.String())
	}
	text.changes(s)

	var keeps, allowed, variables, components []string
	for _, keep := range s.Keeps {
		keeps = append(keeps, keep.What)
	}
	for _, allowance := range s.Allows {
		allowed = append(allowed, fmt.Sprintf("break %s for %s: %s", allowance.Rule, allowance.Only, allowance.Why))
	}
	for _, variable := range s.Variables {
		variables = append(variables, variable.Name+": "+variable.Help)
	}
	byFolder, byImage := runner.Components(s)
	for _, name := range byFolder {
		components = append(components, name+"=DIR")
	}
	for _, name := range byImage {
		components = append(components, name+"=IMAGE:TAG")
	}
	text.section("Healthy means", s.Health.Means, s.Health.Fresh.Means)
	text.section("A fix must keep", keeps...)
	text.section("As an exception to the standing rules, a fix may", allowed...)
	text.section("Variables, for --set", variables...)
	text.section("Components, for --base and --candidate", components...)

	parts, err := realParts(s)
	if err != nil {
		return err
	}
	text.section("Real parts", parts...)
	text.section("Stand-ins and departures", s.StandIns...)
	text.section("Try the commands on a broken bed",
		"kuberepro break "+describe.Arguments(s), "kuberepro shell "+s.Name, "kuberepro check "+s.Name+" --rerun", "kuberepro clean "+s.Name)
	text.section("Prove it", describe.Command(s))
	return text.print(out)
}

// realParts lists the programs that run in a scenario under describe.Command.
func realParts(s scenario.Scenario) ([]string, error) {
	s.Bed.Kubernetes = describe.FirstVersion(s)
	contents := beds.Contents(s.Bed)
	versions, err := contents.PinnedVersions()
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(versions)) {
		parts = append(parts, name+" "+versions[name])
	}
	return append(parts, "from Debian: "+strings.Join(contents.Packages, ", ")), err
}
