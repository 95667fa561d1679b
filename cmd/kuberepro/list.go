package main

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/kuberepro/kuberepro/internal/runner"
)

type listed struct {
	Name   string   `json:"name"`
	Title  string   `json:"title"`
	Report string   `json:"report"`
	Labels []string `json:"labels"`
	// Catalog is the user's folder that has the scenario.
	Catalog string `json:"catalog,omitempty"`
	// Needs names the components of which the user must give a checkout.
	Needs []string `json:"needs,omitempty"`
}

func listCommand(k *known) *cobra.Command {
	var label string
	var asJSON bool
	cmd := &cobra.Command{
		Use:     "list",
		Short:   "List the scenarios",
		Example: "  kuberepro list --label 'kubespray && !cluster'\n  kuberepro list --json",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			all, err := k.all()
			if err != nil {
				return err
			}
			selected, err := runner.Labelled(all, label)
			if err != nil {
				return err
			}
			var rows []listed
			for _, s := range selected {
				rows = append(rows, listed{s.Name, s.Title, s.Report, s.Labels(), s.Catalog, s.Needs()})
			}
			if asJSON {
				return writeJSON(cmd.OutOrStdout(), rows)
			}
			table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
			_, _ = fmt.Fprintln(table, "NAME\tLABELS\tTITLE")
			for _, row := range rows {
				for _, component := range row.Needs {
					row.Title += " (needs --base " + component + "=DIR)"
				}
				_, _ = fmt.Fprintf(table, "%s\t%s\t%s\n", row.Name, strings.Join(row.Labels, ","), row.Title)
			}
			return table.Flush()
		},
	}
	cmd.Flags().StringVar(&label, "label", "", "list only the scenarios whose labels match `EXPR`")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print a JSON array")
	return cmd
}
