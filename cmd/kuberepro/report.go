package main

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/kuberepro/kuberepro/internal/report"
	"github.com/kuberepro/kuberepro/internal/report/ui"
	"github.com/kuberepro/kuberepro/internal/runner"
)

func reportCommand() *cobra.Command {
	var out string
	cmd := &cobra.Command{
		Use:   "report DIR... --out DIR",
		Short: "Merge runs, shards and earlier sites into one static site",
		Long: `Each DIR is the --out folder of a run or of an earlier report. It exits 0 once the site is written, whatever
the verdicts, and 3 if a shard is missing or a file is damaged.`,
		Example: "  kuberepro report shard-1 shard-2 shard-3 last-nights-site --out site",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, dirs []string) error {
			if out == "" {
				return &runner.UsageError{Err: errors.New("give the site's folder with --out")}
			}
			results, err := report.Site(dirs, out)
			if err == nil {
				ui.New(cmd.OutOrStdout()).Line(fmt.Sprintf("%s; open %s", ui.Tally(results), filepath.Join(out, "index.html")))
			}
			return err
		},
	}
	cmd.Flags().StringVar(&out, "out", "", "write the site to `DIR`")
	return cmd
}
