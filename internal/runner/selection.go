package runner

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/onsi/ginkgo/v2/types"
	"github.com/spf13/pflag"

	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/kubernetes"
	"github.com/kuberepro/kuberepro/internal/text/suggest"
	"github.com/kuberepro/kuberepro/internal/usage"
)

// Find returns the scenario with this name, or an error that suggests the nearest.
func Find(catalog []scenario.Scenario, name string) (scenario.Scenario, error) {
	for _, s := range catalog {
		if s.Name == name {
			return s, nil
		}
	}
	return scenario.Scenario{}, usage.Mistake(fmt.Errorf("no scenario is named %q; did you mean %s? (`kuberepro list` shows them all)",
		name, suggest.Nearest(name, Names(catalog))))
}

// Names lists the scenarios' names.
func Names(scenarios []scenario.Scenario) []string {
	var names []string
	for _, s := range scenarios {
		names = append(names, s.Name)
	}
	return names
}

// Labelled returns the scenarios that match an expression in Ginkgo's label syntax. An empty one matches all.
func Labelled(catalog []scenario.Scenario, expression string) ([]scenario.Scenario, error) {
	matches, err := types.ParseLabelFilter(expression)
	if err != nil {
		return nil, usage.Mistake(fmt.Errorf("--label %q is not an expression such as 'kubespray && !cluster'", expression))
	}
	var selected []scenario.Scenario
	var labels []string
	for _, s := range catalog {
		labels = append(labels, s.Labels()...)
		if matches(s.Labels()) {
			selected = append(selected, s)
		}
	}
	if len(selected) == 0 {
		slices.Sort(labels)
		return nil, usage.Mistake(fmt.Errorf("--label %q matches no scenario; the labels are %s", expression, strings.Join(slices.Compact(labels), ", ")))
	}
	return selected, nil
}

// Selection is the scenarios that the user asked for, in one of three ways.
type Selection struct {
	Names []string
	All   bool
	Label string
	// Kubernetes is the version for their beds.
	Kubernetes string
	// Filter, if not nil, leaves out the selected scenarios that it does not accept. It is Ginkgo's --focus and the like.
	Filter func(scenario.Scenario) bool
}

// Bind declares the flags that select scenarios.
func (s *Selection) Bind(set *pflag.FlagSet) {
	set.BoolVar(&s.All, "all", false, "select every scenario")
	set.StringVar(&s.Label, "label", "", "select the scenarios whose labels match `EXPR`, such as 'kubespray && hosts'")
}

// BindKubernetes declares the flag that chooses the version of Kubernetes.
func (s *Selection) BindKubernetes(set *pflag.FlagSet) {
	set.StringVar(&s.Kubernetes, "kubernetes", "", "use this `VERSION` of Kubernetes: any release from v1.32.0 on; the tested ones are "+
		strings.Join(kubernetes.Versions(), " (the default) and "))
}

// DefaultToAll selects every scenario if none is selected.
func (s *Selection) DefaultToAll() { s.All = s.All || len(s.Names) == 0 && s.Label == "" }

// From returns the selected scenarios.
func (s *Selection) From(catalog []scenario.Scenario) ([]scenario.Scenario, error) {
	selected, err := s.unfiltered(catalog)
	if err != nil || s.Filter == nil {
		return selected, err
	}
	if selected = slices.DeleteFunc(selected, func(one scenario.Scenario) bool { return !s.Filter(one) }); len(selected) == 0 {
		return nil, usage.Mistake(errors.New("no selected scenario passes Ginkgo's filters (`kuberepro list` shows the names and labels)"))
	}
	return selected, nil
}

func (s *Selection) unfiltered(catalog []scenario.Scenario) ([]scenario.Scenario, error) {
	names := Names(catalog)
	for i, name := range names {
		if slices.Index(names, name) != i {
			return nil, usage.Mistake(fmt.Errorf("two scenarios are named %q; rename one", name))
		}
	}
	catalog, err := onKubernetes(catalog, s.Kubernetes)
	if err != nil {
		return nil, err
	}
	ways := 0
	for _, used := range []bool{len(s.Names) > 0, s.All, s.Label != ""} {
		if used {
			ways++
		}
	}
	if ways != 1 {
		return nil, usage.Mistake(errors.New("choose scenarios in one way: by name, with --all, or with --label (`kuberepro list` shows them)"))
	}
	if len(s.Names) == 0 {
		return Labelled(catalog, s.Label)
	}
	var selected []scenario.Scenario
	for i, name := range s.Names {
		found, err := Find(catalog, name)
		if err != nil {
			return nil, err
		}
		if slices.Index(s.Names, name) == i {
			selected = append(selected, found)
		}
	}
	return selected, nil
}
