package runner

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/proof"
)

func parseSettings(args []string) ([]proof.Setting, error) {
	var settings []proof.Setting
	for _, arg := range args {
		name, value, found := strings.Cut(arg, "=")
		if !found {
			return nil, fmt.Errorf("--set %q is not KEY=VALUE", arg)
		}
		if err := yaml.Unmarshal([]byte(value), new(yaml.Node)); err != nil {
			return nil, fmt.Errorf("--set %s: the value is not YAML (quote it to make it a string): %w", name, err)
		}
		settings = append(settings, proof.Setting{Name: name, Value: value})
	}
	return settings, nil
}

// checkSettings refuses a key that a scenario would ignore, which would pass for a fix that fails.
func checkSettings(selected []scenario.Scenario, settings []proof.Setting) error {
	for _, s := range selected {
		var known []string
		for _, variable := range s.Variables {
			known = append(known, variable.Name)
		}
		for _, setting := range settings {
			if !slices.Contains(known, setting.Name) {
				return fmt.Errorf("%s has no variable %q; its variables are: %s", s.Name, setting.Name,
					cmp.Or(strings.Join(known, ", "), "none (use --fix)"))
			}
		}
	}
	return nil
}
