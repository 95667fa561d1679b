package try

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing/fstest"

	"go.yaml.in/yaml/v3"
	"mvdan.cc/sh/v3/shell"

	"github.com/kuberepro/kuberepro/internal/catalog/format"
	"github.com/kuberepro/kuberepro/internal/kubespray"
	"github.com/kuberepro/kuberepro/internal/runner"
	"github.com/kuberepro/kuberepro/internal/text/redact"
)

const triggerFile, checkFile = "trigger.sh", "check.sh"

// folder is a scenario's folder in memory. Its title and cause are published, so they hold no value and no script.
type folder struct {
	file    format.Scenario
	scripts fstest.MapFS
}

func (o Options) folder() (folder, error) {
	if err := o.check(); err != nil {
		return folder{}, err
	}
	f := folder{scripts: fstest.MapFS{}, file: format.Scenario{
		APIVersion: format.Version, Project: "kubespray", Bed: format.Bed{Preset: "hosts", Nodes: o.Nodes},
		Symptom: format.Symptom{Unhealthy: true, FailsWith: o.FailsWith}, Health: format.Health{Means: "the action succeeds"},
	}}
	trigger, triggerErr := runner.ScriptOrLine("--trigger", o.Trigger)
	check, checkErr := runner.ScriptOrLine("--check", o.Check)
	if err := cmp.Or(f.addSettings(o.Set), triggerErr, checkErr, f.addAction(o)); err != nil {
		return f, err
	}
	var circumstances []string
	if len(o.Set) > 0 {
		circumstances = []string{strings.Join(slices.Sorted(maps.Keys(f.file.Trigger[0].Set)), ", ") + " set"}
	}
	if trigger != "" {
		f.file.Trigger = append(f.file.Trigger, format.Step{Script: f.addScript(triggerFile, trigger)})
		circumstances = append(circumstances, "the trigger script")
	}
	fault := "fails"
	switch health := &f.file.Health; {
	case o.Refuses != "":
		health.Means, health.Refuses = "the trigger is refused early", o.Refuses
		fault = fmt.Sprintf("does not stop with %q", o.Refuses)
	case check != "":
		health.Means, health.MayNeedTrigger = "the check passes", true
		health.All = []format.Check{{What: "the check", Script: f.addScript(checkFile, check), Succeeds: true}}
		fault = "does not pass the check"
	}
	if o.FailsWith != "" {
		fault += fmt.Sprintf(", saying %q", o.FailsWith)
	}
	f.file.Cause = fmt.Sprintf("With %s, the base %s (case %s).", cmp.Or(strings.Join(circumstances, " and "), "the defaults"), fault,
		fingerprint(slices.Concat(o.Set, []string{o.Playbook, trigger, check, fmt.Sprint(o.Nodes, o.Mirror)})))
	return f, nil
}

// fingerprint tells apart tries that differ only in what is not published. Known secrets stay out of it, or a guess
// at one could be tested.
func fingerprint(parts []string) string {
	sum := sha256.Sum256([]byte(redact.Secrets(strings.Join(parts, "\n"))))
	return fmt.Sprintf("%x", sum[:3])
}

func (f *folder) addScript(name, text string) format.Script {
	f.scripts[name] = &fstest.MapFile{Data: []byte(text)}
	return format.Script{Run: "./" + name}
}

func (f *folder) addSettings(pairs []string) error {
	settings, err := runner.ParseSettings(pairs)
	if err != nil || len(settings) == 0 {
		return err
	}
	set := map[string]format.Value{}
	for _, setting := range settings {
		var document yaml.Node
		// To decode a value refuses one whose aliases never end.
		if err := errors.Join(yaml.Unmarshal([]byte(setting.Value), &document), yaml.Unmarshal([]byte(setting.Value), new(any))); err != nil {
			return fmt.Errorf("--set %s: %w", setting.Name, err)
		}
		if set[setting.Name] = (yaml.Node{Kind: yaml.ScalarNode, Value: "null"}); len(document.Content) > 0 {
			set[setting.Name] = *document.Content[0]
		}
	}
	for _, name := range slices.Sorted(maps.Keys(set)) {
		f.file.Variables = append(f.file.Variables, format.Variable{Name: name})
	}
	f.file.Trigger = []format.Step{{Set: set}}
	return nil
}

func (f *folder) addAction(o Options) error {
	if o.Render != "" {
		f.file.Title, f.file.Action = "A patch to what "+o.Render+" renders", []format.Step{{Render: o.Render}}
		return nil
	}
	words, err := shell.Fields(o.Playbook, func(string) string { return "" })
	if err != nil || len(words) == 0 || strings.HasPrefix(words[0], "-") || strings.Contains(o.Playbook, "$") {
		return errors.New("--playbook is not a playbook followed by plain arguments, such as 'cluster.yml --tags etcd'")
	}
	kubespray.NoteArguments(words[1:])
	f.file.Title = "A patch to what " + kubespray.Outline(words) + " does"
	f.file.Action = []format.Step{{Kubespray: &format.Play{Playbook: words[0], Arguments: words[1:]}}}
	if deploys := o.Playbook == "cluster.yml"; deploys || o.Mirror {
		f.file.Bed.Preset = "kubespray"
	}
	return nil
}
