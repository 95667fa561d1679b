package try

import (
	"strings"
	"testing"

	"github.com/kuberepro/kuberepro/internal/catalog"
)

func published(t *testing.T, o Options) string {
	t.Helper()
	f, err := o.folder()
	if err != nil {
		t.Fatal(err)
	}
	s, err := catalog.Build(o.Name(), f.file, f.scripts)
	if err != nil || s.Symptom.FailsWith != o.FailsWith {
		t.Fatalf("got the symptom %+v (%v)", s.Symptom, err)
	}
	return s.Title + "\n" + s.Cause
}

func TestValuesAndScriptsAreNotPublishedButTellTriesApart(t *testing.T) {
	first := Options{
		Nodes: 1, Playbook: "cluster.yml --tags etcd -e a=marigold -eb=marigold --extra-vars=c=marigold", Set: []string{"d=marigold"},
		Trigger: "echo marigold", Check: "grep marigold rendered", FailsWith: "no quorum",
	}
	text := published(t, first)
	if strings.Contains(text, "marigold") || !strings.Contains(text, "cluster.yml --tags etcd -e … -e … --extra-vars … does") {
		t.Errorf("this is published: %s", text)
	}
	for name, change := range map[string]func(*Options){
		"check":    func(o *Options) { o.Check += " x" },
		"trigger":  func(o *Options) { o.Trigger += " x" },
		"value":    func(o *Options) { o.Set = []string{"d=tulip"} },
		"argument": func(o *Options) { o.Playbook += "s" },
	} {
		other := first
		if change(&other); published(t, other) == text {
			t.Errorf("a try with another %s looks the same", name)
		}
	}
}

func TestAValueThatHoldsItselfIsRefused(t *testing.T) {
	if _, err := (Options{Nodes: 1, Playbook: "cluster.yml", Set: []string{"a=&a [*a]"}}).folder(); err == nil {
		t.Error("it is taken")
	}
}
