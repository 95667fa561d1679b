//go:build e2e

// Package e2e is the Ginkgo suite over the catalog. It needs Docker, so a build tag keeps it out of `go test ./...`.
package e2e

import (
	"fmt"
	"os"
	"testing"

	"github.com/kuberepro/kuberepro/harness"
	"github.com/kuberepro/kuberepro/internal/catalog"
	"github.com/kuberepro/kuberepro/internal/runner"
	"github.com/kuberepro/kuberepro/scenarios"
)

var suite *harness.Suite

func TestMain(m *testing.M) {
	all, err := catalog.BuiltIn(scenarios.Catalog)
	if err != nil {
		fmt.Fprintln(os.Stderr, "kuberepro:", err)
		os.Exit(runner.ExitUsage)
	}
	suite = harness.NewSuite(all...)
	os.Exit(suite.Main(m))
}

func TestScenarios(t *testing.T) { suite.Run(t) }
