package snapshot

import (
	"bytes"
	"context"
	"crypto/tls"
	"encoding/base64"
	"fmt"
	"net/url"
	"strings"

	"github.com/kuberepro/kuberepro/harness/scenario"
)

// mostKeys is how many keys of each range are read.
const mostKeys = 5000

// etcdRange is the answer of etcd's JSON gateway to a read.
type etcdRange struct {
	Header struct {
		ClusterID string `json:"cluster_id"`
	}
	Kvs []struct {
		Key, Value     []byte
		CreateRevision string `json:"create_revision"`
	}
}

// addEtcd joins what all the members know. It fails if none answers.
func (s *State) addEtcd(ctx context.Context, bed Bed, nodes []*machine) error {
	err := errNotRunning
	for _, m := range nodes {
		if etcd, runs := m.running("etcd"); runs {
			if memberErr := s.addMember(ctx, bed, m, etcd); err != nil {
				err = memberErr
			}
		}
	}
	return err
}

func (s *State) addMember(ctx context.Context, bed Bed, m *machine, etcd process) error {
	listens, err := url.Parse(append(etcd.list("listen-client-urls"), "http://127.0.0.1:2379")[0])
	if err != nil {
		return err
	}
	// kubeadm and Kubespray both give a member a certificate that serves a client too.
	member := dial(bed, m, listens.Scheme, port{host: listens.Hostname(), number: listens.Port()}.address(),
		m.clientCertificate(etcd.flag("cert-file"), etcd.flag("key-file"))...)
	defer member.close()
	if _, err := member.greet(ctx, "/version"); err != nil {
		return err
	}
	// Kubernetes' own keys are its objects, which the API server tells of.
	for _, bounds := range [][2]string{{"\x00", "/registry/"}, {"/registry0", "\x00"}} {
		keys, err := readRange(ctx, member, bounds[0], bounds[1], true)
		if err != nil {
			return err
		}
		s.asset("etcd's cluster ID", Asset{Rule: scenario.Data, Marks: []string{keys.Header.ClusterID}, From: etcdSource})
		s.add(Cluster, "etcd's cluster ID", Item{From: etcdSource, Instance: s.Facts.Assets["etcd's cluster ID"].Marks[0]})
		for _, kv := range keys.Kvs {
			if name := strings.ToValidUTF8(string(kv.Key), "?"); name != "compact_rev_key" {
				s.asset("etcd's key "+name, Asset{Rule: scenario.Data, Marks: []string{kv.CreateRevision}, From: etcdSource})
			}
		}
	}
	secrets, err := readRange(ctx, member, "/registry/secrets/", "/registry/secrets0", false)
	for _, kv := range secrets.Kvs {
		name := "the stored Secret " + strings.TrimPrefix(string(kv.Key), "/registry/secrets/")
		if s.subject(name); bytes.HasPrefix(kv.Value, []byte("k8s:enc:")) {
			s.asset("the encryption at rest of "+name, Asset{Rule: scenario.Verification, From: etcdSource, Of: name})
		}
	}
	return err
}

// readRange needs no quorum.
func readRange(ctx context.Context, member server, from, to string, keysOnly bool) (etcdRange, error) {
	encode := base64.StdEncoding.EncodeToString
	return fetch[etcdRange](ctx, member, "/v3/kv/range", plainJSON, fmt.Sprintf(
		`{"key": %q, "range_end": %q, "keys_only": %t, "limit": %d, "serializable": true}`, encode([]byte(from)), encode([]byte(to)), keysOnly, mostKeys))
}

// clientCertificate reads a certificate and its key from a machine's files.
func (m *machine) clientCertificate(certificate, key string) []tls.Certificate {
	pair, err := tls.X509KeyPair([]byte(m.text(certificate)), []byte(m.text(key)))
	if err != nil {
		return nil
	}
	return []tls.Certificate{pair}
}
