package kubernetes

import (
	"context"
	"errors"
	"fmt"
	goversion "go/version"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing/fstest"

	"golang.org/x/mod/modfile"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/image"
)

const kubernetesPath = "k8s.io/kubernetes"

// Sources finds the source of modules, and the user's images.
type Sources interface {
	// Tree is the user's folder for a component, or nothing.
	Tree(component string) string
	// ModuleDir is that folder, or else the module's download.
	ModuleDir(ctx context.Context, m *image.Module) (string, error)
	// Image is the user's image for a component, or nothing.
	Image(component string) string
	// ImageFile reads a file of an image.
	ImageFile(ctx context.Context, ref, path string) ([]byte, error)
}

// Read returns a bed's release in full. For one that is not pinned, or a user's tree, the source says how it is
// built, and which etcd, CoreDNS and pause its kubeadm asks for.
func Read(ctx context.Context, spec bed.Spec, sources Sources) (_ *Release, err error) {
	if sources.Image(NodeComponent) != "" {
		return readNodeImage(ctx, sources)
	}
	tree := sources.Tree(Module.Name)
	if tree != "" {
		if spec.Kubernetes, err = VersionOfTree(tree, Of(spec).Version); err != nil {
			return nil, err
		}
	}
	r := Of(spec)
	if tree != "" || !slices.Contains(pinned, r) {
		if r, err = r.read(ctx, sources); err != nil {
			return nil, fmt.Errorf("reading Kubernetes %s: %w", Of(spec).Version, err)
		}
	}
	if sources.Tree(EtcdModule.Name) != "" {
		own := *r
		own.Etcd, own.UsersEtcd, r = EtcdModule, true, &own
	}
	return r, nil
}

func (r Release) read(ctx context.Context, sources Sources) (*Release, error) {
	module, dir, err := readModule(ctx, sources, Module.Name, kubernetesPath, r.Version)
	if err != nil {
		return nil, err
	}
	constants, err := os.ReadFile(filepath.Join(dir, "cmd/kubeadm/app/constants/constants.go"))
	for name, tag := range map[string]*string{"DefaultEtcdVersion": &r.EtcdTag, "CoreDNSVersion": &r.CoreDNSTag, "PauseVersion": &r.PauseTag} {
		if found := regexp.MustCompile(`(?m)^\s*` + name + ` += "([\w.-]+)"`).FindSubmatch(constants); found != nil {
			*tag = string(found[1])
		} else if err == nil {
			err = errors.New("kubeadm's constants.go has no " + name)
		}
	}
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(pinned, func(p *Release) bool { return p.EtcdTag == r.EtcdTag }); i >= 0 {
		r.Etcd = pinned[i].Etcd
	} else if r.Etcd, _, err = readModule(ctx, sources, EtcdModule.Name, "go.etcd.io/etcd/server/v3", "v"+imageRevision.ReplaceAllString(r.EtcdTag, "")); err != nil {
		return nil, err
	}
	if r.CoreDNS = CoreDNSModule; r.CoreDNSTag != pinned[0].CoreDNSTag {
		r.CoreDNS, _, err = readModule(ctx, sources, CoreDNSModule.Name, "github.com/coredns/coredns", r.CoreDNSTag)
	}
	return r.builtFrom(*module), err
}

var imageRevision = regexp.MustCompile(`-\d+$`)

// readModule returns a module with the pin that its own go.mod calls for, and the folder of its source.
func readModule(ctx context.Context, sources Sources, name, path, version string) (*image.Module, string, error) {
	bare := unpinned(name, path, version, anyGo)
	dir, err := sources.ModuleDir(ctx, &bare)
	if err != nil {
		return nil, "", fmt.Errorf("downloading %s %s (the Go module proxy must serve it): %w", path, version, err)
	}
	text, err := os.ReadFile(filepath.Join(dir, "go.mod"))
	if err != nil {
		return nil, "", err
	}
	upstream, err := modfile.Parse(filepath.Join(dir, "go.mod"), text, nil)
	if err != nil {
		return nil, "", err
	}
	rules := anyGo
	if upstream.Go != nil { // Go then keeps the behaviour that upstream's own build has
		rules = fmt.Sprintf("go %s\ngodebug default=%s\n", upstream.Go.Version, goversion.Lang("go"+upstream.Go.Version))
	}
	for _, rule := range upstream.Replace {
		// Kubernetes publishes each of its staging folders as a module, with v0 in place of v1.
		if strings.HasPrefix(rule.New.Path, "./staging/") {
			rules += fmt.Sprintf("replace %[1]s => %[1]s v0%s\n", rule.Old.Path, strings.TrimPrefix(version, "v1"))
		}
	}
	module := unpinned(name, path, version, rules)
	return &module, dir, nil
}

// anyGo stands for a module's go line until that is known. From this version on, Go heeds those of its requirements.
const anyGo = "go 1.21\n"

// unpinned has no sums, so Go checks what it downloads against its checksum database.
func unpinned(name, path, version, rules string) image.Module {
	return image.Module{Name: name, Pins: fstest.MapFS{
		"pins/" + name + ".mod": {Data: fmt.Appendf(nil, "module pin\nrequire %s %s\n%s", path, version, rules)},
		"pins/" + name + ".sum": {},
	}}
}
