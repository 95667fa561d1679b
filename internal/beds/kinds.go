package beds

import (
	"fmt"
	"maps"
	"slices"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/internal/beds/api"
	"github.com/kuberepro/kuberepro/internal/beds/cluster"
	"github.com/kuberepro/kuberepro/internal/beds/hosts"
	"github.com/kuberepro/kuberepro/internal/beds/install"
	"github.com/kuberepro/kuberepro/internal/beds/machines"
	"github.com/kuberepro/kuberepro/internal/kubernetes"
)

var kinds = map[bed.Kind]machines.Kind{
	bed.Hosts:   hosts.Kind{},
	bed.API:     api.Kind{},
	bed.Cluster: cluster.Kind{},
	bed.Install: install.Kind{},
}

// kindOf gives hosts for a kind that does not exist, which Check refuses before a bed starts.
func kindOf(spec bed.Spec) machines.Kind {
	if kind, known := kinds[spec.Kind]; known {
		return kind
	}
	return hosts.Kind{}
}

// Traits returns what is known of a bed before it starts.
func Traits(spec bed.Spec) machines.Traits { return kindOf(spec).Traits(spec) }

// Check refuses a bed of a kind or a Kubernetes that does not exist.
func Check(spec bed.Spec) error {
	if _, known := kinds[spec.Kind]; !known {
		return fmt.Errorf("there is no kind of bed %q; choose one of %q", spec.Kind, slices.Sorted(maps.Keys(kinds)))
	}
	_, err := kubernetes.Version(spec.Kubernetes)
	return err
}
