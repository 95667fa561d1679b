package scaffold

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	"mvdan.cc/sh/v3/shell"

	"github.com/kuberepro/kuberepro/internal/catalog/format"
)

// Patch says how to tell a patched Kubespray from its base.
type Patch struct {
	// Playbook, with its arguments, or Render is the action.
	Playbook, Render string
	Nodes            int
	// Mirror gives the hosts all that a whole playbook needs.
	Mirror bool
	// Settings holds values as YAML, by name. They and Trigger make the trigger.
	Settings map[string]string
	// Trigger and Check are whole scripts, with a shebang.
	Trigger, Check string
	Refuses        string
}

const triggerFile, checkFile = "trigger.sh", "check.sh"

// Write makes dir, which must be new, the folder of the patch's scenario.
func (p Patch) Write(dir string) error {
	file, err := p.scenario()
	if err != nil {
		return err
	}
	var text strings.Builder
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	if err := errors.Join(encoder.Encode(file), encoder.Close()); err != nil {
		return fmt.Errorf("writing the scenario: %w", err)
	}
	if err := errors.Join(os.MkdirAll(filepath.Dir(dir), 0o755), os.Mkdir(dir, 0o755)); err != nil {
		return fmt.Errorf("creating the scenario's folder: %w", err)
	}
	for name, content := range map[string]string{scenarioFile: text.String(), triggerFile: p.Trigger, checkFile: p.Check} {
		if content != "" {
			err = errors.Join(err, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644))
		}
	}
	return err
}

func (p Patch) scenario() (format.Scenario, error) {
	file := format.Scenario{
		APIVersion: format.Version, Project: "kubespray", Bed: format.Bed{Preset: "hosts", Nodes: p.Nodes},
		Symptom: format.Symptom{Unhealthy: true}, Health: format.Health{Means: "the action succeeds"},
	}
	circumstances, triggerErr := p.addTrigger(&file)
	actionErr := p.addAction(&file)
	fault := "fails"
	switch {
	case p.Refuses != "":
		file.Health.Means, file.Health.Refuses = "the trigger is refused early", p.Refuses
		fault = fmt.Sprintf("does not stop with %q", p.Refuses)
	case p.Check != "":
		file.Health.Means, file.Health.MayNeedTrigger = "the check passes", true
		file.Health.All = []format.Check{{What: "the check", Script: format.Script{Run: "./" + checkFile}, Succeeds: true}}
		fault = "does not pass this check: " + summary(p.Check)
	}
	file.Cause = fmt.Sprintf("With %s, the base %s", circumstances, fault)
	return file, errors.Join(triggerErr, actionErr)
}

// addTrigger returns its description.
func (p Patch) addTrigger(file *format.Scenario) (string, error) {
	var parts []string
	set := map[string]format.Value{}
	for _, name := range slices.Sorted(maps.Keys(p.Settings)) {
		var document yaml.Node
		if err := yaml.Unmarshal([]byte(p.Settings[name]), &document); err != nil {
			return "", fmt.Errorf("--set %s: %w", name, err)
		}
		if set[name] = (yaml.Node{Kind: yaml.ScalarNode, Value: "null"}); len(document.Content) > 0 {
			set[name] = *document.Content[0]
		}
		file.Variables, parts = append(file.Variables, format.Variable{Name: name}), append(parts, name)
	}
	if len(set) > 0 {
		// Only the names, since a value may be a secret of a kind that redaction does not know.
		file.Trigger, parts = []format.Step{{Set: set}}, []string{strings.Join(parts, ", ") + " set"}
	}
	if p.Trigger != "" {
		file.Trigger = append(file.Trigger, format.Step{Script: format.Script{Run: "./" + triggerFile}})
		parts = append(parts, "the trigger ("+summary(p.Trigger)+")")
	}
	if len(parts) == 0 {
		return "the defaults", nil
	}
	return strings.Join(parts, " and "), nil
}

func (p Patch) addAction(file *format.Scenario) error {
	if p.Render != "" {
		file.Title, file.Action = "A patch to what "+p.Render+" renders", []format.Step{{Render: p.Render}}
		return nil
	}
	words, err := shell.Fields(p.Playbook, func(string) string { return "" })
	if err != nil || len(words) == 0 || strings.HasPrefix(words[0], "-") || strings.Contains(p.Playbook, "$") {
		return fmt.Errorf("--playbook %q is not a playbook followed by plain arguments, such as 'cluster.yml --tags etcd'", p.Playbook)
	}
	file.Title, file.Action = "A patch to what "+p.Playbook+" does", []format.Step{{Kubespray: &format.Play{Playbook: words[0], Arguments: words[1:]}}}
	if deploys := p.Playbook == "cluster.yml"; deploys || p.Mirror {
		file.Bed.Preset = "kubespray"
	}
	return nil
}

// summary is a script of one line itself, and says how long any other is.
func summary(script string) string {
	_, body, _ := strings.Cut(strings.TrimSpace(script), "\n")
	if lines := strings.Count(body, "\n") + 1; lines > 1 {
		return fmt.Sprintf("a script of %d lines", lines)
	}
	return body
}
