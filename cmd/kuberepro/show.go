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
	"github.com/kuberepro/kuberepro/internal/runner"
	"github.com/kuberepro/kuberepro/scenarios"
)

func showCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "show NAME",
		Short:             "Show a scenario's report, cause, signature, fixes and variables",
		Example:           "  kuberepro show cilium-kube-owner",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeOneName,
		RunE: func(cmd *cobra.Command, args []string) error {
			s, err := runner.Find(scenarios.All(), args[0])
			if err != nil {
				return err
			}
			return show(cmd.OutOrStdout(), s)
		},
	}
}

func show(out io.Writer, s scenario.Scenario) error {
	var page strings.Builder
	section := func(heading string, lines ...string) {
		if len(lines) > 0 {
			fmt.Fprintf(&page, "\n%s\n  %s\n", heading, strings.Join(lines, "\n  "))
		}
	}
	fmt.Fprintf(&page, "%s: %s\n%s\n", s.Name, s.Title, s.Report)
	section("Cause", s.Cause)
	section("Signature", describeSymptom(s.Symptom))
	section("Healthy means", s.Health.Means)

	var fixes, nonFixes, variables, components []string
	for _, fix := range s.Fixes {
		fixes = append(fixes, fmt.Sprintf("%s [%s]", fix.Name, fix.Source))
	}
	for _, advice := range s.NonFixes {
		nonFixes = append(nonFixes, advice.Name)
		if advice.Symptom.Stated() {
			nonFixes = append(nonFixes, "  then: "+describeSymptom(advice.Symptom))
		}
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
	section("Fixes", fixes...)
	section("Advice that does not cure it", nonFixes...)
	section("Variables, for --set", variables...)
	section("Components, for --base and --candidate", components...)

	contents := beds.Contents(s.Bed)
	versions, err := contents.PinnedVersions()
	if err != nil {
		return err
	}
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(versions)) {
		parts = append(parts, name+" "+versions[name])
	}
	section("Real parts", append(parts, "from Debian: "+strings.Join(contents.Packages, ", "))...)
	section("Stand-ins and departures", s.StandIns...)
	section("Prove it", "kuberepro run "+s.Name)
	_, err = io.WriteString(out, page.String())
	return err
}

func describeSymptom(symptom scenario.Symptom) string {
	text := symptom.Signature.String()
	if text == "" {
		text = "no message, only a stuck state"
	}
	if symptom.Lasts > 0 {
		text += fmt.Sprintf(", for %s or more", symptom.Lasts)
	}
	return text
}
