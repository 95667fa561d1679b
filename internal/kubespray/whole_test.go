package kubespray

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/kuberepro/kuberepro/fixtures"
	"github.com/kuberepro/kuberepro/harness/scenario"
)

func knowing(t *testing.T, versions string, exact bool) string {
	text := "---\r\nkubelet_checksums:\r\n  arm64:\r\n    1.20.0: sha256:0\r\n  amd64:\r\n"
	for version := range strings.FieldsSeq(versions) {
		text += "    " + version + ": sha256:0\r\n"
	}
	return folder(t, map[string]string{checksumsFile: text, validationFile: map[bool]string{true: "- kube_version in kubelet_checksums[image_arch]"}[exact]})
}

func TestTheKubernetesThatACheckoutGets(t *testing.T) {
	for _, c := range []struct {
		known, asked, want, complaint string
		exact                         bool
	}{
		{known: "1.35.1 1.35.0", asked: "v1.35.4", exact: true, complaint: "give --kubernetes v1.35.1"},
		{known: "1.35.4 1.35.1", asked: "v1.35.1", exact: true, want: "v1.35.1"},
		{known: "1.37.1 1.37.0", exact: true, want: "v1.37.1"},
		{known: "1.33.5 1.33.0 1.32.9 1.32.0", want: "v1.32.5"},
		{known: "1.35.4 1.35.0 1.33.0", want: "v1.35.4"},
		{known: "1.38.1 1.37.0", want: "v1.37.2"},
		{known: "1.33.1 1.32.8", want: "v1.33.1"},
		{known: "1.36.4 1.35.0", asked: "v1.35.4", want: "v1.35.4"},
		{known: "1.36.4 1.34.0", asked: "v1.32.5", complaint: "from v1.34.0 to v1.36.4, and not v1.32.5"},
		{known: "1.36.4 1.34.0", asked: "v1.37.2", complaint: "and not v1.37.2"},
		{known: "1.31.4", complaint: "v1.32.0 or later"},
		{complaint: "no kubelet_checksums"},
	} {
		got, err := chooseKubernetes(knowing(t, c.known, c.exact), c.asked)
		if got != c.want || (err == nil) != (c.complaint == "") || err != nil && !strings.Contains(err.Error(), c.complaint) {
			t.Errorf("%+v: got %q, %v", c, got, err)
		}
	}
	if _, err := chooseKubernetes(t.TempDir(), ""); err == nil || !strings.Contains(err.Error(), "v2.28 or later") {
		t.Errorf("an old checkout gives %v", err)
	}
}

func TestEveryVariableOfTheBedIsListed(t *testing.T) {
	for _, fixture := range []string{bedVariables, workarounds} {
		var variables map[string]yaml.Node
		if err := yaml.Unmarshal([]byte(fixtures.Text(fixture)), &variables); err != nil || len(variables) == 0 {
			t.Fatalf("%s: %v", fixture, err)
		}
		if strings.Contains(variablesIn(fixture), "#") {
			t.Errorf("%s has a comment after a value, which verdicts would show", fixture)
		}
		listed := strings.FieldsFunc(variablesIn(fixture), func(r rune) bool { return strings.ContainsRune(", =", r) })
		for name := range variables {
			if !slices.Contains(listed, name) {
				t.Errorf("%s is not in %q", name, listed)
			}
		}
	}
}

func TestOnlyVariablesThatACheckoutMentionsCanBeSet(t *testing.T) {
	dir := folder(t, map[string]string{"roles/a/templates/x.j2": "{{ http_proxy }} {{ balancer.port }}", "docs/a.yml": "only_in_docs: 1"})
	for name, want := range map[string]bool{
		"http_proxy": true, "balancer.port": true, "ansible_become_user": true, "http_prox": false, "only_in_docs": false, "": false, "(": false,
	} {
		if reads(dir, name) != want {
			t.Errorf("want %v for %q", want, name)
		}
	}
}

func TestArtifactsGoToTheMirrorAtTheirUpstreamPaths(t *testing.T) {
	dir := folder(t, map[string]string{"offline-files/get.helm.sh/helm.tgz": "", "container-images.tar.gz": "", "README.md": ""})
	s, err := useArtifacts(scenario.Scenario{}, dir)
	var paths []string
	for _, file := range s.Bed.Mirror.Files {
		paths = append(paths, file.To)
	}
	if want := []string{"/srv/container-images.tar.gz", "/srv/files/get.helm.sh/helm.tgz"}; err != nil || !slices.Equal(paths, want) {
		t.Errorf("got %q, %v", paths, err)
	}
	if _, err := useArtifacts(scenario.Scenario{}, t.TempDir()); err == nil || !strings.Contains(err.Error(), "contrib/offline") {
		t.Errorf("an empty folder gives %v", err)
	}
	if err := os.Truncate(filepath.Join(dir, offlineImages), artifactsLimit+1); err != nil {
		t.Fatal(err)
	}
	if _, err := useArtifacts(scenario.Scenario{}, dir); err == nil || !strings.Contains(err.Error(), "more than 16 GiB") {
		t.Errorf("too large a folder gives %v", err)
	}
}

func TestAWholePlaybookNeverRunsOnDebian12sAnsible(t *testing.T) {
	s, l := Play{Whole: true}.onAnsible(scenario.Scenario{}, versionRange{"v2.16.4", "v2.17.0"})
	if s.Bed.Console.From != nil || !strings.Contains(l.script(), "options=(--skip-tags check -e @/opt/bed/ansible-2.19.yml)") {
		t.Errorf("the console is %v, with %+v", s.Bed.Console.From, l)
	}
}
