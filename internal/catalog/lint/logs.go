package lint

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"strings"

	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/catalog"
	"github.com/kuberepro/kuberepro/internal/catalog/format"
	"github.com/kuberepro/kuberepro/internal/diagnose"
)

// misdiagnosedLogs tries a scenario's clues on its logs. Each must match, but for logs/not-*.log; neither those nor
// logs/possible-*.log may match for sure.
func misdiagnosedLogs(ctx context.Context, entry catalog.Entry) (problems []error) {
	names, _ := fs.Glob(entry.Files, "logs/*") // the pattern is sound
	for _, name := range names {
		file, base := filepath.Join(entry.Dir, name), path.Base(name)
		if path.Ext(base) == ".md" || strings.HasPrefix(base, ".") {
			continue
		}
		log, err := fs.ReadFile(entry.Files, name)
		if err != nil || path.Ext(base) != ".log" {
			problems = append(problems, format.Line(file, 1).Problem("this is not read; name each log logs/NAME.log, or logs/not-NAME.log"))
			continue
		}
		matches, err := diagnose.Log(ctx, diagnose.Catalog{Scenarios: []scenario.Scenario{entry.Scenario}}, base, bytes.NewReader(log))
		sure := diagnose.Only(diagnose.Sure, matches)
		switch other := strings.HasPrefix(base, "not-"); {
		case err != nil:
			problems = append(problems, format.Line(file, 1).Problem(err.Error()))
		case (other || strings.HasPrefix(base, "possible-")) && len(sure) > 0:
			problems = append(problems, format.Line(file, sure[0].Lines[0].Number).Problem(
				fmt.Sprintf("diagnose takes this for %s; narrow its diagnosis.clues, or move one to diagnosis.possible", entry.Name)))
		case !other && len(matches) == 0:
			problems = append(problems, format.Line(file, 1).Problem(
				fmt.Sprintf("diagnose does not find %s in this log; widen its diagnosis.clues, or replace the log", entry.Name)))
		}
	}
	return problems
}
