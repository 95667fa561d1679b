package runner

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/catalog/format"
	"github.com/kuberepro/kuberepro/internal/proof"
	"github.com/kuberepro/kuberepro/internal/text/redact"
)

// ParseSettings reads the arguments of --set.
func ParseSettings(args []string) ([]proof.Setting, error) {
	var settings []proof.Setting
	for _, arg := range args {
		name, value, found := strings.Cut(arg, "=")
		if !found {
			return nil, fmt.Errorf("--set %q is not KEY=VALUE", redact.Secrets(arg))
		}
		redact.NoteSetting(name, value)
		if err := format.CheckValue(value); err != nil {
			return nil, fmt.Errorf("--set %s: %w", name, err)
		}
		settings = append(settings, proof.Setting{Name: name, Value: value})
	}
	return settings, nil
}

// checkSettings refuses a key that a scenario would ignore, which would pass for a fix that fails.
func checkSettings(selected []scenario.Scenario, o proof.Options) error {
	for _, s := range selected {
		var known []string
		for _, variable := range s.Variables {
			known = append(known, variable.Name)
		}
		i := slices.IndexFunc(s.Components, func(c scenario.Component) bool { return c.Reads != nil && o.Base[c.Name].Dir != "" })
		for _, setting := range o.Own.Settings {
			switch {
			case slices.Contains(known, setting.Name):
			case i >= 0:
				if c := s.Components[i]; !c.Reads(o.Base[c.Name].Dir, setting.Name) {
					return fmt.Errorf("your checkout of %s has no variable %q; check its spelling", c.Name, setting.Name)
				}
			default:
				return fmt.Errorf("%s has no variable %q; its variables are: %s", s.Name, setting.Name,
					cmp.Or(strings.Join(known, ", "), "none (use --fix)"))
			}
		}
	}
	return nil
}
