package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/beds"
	"github.com/kuberepro/kuberepro/internal/images"
	"github.com/kuberepro/kuberepro/internal/report/ui"
	"github.com/kuberepro/kuberepro/internal/runner"
	"github.com/kuberepro/kuberepro/internal/usage"
)

// imageWork is what an images subcommand works with.
type imageWork struct {
	lab      *beds.Lab
	builder  *images.Builder
	printer  *ui.Printer
	registry string
	selected []scenario.Scenario
}

func imagesCommand(k *known) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "images",
		Short: "List, build, share and prune the scenarios' images",
		Long: `Images are named by a hash of their inputs. With KUBEREPRO_REGISTRY set, a missing image is pulled from there,
and built only if that fails.`,
		Example: "  kuberepro images build cilium-kube-owner\n  KUBEREPRO_REGISTRY=registry.example.com/team/kuberepro kuberepro images push",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	prune := imagesSubcommand(k, "prune", "Remove the images, compiled programs and copies of commits that no scenario needs now", imageWork.prune)
	prune.Use, prune.Args = "prune", cobra.NoArgs
	prune.ResetFlags()
	cmd.AddCommand(
		imagesSubcommand(k, "list", "List the scenarios' images, and whether they are built", imageWork.list),
		imagesSubcommand(k, "build", "Build the scenarios' images", imageWork.build),
		imagesSubcommand(k, "push", "Build the scenarios' images and push them to KUBEREPRO_REGISTRY", imageWork.push),
		prune,
	)
	return cmd
}

func imagesSubcommand(k *known, name, short string, do func(imageWork, context.Context) error) *cobra.Command {
	var selection runner.Selection
	cmd := &cobra.Command{
		Use: name + " [NAME...]", Short: short, ValidArgsFunction: k.completeNames,
		RunE: func(cmd *cobra.Command, names []string) (err error) {
			ctx, work := cmd.Context(), imageWork{printer: ui.New(cmd.OutOrStdout())}
			all, err := k.all()
			if err != nil {
				return err
			}
			selection.Names = names
			selection.DefaultToAll()
			if work.selected, err = selection.From(all); err != nil {
				return err
			}
			if selection.All && name != "prune" { // as in a run with no checkout
				work.selected = slices.DeleteFunc(work.selected, func(s scenario.Scenario) bool { return len(s.Needs()) > 0 })
			}
			if work.registry, err = images.Registry(); err == nil && work.registry == "" && name == "push" {
				err = errors.New("set KUBEREPRO_REGISTRY to where the images go, such as registry.example.com/team/kuberepro")
			}
			if err != nil {
				return usage.Mistake(err)
			}
			if work.lab, err = beds.Open(ctx); err != nil {
				return err
			}
			defer func() { err = cmp.Or(err, work.lab.Close(ctx)) }()
			work.builder = work.lab.Builder(nil, work.printer.Line)
			return do(work, ctx)
		},
	}
	selection.Bind(cmd.Flags())
	selection.BindKubernetes(cmd.Flags())
	return cmd
}

func (w imageWork) list(ctx context.Context) error {
	needs, err := beds.Needs(ctx, w.builder, w.selected)
	for _, need := range needs {
		state := "missing"
		if need.Built {
			state = "built"
		}
		w.printer.Line(fmt.Sprintf("%-7s  %-62s  %s", state, need.Tag, strings.Join(need.Scenarios, " ")))
	}
	return err
}

func (w imageWork) build(ctx context.Context) error {
	return w.withEachBuilt(ctx, func(tag string) error {
		w.printer.Line("have " + tag)
		return nil
	})
}

func (w imageWork) push(ctx context.Context) error {
	return w.withEachBuilt(ctx, func(tag string) error { return w.builder.Push(ctx, w.registry, tag) })
}

func (w imageWork) withEachBuilt(ctx context.Context, use func(tag string) error) error {
	needs, err := beds.Needs(ctx, w.builder, w.selected)
	for i := 0; err == nil && i < len(needs); i++ {
		if _, err = w.builder.Ensure(ctx, needs[i].Image); err == nil {
			err = use(needs[i].Tag)
		}
	}
	return err
}

func (w imageWork) prune(ctx context.Context) error {
	removed, err := w.lab.Prune(ctx, w.selected)
	for _, name := range removed {
		w.printer.Line("removed " + name)
	}
	if len(removed) == 0 && err == nil {
		w.printer.Line("nothing to remove")
	}
	return err
}
