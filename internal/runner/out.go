package runner

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/kuberepro/kuberepro/internal/report/ui"
	"github.com/kuberepro/kuberepro/internal/store/output"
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

// outFolder is a run's hold on its --out folder.
type outFolder struct {
	dir    string
	unlock func()

	mu     sync.Mutex
	opened []output.Evidence
}

// takeOut locks the plan's folder, and refuses it if evidence would replace a file of the user's.
func takeOut(ctx context.Context, plan Plan, printer *ui.Printer) (*outFolder, error) {
	dir := plan.Options.Out
	if plan.outMoved {
		printer.Line(fmt.Sprintf("%s would be inside your tree, so results and evidence go to %s", defaultOut, dir))
	}
	unlock, err := output.Lock(dir)
	if errors.Is(err, output.ErrInUse) && plan.WaitForOut {
		printer.Line("waiting for the run that is using " + dir)
		unlock, err = output.AwaitLock(ctx, dir)
	}
	if err != nil {
		return nil, err
	}
	out := &outFolder{dir: dir, unlock: unlock}
	for _, s := range plan.Scenarios {
		err = errors.Join(err, out.evidence(s.Name).Check())
	}
	if err != nil {
		unlock()
		return nil, err
	}
	return out, nil
}

func (o *outFolder) evidence(scenario string) output.Evidence {
	return output.Evidence(filepath.Join(o.dir, scenario))
}

// reset makes room for a scenario's evidence.
func (o *outFolder) reset(scenario string) error {
	o.mu.Lock()
	defer o.mu.Unlock()
	err := o.evidence(scenario).Reset()
	if err == nil {
		o.opened = append(o.opened, o.evidence(scenario))
	}
	return err
}

// release records the evidence and unlocks the folder. No bed may write after it.
func (o *outFolder) release() error {
	o.mu.Lock()
	defer o.mu.Unlock()
	defer o.unlock()
	var err error
	for _, evidence := range o.opened {
		err = errors.Join(err, evidence.Seal())
	}
	o.opened = nil
	return err
}
