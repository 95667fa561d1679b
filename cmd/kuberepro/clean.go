package main

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/kuberepro/kuberepro/internal/machine/docker"
	"github.com/kuberepro/kuberepro/internal/report/ui"
	"github.com/kuberepro/kuberepro/internal/store/workspace"
)

func cleanCommand(k *known) *cobra.Command {
	var allKept bool
	cmd := &cobra.Command{
		Use:   "clean [NAME...]",
		Short: "Remove what dead runs have left, and the kept or warm beds that you name",
		Long: `Removes the containers, networks, volumes and files of your runs that have ended. It never touches a live
run, another user's, or a kept bed that you do not name.`,
		Example:           "  kuberepro clean\n  kuberepro clean cilium-kube-owner\n  kuberepro clean --kept",
		ValidArgsFunction: k.completeNames,
		RunE: func(cmd *cobra.Command, names []string) error {
			ctx, printer := cmd.Context(), ui.New(cmd.OutOrStdout())
			home, err := workspace.UserHome()
			if err != nil {
				return err
			}
			kept, err := home.KeptNames()
			if err != nil {
				return err
			}
			for _, name := range names {
				// A suite outside the catalog can keep beds too.
				if slices.Contains(kept, name) || slices.Contains(home.WarmNames(), name) {
					continue
				}
				if _, err := k.find(name); err != nil {
					return err
				}
			}
			folders, err := home.SweepFiles(ctx) // first, since it needs no Docker
			if err != nil {
				return err
			}
			for _, folder := range folders {
				printer.Line("removed " + folder)
			}
			engine, err := docker.Connect(ctx)
			if err != nil {
				return err
			}
			defer func() { _ = engine.Close() }()
			chosen := func(name string) bool { return allKept || slices.Contains(names, name) }
			if err := clearWarmCaches(ctx, home, chosen, printer); err != nil {
				return err
			}
			for _, name := range kept {
				if !chosen(name) {
					printer.Line(fmt.Sprintf("the bed of %[1]s is kept; `kuberepro clean %[1]s` removes it", name))
				} else if err := home.Forget(name); err != nil {
					return err
				}
			}
			removed, err := home.Sweep(ctx, engine)
			for _, bed := range removed {
				printer.Line("removed " + bed)
			}
			if len(removed)+len(folders) == 0 && err == nil {
				printer.Line("nothing to remove")
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&allKept, "kept", false, "remove every kept or warm bed too")
	return cmd
}
