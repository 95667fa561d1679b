package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/google/go-containerregistry/pkg/registry"
	"github.com/google/go-containerregistry/pkg/v1/layout"
)

// mirror is a registry under /v2/ and a file server elsewhere. Its file "missing" lists what it was asked for in vain.
type mirror struct {
	*http.ServeMux
	missingFile string

	mu      sync.Mutex
	missing []string
}

func newHandler(ctx context.Context, files, images string) (http.Handler, error) {
	m := &mirror{ServeMux: http.NewServeMux(), missingFile: filepath.Join(files, "missing")}
	m.Handle("/", http.FileServer(http.Dir(files)))
	m.Handle("/v2/", registry.New(
		registry.WithBlobHandler(registry.NewDiskBlobHandler(filepath.Join(images, "blobs"))), registry.Logger(log.New(io.Discard, "", 0))))
	if err := m.register(ctx, layout.Path(images)); err != nil {
		return nil, err
	}
	return m, os.WriteFile(m.missingFile, nil, 0o644)
}

// register hands the registry each manifest, since it reads only blobs from the disk.
func (m *mirror) register(ctx context.Context, store layout.Path) error {
	stored, err := manifests(store)
	if err != nil {
		return err
	}
	for _, descriptor := range stored {
		manifest, err := store.Bytes(descriptor.Digest)
		if err != nil {
			return err
		}
		request := httptest.NewRequestWithContext(ctx, http.MethodPut, descriptor.Annotations[pathKey], bytes.NewReader(manifest))
		request.Header.Set("Content-Type", string(descriptor.MediaType))
		answer := httptest.NewRecorder()
		if m.ServeMux.ServeHTTP(answer, request); answer.Code != http.StatusCreated {
			return fmt.Errorf("registering %s: %s", request.URL, answer.Body)
		}
	}
	return nil
}

func (m *mirror) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	m.ServeMux.ServeHTTP(onNotFound{w, func() { m.noteMissing(r.URL.Path) }}, r)
}

var manifestPath = regexp.MustCompile(`^/v2/(.+)/manifests/(.+)`)

func (m *mirror) noteMissing(path string) {
	what := "the file " + strings.TrimPrefix(path, "/")
	if found := manifestPath.FindStringSubmatch(path); found != nil {
		what = "the image " + found[1] + ":" + found[2]
	} else if strings.HasPrefix(path, "/v2/") { // a client that pushes first asks whether a blob is there
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if !slices.Contains(m.missing, what) {
		m.missing = append(m.missing, what)
		if err := os.WriteFile(m.missingFile, []byte(strings.Join(m.missing, "\n")+"\n"), 0o644); err != nil {
			log.Print(err)
		}
	}
}

// onNotFound takes note before the client has its answer.
type onNotFound struct {
	http.ResponseWriter
	note func()
}

func (w onNotFound) WriteHeader(status int) {
	if status == http.StatusNotFound {
		w.note()
	}
	w.ResponseWriter.WriteHeader(status)
}
