package main

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/random"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
	"github.com/google/go-containerregistry/pkg/v1/validate"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// saved returns an archive with a new image for each name, and the images' IDs.
func saved(t *testing.T, refs ...string) (archive string, ids []v1.Hash) {
	images := map[name.Reference]v1.Image{}
	for _, text := range refs {
		img, err := random.Image(100, 2)
		check(t, err)
		ref, err := name.ParseReference(text)
		check(t, err)
		id, err := img.ConfigName()
		check(t, err)
		images[ref], ids = img, append(ids, id)
	}
	archive = filepath.Join(t.TempDir(), "images.tar")
	check(t, tarball.MultiRefWriteToFile(archive, images))
	return archive, ids
}

func TestTheMirrorServesWhatItHasAndListsWhatItLacks(t *testing.T) {
	files, images := t.TempDir(), filepath.Join(t.TempDir(), "images")
	check(t, os.WriteFile(filepath.Join(files, "kubeadm"), []byte("program"), 0o644))
	ours, ourIDs := saved(t, "registry.k8s.io/pause:3.10", "docker.io/library/nginx:bed", "localhost/toolbox:1")
	samePause, _ := saved(t, "registry.k8s.io/pause:3.10")
	untagged, theirIDs := saved(t, "quay.io/calico/node@sha256:"+strings.Repeat("0", 64))
	check(t, add(images, ours))
	check(t, add(images, samePause))
	check(t, add(images, untagged, "calico/node:v3"))
	handler, err := newHandler(t.Context(), files, images)
	check(t, err)
	server := httptest.NewServer(handler)
	defer server.Close()

	for path, want := range map[string]v1.Hash{"pause:3.10": ourIDs[0], "library/nginx:bed": ourIDs[1], "toolbox:1": ourIDs[2], "calico/node:v3": theirIDs[0]} {
		ref, err := name.ParseReference(server.Listener.Addr().String() + "/" + path)
		check(t, err)
		img, err := remote.Image(ref, remote.WithContext(t.Context()))
		check(t, err)
		check(t, validate.Image(img))
		if id, _ := img.ConfigName(); id != want {
			t.Errorf("%s is another image", path)
		}
	}
	get := func(path string) string {
		request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, server.URL+path, nil)
		check(t, err)
		answer, err := server.Client().Do(request)
		check(t, err)
		defer func() { _ = answer.Body.Close() }()
		body, err := io.ReadAll(answer.Body)
		check(t, err)
		return string(body)
	}
	if file, missing := get("/kubeadm"), get("/missing"); file != "program" || missing != "" {
		t.Errorf("the file is %q, and these are missing: %q", file, missing)
	}
	for _, path := range []string{"/github.com/helm.tgz", "/v2/pause/manifests/9", "/github.com/helm.tgz", "/v2/flannel/flannel/manifests/v1"} {
		get(path)
	}
	if missing := get("/missing"); missing != "the file github.com/helm.tgz\nthe image pause:9\nthe image flannel/flannel:v1\n" {
		t.Errorf("these are missing:\n%s", missing)
	}
	if err := add(images, filepath.Join(files, "kubeadm")); err == nil || !strings.Contains(err.Error(), "docker save") {
		t.Errorf("a file that is no archive gives %v", err)
	}
}
