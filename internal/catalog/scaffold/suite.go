package scaffold

import (
	"fmt"
	"go/token"
	"regexp"
	"strings"

	"github.com/kuberepro/kuberepro/internal/catalog"
)

var validPackage = regexp.MustCompile(`^[a-z][a-z0-9]*$`)

// GoSuite writes a Ginkgo suite into a new folder, for a module of the user's.
func GoSuite(name, project string) (next string, err error) {
	if !validPackage.MatchString(project) || token.IsKeyword(project) || project == "main" || project == "init" {
		return "", fmt.Errorf("--project %q cannot name a Go package; use one lower-case word", project)
	}
	f := fields{Name: name, Project: project}
	for word := range strings.SplitSeq(name, "-") {
		f.Identifier += strings.ToUpper(word[:1]) + word[1:]
	}
	return fmt.Sprintf(`wrote %[1]s/scenario.go and %[1]s/suite_test.go
Fill in each TODO. Then, inside a Go module (go mod init NAME makes one):
  go mod edit -replace %[2]s=PATH-OF-YOUR-CLONE && go mod tidy
  go test -v -timeout 0 ./%[1]s`, name, catalog.ModulePath), f.create(name, "scenario.go", "suite_test.go")
}
