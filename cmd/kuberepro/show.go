package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/catalog/describe"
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
	var text page
	text.title(s.Name, s.Title, s.Report)
	text.section("Cause", s.Cause)
	text.section("Signature", describe.Symptom(s.Symptom))
	text.section("The message has other causes too; it is this one if", s.Diagnosis.TellApart)
	if s.Bed.Kind != bed.Hosts {
		text.section("Kubernetes", s.Kubernetes.String())
	}
	text.section("Healthy means", s.Health.Means)

	var fixes, nonFixes, variables, components []string
	for _, fix := range s.Fixes {
		fixes = append(fixes, fmt.Sprintf("%s [%s]", fix.Name, fix.Source))
	}
	for _, advice := range s.NonFixes {
		nonFixes = append(nonFixes, advice.Name)
		if advice.Symptom.Stated() {
			nonFixes = append(nonFixes, "  then: "+describe.Symptom(advice.Symptom))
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
	text.section("Fixes", fixes...)
	text.section("Advice that does not cure it", nonFixes...)
	text.section("Variables, for --set", variables...)
	text.section("Components, for --base and --candidate", components...)

	parts, err := describe.RealParts(s)
	if err != nil {
		return err
	}
	text.section("Real parts", parts...)
	text.section("Stand-ins and departures", s.StandIns...)
	text.section("Prove it", describe.Command(s))
	_, err = io.WriteString(out, text.String())
	return err
}
