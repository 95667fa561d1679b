// Package spray runs the part of Kubespray that a report is about: a short playbook of ours, or the real roles
// in the user's checkout.
package spray

import (
	"context"
	"fmt"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"github.com/kuberepro/kuberepro/fixtures"
	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/image"
	"github.com/kuberepro/kuberepro/harness/scenario"
)

// StandIn is listed by every scenario that runs one of our playbooks.
const StandIn = "Kubespray is a short playbook of ours that does what the report's tasks do, with the same variables."

// Files puts our playbooks in /work/playbooks.
var Files = []image.File{fixtures.File("kubespray", bed.WorkDir+"/playbooks")}

// Flags is the variable that holds the rest of the reporter's command line.
var Flags = scenario.Variable{Name: "ansible_flags", Help: "more arguments for ansible-playbook, split at spaces"}

// Play is one run of ansible-playbook, with the scenario's variables as extra variables.
type Play struct {
	// Ours is our playbook.
	Ours string
	// Theirs holds the arguments that run the same work in a checkout, from its top folder.
	Theirs string
}

// Run is a scenario's action.
func (p Play) Run(ctx context.Context, b *bed.Bed) error {
	flags, err := b.Get(ctx, Flags.Name)
	if err != nil {
		return err
	}
	command := "ansible-playbook playbooks/" + p.Ours
	if b.Uses(component) {
		groups := fmt.Sprintf("[kube_control_plane]\nnode1\n[etcd]\nnode1\n[kube_node]\n%s\n", strings.Join(b.Nodes(), "\n"))
		if err := b.Write(ctx, "groups.ini", groups); err != nil {
			return err
		}
		command = inCheckout + p.Theirs
	}
	_, err = b.Run(ctx, strings.TrimSpace(command+" --become -e @/work/vars.yaml "+shellescape.QuoteCommand(strings.Fields(flags))))
	return err
}

// The tag "check" holds the test of Ansible's version, and system-packages needs a package mirror.
// Ansible 2.19 would refuse conditions that the versions which Kubespray asks for accept. The checkout's
// table of timings would push the failed task out of a message.
const inCheckout = `cd kubespray && ANSIBLE_CACHE_PLUGIN=memory ANSIBLE_CALLBACKS_ENABLED=default ANSIBLE_ALLOW_BROKEN_CONDITIONALS=true \
  ansible-playbook -i /work/inventory.ini -i /work/groups.ini \
  -e @/work/playbooks/in-a-container.yml --skip-tags check,system-packages `

// AddKubeUser creates the user that Kubespray gives its folders to by default.
var AddKubeUser = scenario.OnNodes("useradd --system --no-create-home --shell /sbin/nologin kube")
