package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kuberepro/kuberepro/internal/kubespray/try"
	"github.com/kuberepro/kuberepro/internal/report/ui"
	"github.com/kuberepro/kuberepro/internal/runner"
	"github.com/kuberepro/kuberepro/internal/usage"
)

func tryCommand(k *known) *cobra.Command {
	flags, options := runner.Defaults(), try.Options{}
	cmd := &cobra.Command{
		Use:   "try --base kubespray=DIR@REV --candidate kubespray=DIR (--render TEMPLATE | --playbook PLAYBOOK)",
		Short: "Prove a Kubespray patch that has no scenario",
		Long: `Runs a playbook or renders a template on the base, where it or the check must fail, and on the candidate, where
both must pass. --set and --trigger bring the fault about. Without them it is in the defaults.
A missing file, bad usage or an unreachable host is an error, and never the bug.
A SCRIPT is a file or a line of bash, and runs on the console.`,
		Example: `  kuberepro try --base kubespray=.@master --candidate kubespray=. \
    --render roles/network_plugin/cilium/templates/values.yaml.j2 \
    --set cilium_agent_scrape_port=9999 --check 'grep "port: 9999" /work/rendered'`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := checkTryFlags(cmd, options); err != nil {
				return usage.Mistake(err)
			}
			options.Strict = k.strict
			plan, err := options.Plan(cmd.Context(), &flags)
			if err != nil {
				return usage.Mistake(err)
			}
			if options.Save != "" {
				ui.New(cmd.OutOrStdout()).Line("wrote the scenario to " + options.Save)
			}
			return carryOut(cmd, plan)
		},
	}
	set := cmd.Flags()
	flags.BindPatch(set)
	k.bindStrict(cmd)
	set.StringVar(&options.Playbook, "playbook", "", "run the checkout's `PLAYBOOK`, with its arguments: 'cluster.yml --tags etcd'")
	set.StringVar(&options.Render, "render", "", "render a role's `TEMPLATE` into /work/rendered")
	set.BoolVar(&options.Mirror, "mirror", false, "give the hosts a mirror, so that the playbook can install; cluster.yml with no arguments always has one")
	set.IntVar(&options.Nodes, "nodes", 1, "use `N` hosts, of which node1 is the control plane and etcd")
	set.StringArrayVar(&options.Set, "set", nil, "set a variable that brings the fault about, with the value in YAML: `KEY=VALUE`")
	set.StringVar(&options.Trigger, "trigger", "", "run a `SCRIPT` that brings the fault about")
	set.StringVar(&options.Check, "check", "", "a `SCRIPT` that exits 0 only when the result is right")
	set.StringVar(&options.Refuses, "refuses", "", "the candidate must stop with this `TEXT`, and still pass without the trigger")
	set.StringVar(&options.FailsWith, "fails-with", "", "the base must fail with this `TEXT`, in the task's name or message, or in the check's output")
	set.StringVar(&options.Save, "save", "", "write the scenario into the new folder `DIR`, whose name it takes")
	return cmd
}

func checkTryFlags(cmd *cobra.Command, options try.Options) error {
	for _, name := range []string{"check", "trigger", "refuses", "fails-with", "save"} {
		if flag := cmd.Flags().Lookup(name); flag.Changed && strings.TrimSpace(flag.Value.String()) == "" {
			return fmt.Errorf("--%s is empty; give it a value, or leave it out", name)
		}
	}
	if options.Save == "" {
		return nil
	}
	if err := checkNameIsFree(options.Name(), nil); err != nil {
		return fmt.Errorf("--save: %w", err)
	}
	return nil
}
