package mysuite

import (
	"os"
	"testing"

	_ "github.com/onsi/ginkgo/v2" // the ginkgo command knows a suite by this import

	"github.com/kuberepro/kuberepro/harness"
)

var suite = harness.NewSuite(MissingRunBit)

func TestMain(m *testing.M) { os.Exit(suite.Main(m)) }

func TestScenarios(t *testing.T) { suite.Run(t) }
