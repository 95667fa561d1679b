package beds

import (
	"encoding/json"
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/moby/moby/api/types/system"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/internal/machine/prereq"
)

func TestRootlessDockerIsRefusedOnlyForBedsWithKubelets(t *testing.T) {
	labWith := func(options ...string) *Lab {
		return labAt(t, httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			_ = json.NewEncoder(w).Encode(system.Info{SecurityOptions: options})
		})))
	}
	usual, rootless := labWith("name=apparmor", "name=cgroupns"), labWith("name=seccomp,profile=builtin", "name=rootless", "name=cgroupns")
	for kind, hasKubelets := range map[bed.Kind]bool{bed.Hosts: false, bed.API: false, bed.Cluster: true, bed.Install: true} {
		spec := bed.Spec{Kind: kind, Nodes: 1}
		if err := usual.checkEngine(t.Context(), spec); err != nil {
			t.Errorf("%s on the usual Docker: %v", kind, err)
		}
		if !hasKubelets {
			if err := rootless.checkEngine(t.Context(), spec); err != nil {
				t.Errorf("%s on rootless Docker: %v", kind, err)
			}
			continue
		}
		_, err := rootless.Prepare(t.Context(), spec, nil, func(note string) { t.Errorf("%s began %s", kind, note) })
		if _, lacks := errors.AsType[*prereq.MissingError](err); !lacks || !strings.Contains(err.Error(), "rootless") {
			t.Errorf("%s on rootless Docker: got %v", kind, err)
		}
	}
}
