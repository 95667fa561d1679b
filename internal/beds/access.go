package beds

import (
	"context"
	"fmt"
	"strings"

	"github.com/moby/moby/api/types/container"
	"golang.org/x/sync/errgroup"

	"github.com/kuberepro/kuberepro/harness/bed"
)

const consoleMachine = "console"

// Ansible refuses a file of variables that holds none.
const initialVars = "# The scenario's variables. `kuberepro show NAME` lists the keys; `vars set KEY VALUE` changes one.\nkuberepro: true\n"

// startConsole returns the public key with which the console will log in.
func (b *blueprint) startConsole(ctx context.Context, r *Running, labels map[string]string) (string, error) {
	if err := r.startContainer(ctx, consoleMachine, b.consoleTag, labels, func(*container.HostConfig) {}); err != nil {
		return "", err
	}
	if err := b.builder.Copy(ctx, r.container(consoleMachine), b.spec.Files); err != nil {
		return "", err
	}
	for name, content := range map[string]string{"inventory.ini": inventory(r.Nodes()), "vars.yaml": initialVars} {
		if _, err := r.exec(ctx, consoleMachine, "cat >"+bed.WorkDir+"/"+name, content); err != nil {
			return "", err
		}
	}
	return r.exec(ctx, consoleMachine, `mkdir -p ~/.ssh; ssh-keygen -q -t ed25519 -N '' -f ~/.ssh/id_ed25519; cat ~/.ssh/id_ed25519.pub`, "")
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
			if _, err := r.exec(ctx, node, authorizeScript, publicKey); err != nil {
				return err
			}
			_, err := r.exec(ctx, consoleMachine, "on "+node+" true", "")
			return err
		})
	}
	return group.Wait()
}

// copyKubeconfig gives the console one of node1's.
func (r *Running) copyKubeconfig(ctx context.Context, name string) error {
	kubeconfig, err := r.exec(ctx, "node1", "cat /etc/kubernetes/"+name, "")
	if err == nil {
		_, err = r.exec(ctx, consoleMachine, "umask 077; mkdir -p ~/.kube; cat >~/.kube/config", kubeconfig)
	}
	return err
}
