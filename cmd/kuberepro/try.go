package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/kuberepro/kuberepro/internal/catalog"
	"github.com/kuberepro/kuberepro/internal/catalog/scaffold"
	"github.com/kuberepro/kuberepro/internal/report/ui"
	"github.com/kuberepro/kuberepro/internal/runner"
	"github.com/kuberepro/kuberepro/internal/usage"
)

// attempt is the flags of try that make its scenario.
type attempt struct {
	scaffold.Patch
	set                  []string
	trigger, check, save string
}

func tryCommand(k *known) *cobra.Command {
	flags, a := runner.Defaults(), attempt{}
	cmd := &cobra.Command{
		Use:   "try --base kubespray=DIR@REV --candidate kubespray=DIR (--render TEMPLATE | --playbook PLAYBOOK)",
		Short: "Prove a Kubespray patch that has no scenario",
		Long: `Runs a playbook or renders a template on the base, where it or the check must fail, and on the candidate, where
both must pass. --set and --trigger bring the fault about. Without them it is in the defaults.
A SCRIPT is a file or a line of bash, and runs on the console.`,
		Example: `  kuberepro try --base kubespray=.@master --candidate kubespray=. \
    --render roles/network_plugin/cilium/templates/values.yaml.j2 \
    --set cilium_agent_scrape_port=9999 --check 'grep "port: 9999" /work/rendered'`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			plan, err := a.plan(cmd, k, &flags)
			if err != nil {
				return usage.Mistake(err)
			}
			return carryOut(cmd, plan)
		},
	}
	set := cmd.Flags()
	flags.BindPatch(set)
	k.bindStrict(cmd)
	set.StringVar(&a.Playbook, "playbook", "", "run the checkout's `PLAYBOOK`, with its arguments: 'cluster.yml --tags etcd'")
	set.StringVar(&a.Render, "render", "", "render a role's `TEMPLATE` into /work/rendered")
	set.BoolVar(&a.Mirror, "mirror", false, "give the hosts a mirror, so that the playbook can install; cluster.yml with no arguments always has one")
	set.IntVar(&a.Nodes, "nodes", 1, "use `N` hosts, of which node1 is the control plane and etcd")
	set.StringArrayVar(&a.set, "set", nil, "set a variable that brings the fault about, with the value in YAML: `KEY=VALUE`")
	set.StringVar(&a.trigger, "trigger", "", "run a `SCRIPT` that brings the fault about")
	set.StringVar(&a.check, "check", "", "a `SCRIPT` that exits 0 only when the result is right")
	set.StringVar(&a.Refuses, "refuses", "", "the candidate must stop with this `TEXT`, and still pass without the trigger")
	set.StringVar(&a.save, "save", "", "write the scenario into the new folder `DIR`, whose name it takes")
	return cmd
}

func (a *attempt) plan(cmd *cobra.Command, k *known, flags *runner.Flags) (plan runner.Plan, err error) {
	if err := a.read(cmd, flags); err != nil {
		return plan, err
	}
	dir := a.save
	if dir == "" {
		scratch, err := os.MkdirTemp("", "kuberepro-try-")
		if err != nil {
			return plan, err
		}
		defer func() { _ = os.RemoveAll(scratch) }() // a scenario is read into memory
		dir = filepath.Join(scratch, "try")
	} else if _, err := os.Lstat(dir); !errors.Is(err, fs.ErrNotExist) {
		return plan, fmt.Errorf("--save: %s exists; name a new folder", dir)
	} else if err := checkNameIsFree(filepath.Base(dir), nil); err != nil {
		return plan, fmt.Errorf("--save: %w", err)
	}
	if err := a.Write(filepath.Clean(dir)); err != nil {
		return plan, err
	}
	entries, err := catalog.ReadDir(dir)
	if err == nil {
		if flags.Names = []string{entries[0].Name}; a.save == "" {
			entries[0].Catalog = ""
		}
		plan, err = k.planFrom(cmd.Context(), flags, catalog.Scenarios(entries))
	}
	if err != nil {
		return plan, errors.Join(err, os.RemoveAll(dir))
	}
	if a.save != "" {
		ui.New(cmd.OutOrStdout()).Line("wrote the scenario to " + a.save)
	}
	return plan, nil
}

// read checks the flags, and takes in the scripts and settings.
func (a *attempt) read(cmd *cobra.Command, flags *runner.Flags) error {
	for _, name := range []string{"check", "trigger", "refuses", "save"} {
		if flag := cmd.Flags().Lookup(name); flag.Changed && flag.Value.String() == "" {
			return fmt.Errorf("--%s is empty; give it a value, or leave it out", name)
		}
	}
	switch {
	case len(flags.Base) == 0 || len(flags.Candidate) == 0:
		return errors.New("give the tree with the fault as --base kubespray=DIR@REV, and the patched one as --candidate kubespray=DIR")
	case (a.Playbook == "") == (a.Render == ""):
		return errors.New("give one of --playbook 'cluster.yml --tags TAGS' and --render roles/ROLE/templates/FILE")
	case a.Mirror && a.Render != "":
		return errors.New("--mirror is for --playbook; a template downloads nothing")
	case a.check != "" && a.Refuses != "":
		return errors.New("--refuses takes the place of --check; give one")
	case a.Refuses != "" && len(a.set) == 0 && a.trigger == "":
		return errors.New("--refuses needs something to refuse; give it with --set or --trigger")
	case a.Nodes < 1:
		return errors.New("--nodes takes 1 or more")
	}
	settings, settingsErr := runner.ParseSettings(a.set)
	a.Settings = map[string]string{}
	for _, setting := range settings {
		a.Settings[setting.Name] = setting.Value
	}
	var triggerErr, checkErr error
	a.Trigger, triggerErr = runner.ScriptOrLine("--trigger", a.trigger)
	a.Check, checkErr = runner.ScriptOrLine("--check", a.check)
	return cmp.Or(settingsErr, triggerErr, checkErr)
}
