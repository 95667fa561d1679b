package snapshot

import (
	"bytes"
	"context"
	"crypto/tls"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"time"

	"github.com/kuberepro/kuberepro/internal/machine/timescale"
)

const (
	greetingLimit = 8 * time.Second
	requestLimit  = 20 * time.Second
	largestAnswer = 128 << 20
	mostTries     = 5
)

// server is an HTTP server in the bed.
type server struct {
	client *http.Client
	url    string
}

func dial(bed Bed, m *machine, scheme, address string, certificates ...tls.Certificate) server {
	return server{url: scheme + "://" + address, client: &http.Client{
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		Transport: &http.Transport{
			DialContext: func(ctx context.Context, _, _ string) (net.Conn, error) { return bed.Dial(ctx, m.name, address) },
			// The connection never leaves the node, and the server's certificate may be the very fault.
			TLSClientConfig:    &tls.Config{InsecureSkipVerify: true, Certificates: certificates},
			ForceAttemptHTTP2:  true,
			DisableCompression: true,
		},
	}}
}

func (s server) close() { s.client.CloseIdleConnections() }

func (s server) ask(ctx context.Context, method, path, accept string, body []byte) (status int, answer []byte, err error) {
	ctx, cancel := context.WithTimeout(ctx, timescale.Of(requestLimit))
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, method, s.url+path, bytes.NewReader(body))
	if err != nil {
		return 0, nil, err
	}
	if accept != "" {
		request.Header = http.Header{"Accept": {accept}, "Content-Type": {plainJSON}}
	}
	response, err := s.client.Do(request)
	if err != nil {
		return 0, nil, err
	}
	defer func() { _ = response.Body.Close() }()
	answer, err = io.ReadAll(io.LimitReader(response.Body, largestAnswer))
	return response.StatusCode, answer, err
}

// greet makes the first request, with little patience: a server that is the fault may take connections and never answer.
func (s server) greet(ctx context.Context, path string) (status int, err error) {
	ctx, cancel := context.WithTimeout(ctx, timescale.Of(greetingLimit))
	defer cancel()
	status, _, err = s.ask(ctx, http.MethodGet, path, "", nil)
	return status, err
}

const plainJSON = "application/json"

// fetch gets a path, or posts to it if there is a body.
func fetch[T any](ctx context.Context, s server, path, accept, body string) (decoded T, err error) {
	method := http.MethodGet
	if body != "" {
		method = http.MethodPost
	}
	status, answer, err := s.ask(ctx, method, path, accept, []byte(body))
	// An API server says this while it fills its cache of a new kind.
	for tries := 1; status == http.StatusTooManyRequests && tries < mostTries; tries++ {
		time.Sleep(time.Second)
		status, answer, err = s.ask(ctx, method, path, accept, []byte(body))
	}
	if err == nil && status >= http.StatusMultipleChoices {
		err = fmt.Errorf("%s answers %s", path, http.StatusText(status))
	}
	if err == nil {
		err = json.Unmarshal(answer, &decoded)
	}
	return decoded, err
}
