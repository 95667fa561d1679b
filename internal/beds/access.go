package beds

import (
	"context"
	"fmt"
	"strings"

	"github.com/moby/moby/api/types/container"
	"golang.org/x/sync/errgroup"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/internal/beds/machines"
)

// Ansible refuses a file of variables that holds none. It has no comment, whose loss to `vars set` would show as a change.
const initialVars = "kuberepro: true\n"

// These take the bed's text as their input. In the inventory the scenario's own text comes last, so that its variables win.
const (
	addToInventory = `text=$(cat; if [ -e inventory.ini ]; then printf '\n[ungrouped]\n'; cat inventory.ini; fi); printf '%s\n' "$text" >inventory.ini`
	createVars     = `text=$(cat); [ -e vars.yaml ] || printf '%s\n' "$text" >vars.yaml`
)

// startConsole returns the public key with which the console will log in.
func (b *blueprint) startConsole(ctx context.Context, set *machines.Set) (string, error) {
	if err := set.StartContainer(ctx, machines.Console, b.tags.Console, func(*container.HostConfig) {}); err != nil {
		return "", err
	}
	if err := b.builder.Copy(ctx, set.Container(machines.Console), b.spec.Files); err != nil {
		return "", err
	}
	for script, content := range map[string]string{addToInventory: inventory(set.Nodes()), createVars: initialVars} {
		if _, err := set.Exec(ctx, machines.Console, "cd "+bed.WorkDir+"\n"+script, content); err != nil {
			return "", err
		}
	}
	return set.Exec(ctx, machines.Console, `mkdir -p ~/.ssh; ssh-keygen -q -t ed25519 -N '' -f ~/.ssh/id_ed25519; cat ~/.ssh/id_ed25519.pub`, "")
}

func inventory(nodes []string) string {
	return fmt.Sprintf("[all]\n%s\n\n[all:vars]\nansible_user=%s\n", strings.Join(nodes, "\n"), bed.User)
}

const authorizeScript = `cd ~` + bed.User + `
mkdir -p .ssh && cat >.ssh/authorized_keys && chown -R ` + bed.User + `: .ssh
until systemctl is-active --quiet ssh multi-user.target 2>/dev/null && [ ! -e /run/nologin ]; do sleep 0.1; done
systemctl start ssh`

// admitConsole waits until the console has logged in to every node.
func (r *Running) admitConsole(ctx context.Context, publicKey string) error {
	group, ctx := errgroup.WithContext(ctx)
	for _, node := range r.Nodes() {
		group.Go(func() error {
			if err := r.set.AwaitBoot(ctx, node); err != nil {
				return err
			}
			if _, err := r.set.Exec(ctx, node, authorizeScript, publicKey); err != nil {
				return err
			}
			_, err := r.set.Exec(ctx, machines.Console, "on "+node+" true", "")
			return err
		})
	}
	return group.Wait()
}
