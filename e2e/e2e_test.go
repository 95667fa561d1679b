//go:build e2e

// Package e2e is the Ginkgo suite over the catalog. It needs Docker, so a build tag keeps it out of `go test ./...`.
package e2e

import (
	"fmt"
	"os"
	"testing"

	_ "github.com/onsi/ginkgo/v2" // without this, the ginkgo command takes the package for plain tests and drops its flags

	"github.com/kuberepro/kuberepro/harness"
	"github.com/kuberepro/kuberepro/internal/catalog"
	"github.com/kuberepro/kuberepro/internal/exit"
	"github.com/kuberepro/kuberepro/scenarios"
)

var suite *harness.Suite

func TestMain(m *testing.M) {
	all, err := catalog.BuiltIn(scenarios.Catalog)
	if err == nil {
		err = leaveThisPackage()
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "kuberepro:", err)
		os.Exit(exit.Usage)
	}
	suite = harness.NewSuite(all...)
	os.Exit(suite.Main(m))
}

// leaveThisPackage has the flags' paths start at the top of the repository, as they do under make. ginkgo and
// go test start the suite in this folder.
func leaveThisPackage() error {
	if _, err := os.Stat("e2e_test.go"); err == nil {
		return os.Chdir("..")
	}
	return nil
}

func TestScenarios(t *testing.T) { suite.Run(t) }
