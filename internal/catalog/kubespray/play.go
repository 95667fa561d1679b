// Package kubespray runs the part of Kubespray that a report is about: a short playbook of ours, or the real roles
// in the user's checkout.
package kubespray

import (
	"context"
	"fmt"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"github.com/kuberepro/kuberepro/harness/bed"
)

// StandIn is listed by every scenario that runs one of our playbooks.
const StandIn = "Kubespray is a short playbook of ours that does what the report's tasks do, with the same variables."

// flagsVariable holds the rest of the reporter's command line.
const flagsVariable = "ansible_flags"

// Play is one run of ansible-playbook, with the scenario's variables as extra variables.
type Play struct {
	// Ours is the short playbook, as a path from /work.
	Ours string
	// Theirs holds the arguments that run the same work in a checkout, from its top folder. It may be empty.
	Theirs []string
}

const withVariables = " --become -e @/work/vars.yaml"

// Command runs the short playbook.
func (p Play) Command() string {
	return "ansible-playbook " + shellescape.Quote(p.Ours) + withVariables
}

// Run is a scenario's step.
func (p Play) Run(ctx context.Context, b *bed.Bed) error {
	flags, err := b.Get(ctx, flagsVariable)
	if err != nil {
		return err
	}
	command := p.Command()
	if b.Uses(component) && len(p.Theirs) > 0 {
		groups := fmt.Sprintf("[kube_control_plane]\nnode1\n[etcd]\nnode1\n[kube_node]\n%s\n", strings.Join(b.Nodes(), "\n"))
		if err := b.Write(ctx, "groups.ini", groups); err != nil {
			return err
		}
		command = inCheckout + shellescape.QuoteCommand(p.Theirs) + withVariables
	}
	_, err = b.Run(ctx, strings.TrimSpace(command+" "+shellescape.QuoteCommand(strings.Fields(flags))))
	return err
}

// The tag "check" holds the test of Ansible's version, and system-packages needs a package mirror.
// Ansible 2.19 would refuse conditions that the versions which Kubespray asks for accept. The checkout's
// table of timings would push the failed task out of a message.
const inCheckout = `cd kubespray && ANSIBLE_CACHE_PLUGIN=memory ANSIBLE_CALLBACKS_ENABLED=default ANSIBLE_ALLOW_BROKEN_CONDITIONALS=true \
  ansible-playbook -i /work/inventory.ini -i /work/groups.ini \
  -e @/work/playbooks/in-a-container.yml --skip-tags check,system-packages `
