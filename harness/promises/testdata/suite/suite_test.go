package mysuite

import (
	"os"
	"testing"

	"github.com/kuberepro/kuberepro/harness"
)

var suite = harness.NewSuite(MissingRunBit)

func TestMain(m *testing.M) { os.Exit(suite.Main(m)) }

func TestScenarios(t *testing.T) { suite.Run(t) }
