package snapshot

import (
	"archive/tar"
	"bytes"
	"cmp"
	"context"
	"crypto/ed25519"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"errors"
	"fmt"
	"maps"
	"math/big"
	"net"
	"path"
	"strings"
	"testing"
)

// disk is a node's files. A path may be followed by a mode and a group, as in "/etc/key 640 staff". A folder's ends in a slash.
type disk map[string]string

// fakeBed is one node, and an empty console.
type fakeBed struct {
	disk     disk
	sections map[string]string
	// objects are in JSON, each after its kind.
	objects []string
	// server is where every connection leads.
	server string
}

func (b fakeBed) with(changes disk) fakeBed {
	changed := disk{}
	for name, content := range b.disk {
		changed[name] = content
	}
	for name, content := range changes {
		maps.DeleteFunc(changed, func(old, _ string) bool { return strings.Fields(old)[0] == strings.Fields(name)[0] })
		if content != deleted {
			changed[name] = content
		}
	}
	b.disk = changed
	return b
}

const deleted = "(deleted)"

func (fakeBed) Nodes() []string { return []string{"node1"} }

func (fakeBed) Aliases() *strings.Replacer { return strings.NewReplacer() }

func (b fakeBed) Dial(ctx context.Context, _, _ string) (net.Conn, error) {
	if b.server == "" {
		return nil, errors.New("connection refused")
	}
	return new(net.Dialer).DialContext(ctx, "tcp", b.server)
}

func (b fakeBed) Read(_ context.Context, machine, script, input string) ([]byte, error) {
	if machine == Console {
		b = fakeBed{}
	}
	var out bytes.Buffer
	if script != machineScript {
		archive := tar.NewWriter(&out)
		for name, content := range b.disk {
			if name = strings.Fields(name)[0]; strings.Contains("\x00"+input, "\x00"+name+"\x00") {
				_ = archive.WriteHeader(&tar.Header{Name: name, Size: int64(len(content))})
				_, _ = archive.Write([]byte(content))
			}
		}
		err := archive.Close()
		return out.Bytes(), err
	}
	out.WriteString("\x00\x00files\nd 755 root root 0 1 1 1 /etc//\x00")
	for name, content := range b.disk {
		fields, kind := append(strings.Fields(name), "", ""), "f"
		if strings.HasSuffix(fields[0], "/") {
			kind = "d"
		}
		fmt.Fprintf(&out, "%s %s root %s %d %[5]s %[5]s %[5]s %s//\x00",
			kind, cmp.Or(fields[1], "644"), cmp.Or(fields[2], "root"), len(content), digest(content), path.Clean(fields[0]))
	}
	for name, text := range b.sections {
		out.WriteString("\x00\x00" + name + "\n" + text)
	}
	out.WriteString("\x00\x00end\n")
	return out.Bytes(), nil
}

var groups = map[string]string{
	"ClusterRole": "rbac.authorization.k8s.io", "ClusterRoleBinding": "rbac.authorization.k8s.io", "RoleBinding": "rbac.authorization.k8s.io",
	"Deployment": "apps", "CephCluster": "ceph.rook.io",
}

func (b fakeBed) take(t *testing.T, known ...Facts) *State {
	t.Helper()
	s, err := Take(t.Context(), b, Request{Known: known})
	if err != nil {
		t.Fatal(err)
	}
	var objects []object
	for _, given := range b.objects {
		kind, text, _ := strings.Cut(given, " ")
		o, err := parseObject(resource{group: groups[kind], name: strings.ToLower(kind) + "s", kind: kind}, json.RawMessage(text))
		if err != nil {
			t.Fatal(err)
		}
		s.addObject(o)
		objects = append(objects, o)
	}
	if s.addRights(objects); b.objects != nil {
		delete(s.Facts.Unread, apiSource)
	}
	return s
}

// daemon is a service's record in the section processes.
func daemon(id, name string, arguments ...string) string {
	return strings.Join(append([]string{id, "service", name, name}, arguments...), "\x01") + "\x01\x00"
}

// authority returns a new CA's certificate and key.
func authority(t *testing.T) (certificate, key string) {
	public, private, _ := ed25519.GenerateKey(nil)
	template := &x509.Certificate{SerialNumber: big.NewInt(1), IsCA: true, BasicConstraintsValid: true}
	signed, err := x509.CreateCertificate(nil, template, template, public, private)
	if err != nil {
		t.Fatal(err)
	}
	encoded, _ := x509.MarshalPKCS8PrivateKey(private)
	return string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: signed})), string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: encoded}))
}
