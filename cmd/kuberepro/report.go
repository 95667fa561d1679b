package main

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/kuberepro/kuberepro/internal/exit"
	"github.com/kuberepro/kuberepro/internal/report"
	"github.com/kuberepro/kuberepro/internal/report/ui"
	"github.com/kuberepro/kuberepro/internal/usage"
)

func reportCommand() *cobra.Command {
	var out string
	var requireProof bool
	cmd := &cobra.Command{
		Use:   "report DIR... --out DIR",
		Short: "Merge runs, shards and earlier sites into one static site",
		Long: `Each DIR is the --out folder of a run or of an earlier report. It exits 0 once the site is written, whatever
the verdicts, and 3 if a shard is missing, a file is damaged, a run is dated in the future, or --out is in use or has
a file of yours in the way. Rows that are not in the runs given keep their verdicts and their logs.`,
		Example: "  kuberepro report shard-1 shard-2 shard-3 last-nights-site --out site",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, dirs []string) error {
			if out == "" {
				return usage.Mistake(errors.New("give the site's folder with --out"))
			}
			site, err := report.Site(dirs, out)
			if err != nil {
				return err
			}
			printer := ui.New(cmd.OutOrStdout())
			printer.Line(fmt.Sprintf("%s; open %s", ui.Tally(site.Latest), filepath.Join(out, "index.html")))
			if requireProof && site.NothingProven {
				printer.Line("nothing was proven")
				return exitCode(exit.Finding)
			}
			return nil
		},
	}
	cmd.Flags().StringVar(&out, "out", "", "write the site to `DIR`")
	cmd.Flags().BoolVar(&requireProof, "require-proof", false, "write the site, and then exit 1 if nothing was proven")
	return cmd
}
