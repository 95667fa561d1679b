//go:build e2e

// Package e2e is the Ginkgo suite over the catalog. It needs Docker, so a build tag keeps it out of `go test ./...`.
package e2e

import (
	"os"
	"testing"

	"github.com/kuberepro/kuberepro/harness"
	"github.com/kuberepro/kuberepro/scenarios"
)

var suite = harness.NewSuite(scenarios.All()...)

func TestMain(m *testing.M) { os.Exit(suite.Main(m)) }

func TestScenarios(t *testing.T) { suite.Run(t) }
