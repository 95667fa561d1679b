package runner

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/kuberepro/kuberepro/internal/report/ui"
	"github.com/kuberepro/kuberepro/internal/store/outfolder"
	"github.com/kuberepro/kuberepro/internal/store/workspace"
)

const defaultOut = "_artifacts"

// SetOut names the folder for results, which is then used even if it is inside one of the user's trees.
func (f *Flags) SetOut(dir string) { f.Out, f.outGiven = dir, true }

// outFlag notes that --out was given. pflag's Changed would not, where the suite parses with package flag.
type outFlag struct{ flags *Flags }

func (outFlag) Type() string { return "string" }

func (o outFlag) Set(dir string) error {
	o.flags.SetOut(dir)
	return nil
}

func (o outFlag) String() string {
	if o.flags == nil { // package flag's usage asks a zero value
		return ""
	}
	return o.flags.Out
}

// keepOutOfTrees moves the default --out to our cache if it is inside a tree that the user gave.
func (p *Plan) keepOutOfTrees(f *Flags) error {
	inTree := func(dir string) bool { return p.Options.Base.Holds(dir) || p.Options.Candidate.Holds(dir) }
	if f.outGiven || f.Out != defaultOut || !inTree(f.Out) {
		return nil
	}
	home, homeErr := workspace.UserHome()
	here, hereErr := os.Getwd()
	if err := errors.Join(homeErr, hereErr); err != nil {
		return fmt.Errorf("finding a folder for the results outside your tree (give one with --out): %w", err)
	}
	// One folder for each working folder, as _artifacts is.
	sum := sha256.Sum256([]byte(here))
	p.Options.Out, p.outMoved = home.Path("artifacts", fmt.Sprintf("%s-%x", filepath.Base(here), sum[:4])), true
	if inTree(p.Options.Out) {
		return fmt.Errorf("both %s and %s are inside your tree; give --out a folder", defaultOut, home)
	}
	return nil
}

// takeOut holds the plan's folder.
func takeOut(ctx context.Context, plan Plan, printer *ui.Printer) (*outfolder.Hold, error) {
	dir := plan.Options.Out
	if plan.outMoved {
		printer.Line(fmt.Sprintf("%s would be inside your tree, so results and evidence go to %s", defaultOut, dir))
	}
	var waiting func()
	if plan.WaitForOut {
		waiting = func() { printer.Line("waiting for the run that is using " + dir) }
	}
	return outfolder.Take(ctx, dir, Names(plan.Scenarios), waiting)
}
