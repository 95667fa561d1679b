package scenario

import (
	"context"

	"github.com/kuberepro/kuberepro/harness/bed"
)

// Step does something to a bed.
type Step func(ctx context.Context, b *bed.Bed) error

// Run runs a bash script on the console.
func Run(script string) Step {
	return func(ctx context.Context, b *bed.Bed) error {
		_, err := b.Run(ctx, script)
		return err
	}
}

// On runs a bash script as root on one node.
func On(node, script string) Step {
	return func(ctx context.Context, b *bed.Bed) error {
		_, err := b.Sudo(ctx, node, script)
		return err
	}
}

// OnNodes runs a bash script as root on every node.
func OnNodes(script string) Step {
	return func(ctx context.Context, b *bed.Bed) error {
		for _, node := range b.Nodes() {
			if _, err := b.Sudo(ctx, node, script); err != nil {
				return err
			}
		}
		return nil
	}
}

// Set gives a variable a value, written as YAML.
func Set(name, value string) Step {
	return func(ctx context.Context, b *bed.Bed) error { return b.Set(ctx, name, value) }
}

// Steps runs steps in order, up to the first that fails.
func Steps(steps ...Step) Step {
	return func(ctx context.Context, b *bed.Bed) error {
		for _, step := range steps {
			if err := step(ctx, b); err != nil {
				return err
			}
		}
		return nil
	}
}
