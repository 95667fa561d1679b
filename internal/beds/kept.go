package beds

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/image"
	"github.com/kuberepro/kuberepro/internal/beds/machines"
	"github.com/kuberepro/kuberepro/internal/machine/timescale"
	"github.com/kuberepro/kuberepro/internal/store/workspace"
)

// Keep lets the bed outlive the run, in place of the scenario's earlier kept bed, and says how to reach it.
func (r *Running) Keep(ctx context.Context, kept workspace.Kept) (string, error) {
	if err := r.Alive(ctx); err != nil {
		return "", err
	}
	home, scenario := r.lab.run.Home, kept.Scenario
	kept.Bed, kept.Sources, kept.Kind, kept.Nodes = r.set.Name, r.sources, r.set.Spec.Kind, r.set.Spec.Nodes
	if err := home.Keep(kept); err != nil {
		return "", err
	}
	directions := fmt.Sprintf("the bed is kept\n  console:  kuberepro shell %[1]s\n  judge it: kuberepro check %[1]s [--rerun]\n", scenario)
	if Traits(r.set.Spec).Kubeconfig {
		kubeconfig, err := os.ReadFile(r.set.KubeconfigPath())
		path := filepath.Join(home.KeptDir(scenario), "kubeconfig")
		if err := errors.Join(err, os.WriteFile(path, kubeconfig, 0o600)); err != nil {
			return "", errors.Join(err, home.Forget(scenario))
		}
		directions += "  kubectl:  export KUBECONFIG=" + shellescape.Quote(path) + "\n"
	}
	r.watch.end()
	return directions + "  remove:   kuberepro clean " + scenario, r.transcript.close()
}

// Attach returns a kept bed that is still running. It starts any node that was told to reboot.
func (l *Lab) Attach(ctx context.Context, kept workspace.Kept, spec bed.Spec) (*Running, error) {
	r := l.newRunning(kept.Bed, nil, spec, kept.Sources)
	if err := r.Alive(ctx); err != nil {
		return nil, fmt.Errorf("%w; start a new one with `kuberepro break %s`", err, kept.Scenario)
	}
	return r, nil
}

// Refresh copies the console's files from the user's trees again, so that their latest edits count.
func (r *Running) Refresh(ctx context.Context, note func(string)) error {
	builder := r.lab.Builder(r.sources, note)
	files := slices.DeleteFunc(slices.Clone(r.set.Spec.Files), func(file image.File) bool { return !builder.FromTree(file) })
	if err := builder.Gather(ctx, files); err != nil {
		return err
	}
	for _, file := range files {
		if _, err := r.set.Exec(ctx, machines.Console, "rm -rf "+shellescape.Quote(file.To), ""); err != nil {
			return err
		}
	}
	// The scenario's own files in those folders went with them.
	wasRemoved := func(path string) bool {
		return slices.ContainsFunc(files, func(folder image.File) bool { return strings.HasPrefix(path, folder.To+"/") })
	}
	again := slices.DeleteFunc(slices.Clone(r.set.Spec.Files), func(file image.File) bool {
		return !builder.FromTree(file) && !slices.ContainsFunc(bed.Paths(file), wasRemoved)
	})
	return builder.Copy(ctx, r.set.Container(machines.Console), again)
}

// ShellCommand is the docker command that runs args on the console, or a shell if there are none.
func (r *Running) ShellCommand(terminal bool, args []string) []string {
	if len(args) == 0 {
		args = []string{"bash"}
	}
	flags := "-i"
	if terminal {
		flags = "-it"
	}
	return append([]string{"docker", "exec", flags, "--workdir", bed.WorkDir, "--env", timescale.ForScripts(), r.set.Container(machines.Console)}, args...)
}
