package kubernetes

import (
	"context"
	"io/fs"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/image"
)

// folders stands for the module proxy and the user's trees.
type folders struct {
	trees, downloads map[string]string
	// nodeImage holds the files of the user's node image, if there is one.
	nodeImage fstest.MapFS
}

func (f folders) Image(string) string {
	if f.nodeImage == nil {
		return ""
	}
	return "users:1"
}

func (f folders) ImageFile(_ context.Context, _, path string) ([]byte, error) {
	return f.nodeImage.ReadFile(path[1:])
}

func (f folders) Tree(component string) string { return f.trees[component] }

func (f folders) ModuleDir(_ context.Context, m *image.Module) (string, error) {
	for _, dir := range []string{f.trees[m.Name], f.downloads[m.Name]} {
		if dir != "" {
			return dir, nil
		}
	}
	return "", fs.ErrNotExist
}

func folder(t *testing.T, files map[string]string) string {
	dir, tree := t.TempDir(), fstest.MapFS{}
	for name, content := range files {
		tree[name] = &fstest.MapFile{Data: []byte(content)}
	}
	if err := os.CopyFS(dir, tree); err != nil {
		t.Fatal(err)
	}
	return dir
}

func source(t *testing.T, series, etcd, coreDNS string) string {
	return folder(t, map[string]string{
		"go.mod": "module k8s.io/kubernetes\ngo 1.27rc1\nreplace k8s.io/api => ./staging/src/k8s.io/api\n",
		"staging/src/k8s.io/component-base/version/base.go": `DefaultKubeBinaryVersion = "` + series + `"`,
		"cmd/kubeadm/app/constants/constants.go": "\tMinExternalEtcdVersion = \"3.5.1-0\"\n\tDefaultEtcdVersion = \"" + etcd +
			"\"\n\tCoreDNSVersion = \"" + coreDNS + "\"\n\tPauseVersion = \"3.10.1\"\n",
	})
}

func pinOf(t *testing.T, m *image.Module) string {
	text, err := fs.ReadFile(m.Pins, "pins/"+m.Name+".mod")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestAReleaseIsBuiltWithWhatItsKubeadmAsksFor(t *testing.T) {
	other := folder(t, map[string]string{"go.mod": "module other\ngo 1.24.3\n"})
	downloads := map[string]string{"kubernetes": source(t, "1.35", "3.6.6-0", "v1.13.1"), "etcd": other, "coredns": other}
	r, err := Read(t.Context(), bed.Spec{Kubernetes: "v1.35.4"}, folders{downloads: downloads})
	if err != nil {
		t.Fatal(err)
	}
	for module, want := range map[*image.Module]string{
		r.module:  "kubernetes v1.35.4\ngo 1.27rc1\ngodebug default=go1.27\nreplace k8s.io/api => k8s.io/api v0.35.4\n",
		r.Etcd:    "server/v3 v3.6.6\ngo 1.24.3\ngodebug default=go1.24\n",
		r.CoreDNS: "coredns v1.13.1\n",
	} {
		if pin := pinOf(t, module); !strings.Contains(pin, want) {
			t.Errorf("the pin lacks %q:\n%s", want, pin)
		}
	}
	if r.EtcdTag != "3.6.6-0" || r.PauseTag != "3.10.1" {
		t.Errorf("the tags are %+v", r)
	}
	delete(downloads, "coredns")
	if _, err := Read(t.Context(), bed.Spec{Kubernetes: "v1.35.4"}, folders{downloads: downloads}); err == nil || !strings.Contains(err.Error(), "coredns v1.13.1") {
		t.Errorf("a CoreDNS that is not served gives %v", err)
	}
}

func TestATreeHasItsOwnSeriesAndSharesWhatIsPinned(t *testing.T) {
	for series, want := range map[string]string{"1.32": "v1.32.5", "1.33": "v1.33.0", "1.37": "v1.37.2"} {
		r, err := Read(t.Context(), bed.Spec{}, folders{trees: map[string]string{"kubernetes": source(t, series, "3.5.16-0", "v1.11.3")}})
		if err != nil || r.Version != want || r.Etcd != nil || r.CoreDNS != CoreDNSModule {
			t.Errorf("a tree of %s gives %+v, %v", series, r, err)
		}
	}
	for _, dir := range []string{source(t, "1.31", "3.5.16-0", "v1.11.3"), t.TempDir()} {
		if _, err := Read(t.Context(), bed.Spec{}, folders{trees: map[string]string{"kubernetes": dir}}); err == nil {
			t.Error("an old tree, or an empty folder, is taken")
		}
	}
}

func TestAPinNeedsNoSource(t *testing.T) {
	r, err := Read(t.Context(), bed.Spec{}, folders{trees: map[string]string{"etcd": "/etcd"}})
	if err != nil || !r.UsersEtcd || r.Etcd == nil || pinned[0].UsersEtcd {
		t.Errorf("got %+v, %v", r, err)
	}
}

func TestTheVersionsThatUsersType(t *testing.T) {
	for typed, want := range map[string]string{
		"": "v1.32.5", "1.32": "v1.32.5", "v1.37": "v1.37.2", "1.32.4": "v1.32.4", "v1.35.4": "v1.35.4", "v1.38.0-rc.1": "v1.38.0-rc.1",
		"1.35": "", "v1.31.9": "", "v1.3": "", "v1": "", "v2.0.0": "", "latest": "", "v": "", "v1.35.4+k3s1": "", "v1.35.4\nreplace": "",
	} {
		if got, err := Version(typed); got != want || (err == nil) != (want != "") {
			t.Errorf("%q gives %q, %v; want %q", typed, got, err, want)
		}
	}
}

func TestANodeImageGivesItsOwnVersion(t *testing.T) {
	stating := func(version string) fstest.MapFS { return fstest.MapFS{"kind/version": {Data: []byte(version)}} }
	for stated, want := range map[string]string{"v1.33.1": "v1.33.1", "v1.32.5\n": "v1.32.5", "v1.38.0-alpha.1.7+0123abc": "v1.38.0-alpha.1.7"} {
		r, err := Read(t.Context(), bed.Spec{}, folders{nodeImage: stating(stated)})
		if err != nil || r.Version != want || !r.UsersNode {
			t.Errorf("%q gives %+v, %v; want %s", stated, r, err, want)
		}
	}
	if Of(bed.Spec{}).UsersNode {
		t.Error("the pinned release was changed")
	}
	for want, sources := range map[string]folders{
		"give a kind node image that Docker has": {nodeImage: fstest.MapFS{}},
		"and no version":                         {nodeImage: stating("")},
		"choose v1.32.0 or later":                {nodeImage: stating("v1.31.9")},
		"has its own etcd":                       {nodeImage: stating("v1.33.1"), trees: map[string]string{"etcd": "/tree"}},
	} {
		if _, err := Read(t.Context(), bed.Spec{}, sources); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
