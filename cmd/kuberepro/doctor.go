package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kuberepro/kuberepro/internal/doctor"
	"github.com/kuberepro/kuberepro/internal/exit"
	"github.com/kuberepro/kuberepro/internal/report/ui"
)

func doctorCommand(k *known) *cobra.Command {
	return &cobra.Command{
		Use:     "doctor",
		Short:   "Check that this machine can run scenarios, and change nothing",
		Example: "  kuberepro doctor",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			all, err := k.all()
			if err != nil {
				return err
			}
			printer, code := ui.New(cmd.OutOrStdout()), exit.OK
			for _, check := range doctor.Examine(cmd.Context(), all) {
				for line := range strings.SplitSeq(strings.TrimSpace(check.Detail), "\n") {
					printer.Line(fmt.Sprintf("%-7s  %-10s  %s", check.Level, check.Name, line))
				}
				if check.Level == doctor.Problem {
					code = exit.Unknown
				}
			}
			return exitCode(code)
		},
	}
}
