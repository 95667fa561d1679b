// Package try makes a scenario of the few flags that tell a patched Kubespray from its base.
package try

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/catalog"
	"github.com/kuberepro/kuberepro/internal/kubespray"
	"github.com/kuberepro/kuberepro/internal/runner"
)

// Options are the flags of try, as they were typed.
type Options struct {
	// Playbook, with its arguments, or Render is the action.
	Playbook, Render string
	Nodes            int
	// Mirror gives the hosts all that a whole playbook needs.
	Mirror bool
	// Set holds KEY=VALUE pairs, which come before Trigger.
	Set []string
	// Trigger and Check are each a script's file or a line of bash.
	Trigger, Check     string
	Refuses, FailsWith string
	// Save is a new folder for the scenario, which takes its name.
	Save string
	// Strict takes away the allowance that a checkout gets on an Ansible that is too new for it.
	Strict bool
}

// Name is the scenario's.
func (o Options) Name() string { return filepath.Base(cmp.Or(o.Save, "try")) }

// Plan returns the run that judges the patch. It writes nothing unless Save is given, and leaves nothing if it fails.
func (o Options) Plan(ctx context.Context, flags *runner.Flags) (plan runner.Plan, err error) {
	if len(flags.Base) == 0 || len(flags.Candidate) == 0 {
		return plan, errors.New("give the tree with the fault as --base kubespray=DIR@REV, and the patched one as --candidate kubespray=DIR")
	}
	folder, err := o.folder()
	if err != nil {
		return plan, err
	}
	s, err := catalog.Build(o.Name(), folder.file, folder.scripts)
	if err != nil {
		return plan, err
	}
	if o.Save != "" {
		if s.Catalog, err = folder.save(filepath.Clean(o.Save)); err != nil {
			return plan, fmt.Errorf("--save: %w", err)
		}
	}
	all := []scenario.Scenario{s}
	if flags.Names = []string{s.Name}; o.Strict {
		all = kubespray.Strictly(all)
	}
	if plan, err = flags.Plan(ctx, all); err != nil && o.Save != "" {
		err = errors.Join(err, os.RemoveAll(o.Save))
	}
	return plan, err
}

func (o Options) check() error {
	switch {
	case (o.Playbook == "") == (o.Render == ""):
		return errors.New("give one of --playbook 'cluster.yml --tags TAGS' and --render roles/ROLE/templates/FILE")
	case o.Mirror && o.Render != "":
		return errors.New("--mirror is for --playbook; a template downloads nothing")
	case o.Check != "" && o.Refuses != "":
		return errors.New("--refuses takes the place of --check; give one")
	case o.Refuses != "" && len(o.Set) == 0 && o.Trigger == "":
		return errors.New("--refuses needs something to refuse; give it with --set or --trigger")
	case o.Nodes < 1:
		return errors.New("--nodes takes 1 or more")
	}
	return nil
}
