// Package kubespray runs the part of Kubespray that a report is about: a short playbook of ours, or the real roles
// in the user's checkout.
package kubespray

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"path"
	"regexp"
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
	// Ours is the short playbook, as a path from /work. Without one, the play needs a checkout.
	Ours string
	// Theirs holds the arguments that run the same work in a checkout, from its top folder. It may be empty.
	Theirs []string

	// Whole says that the bed has a mirror, so that nothing of the playbook is left out.
	Whole bool

	// AnyFailureCounts says that the scenario takes a failure of any kind for its bug. The play then gives a plain
	// error for one that cannot be, as when it lacks a file or a host.
	AnyFailureCounts bool
	// NamedFailures holds texts that the scenario expects. A task may be missing a file if it fails with one of them.
	NamedFailures []string

	// template is all that the play renders, if it runs no role's tasks.
	template string
}

var roleTemplate = regexp.MustCompile(`^roles/(.+?)/templates/.+`)

// Render is the play that writes /work/rendered from a checkout's template.
func Render(template string) (Play, error) {
	template = path.Clean(template)
	found := roleTemplate.FindStringSubmatch(template)
	if found == nil || !fs.ValidPath(template) {
		return Play{}, fmt.Errorf("%q is not a role's template; give a path such as roles/etcd/templates/etcd.env.j2", template)
	}
	which, err := json.Marshal(map[string]string{"rendered_role": found[1], "rendered_template": template})
	theirs := []string{playbooksDir + "/render.yml", "-i", playbooksDir + "/render-groups.ini", "--tags", "render", "-e", string(which)}
	return Play{Theirs: theirs, template: template}, err
}

// entry is the file that a checkout must have, unless its path is absolute and so ours.
func (p Play) entry() string { return cmp.Or(p.template, p.Theirs[0]) }

// departure says how the play differs from a deployment.
func (p Play) departure() string {
	if p.template != "" {
		return "Only " + p.template + " is rendered, for a Debian host. Facts that the role's own tasks would set are missing."
	}
	if p.Whole {
		return "The inventory sets these variables: " + variablesIn(bedVariables) + "."
	}
	return "Only part of the Kubespray checkout runs (" + Outline(p.Theirs) + "), on hosts that can download nothing, " +
		"and with the work on packages, swap, kernel settings, DNS and ping turned off."
}

const withVariables = " --become -e @/work/vars.yaml"

// Command runs the short playbook, or the checkout's if there is none.
func (p Play) Command() string {
	if p.Whole {
		return "play " + shellescape.QuoteCommand(p.Theirs)
	}
	if p.Ours == "" {
		return p.inCheckout()
	}
	return "ansible-playbook " + shellescape.Quote(p.Ours) + withVariables
}

// Run is a scenario's step.
func (p Play) Run(ctx context.Context, b *bed.Bed) error {
	flags, err := b.Get(ctx, flagsVariable)
	if err != nil {
		return err
	}
	command := p.Command()
	if b.Uses(component) && len(p.Theirs) > 0 && !p.Whole {
		command = p.inCheckout()
	}
	output, err := b.Run(ctx, strings.TrimSpace(command+" "+shellescape.QuoteCommand(strings.Fields(flags))))
	return p.judge(output, err)
}

// inCheckout runs a part of the checkout on plain hosts.
func (p Play) inCheckout() string {
	command := launcherName + " "
	if p.template == "" {
		command += "-e @" + playbooksDir + "/in-a-container.yml "
	}
	return command + shellescape.QuoteCommand(p.Theirs) + withVariables
}
