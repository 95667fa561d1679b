package docker

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/containerd/errdefs"
	"github.com/moby/moby/client"
	"golang.org/x/sync/errgroup"

	"github.com/kuberepro/kuberepro/internal/machine/timescale"
)

// The labels on what kuberepro creates.
const (
	RunLabel   = "io.kuberepro.run"   // the run that created it
	BedLabel   = "io.kuberepro.bed"   // the bed or image build that it belongs to
	OwnerLabel = "io.kuberepro.owner" // the host and user of that run
	HomeLabel  = "io.kuberepro.home"  // the folder that tells whether that run lives
	thawsLabel = "io.kuberepro.thaws" // the container that this one was started to thaw
)

// Kind is a kind of object, in the order in which they can be removed.
type Kind int

// The kinds of object.
const (
	Container Kind = iota
	Network
	Volume
)

// Object is a container, network or volume that carries our label.
type Object struct {
	Kind   Kind
	ID     string
	Labels map[string]string
}

// Objects lists our objects on which label has the given value.
func (e *Engine) Objects(ctx context.Context, label, value string) ([]Object, error) {
	filters := client.Filters{}.Add("label", RunLabel, label+"="+value)
	containers, containerErr := e.ContainerList(ctx, client.ContainerListOptions{All: true, Filters: filters})
	networks, networkErr := e.NetworkList(ctx, client.NetworkListOptions{Filters: filters})
	volumes, volumeErr := e.VolumeList(ctx, client.VolumeListOptions{Filters: filters})
	if err := errors.Join(containerErr, networkErr, volumeErr); err != nil {
		return nil, fmt.Errorf("listing what carries the label %s=%s: %w", label, value, err)
	}
	var objects []Object
	for _, c := range containers.Items {
		objects = append(objects, Object{Container, c.ID, c.Labels})
	}
	for _, n := range networks.Items {
		objects = append(objects, Object{Network, n.ID, n.Labels})
	}
	for _, v := range volumes.Items {
		objects = append(objects, Object{Volume, v.Name, v.Labels})
	}
	return objects, nil
}

// RemoveBed removes all that belongs to a bed, even when ctx is cancelled. It goes on until nothing is
// listed, because the daemon may still be finishing a request that we gave up on.
func (e *Engine) RemoveBed(ctx context.Context, bed string) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), timescale.Of(2*time.Minute))
	defer cancel()
	var removeErr error
	for {
		objects, err := e.Objects(ctx, BedLabel, bed)
		if err != nil {
			return fmt.Errorf("removing %s (try `kuberepro clean`): %w", bed, errors.Join(removeErr, err))
		}
		if len(objects) == 0 {
			return nil
		}
		if removeErr = e.removeFirstKind(ctx, objects); removeErr != nil {
			time.Sleep(200 * time.Millisecond)
		}
	}
}

func (e *Engine) removeFirstKind(ctx context.Context, objects []Object) error {
	var group errgroup.Group
	for _, object := range objects {
		if object.Kind == objects[0].Kind {
			group.Go(func() error { return e.remove(ctx, object) })
		}
	}
	return group.Wait()
}

func (e *Engine) remove(ctx context.Context, object Object) (err error) {
	switch object.Kind {
	case Container:
		return e.removeContainer(ctx, object.ID)
	case Network:
		_, err = e.NetworkRemove(ctx, object.ID, client.NetworkRemoveOptions{})
	case Volume:
		_, err = e.VolumeRemove(ctx, object.ID, client.VolumeRemoveOptions{})
	}
	if errdefs.IsNotFound(err) {
		return nil
	}
	return err
}
