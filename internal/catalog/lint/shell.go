package lint

import (
	"errors"
	"path"
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/kuberepro/kuberepro/internal/catalog"
)

var shellShebang = regexp.MustCompile(`^#!.*\b(ba)?sh\b`)

// scripts returns the entries' shell scripts, each once.
func scripts(entries ...catalog.Entry) (found []catalog.Text) {
	for _, entry := range entries {
		for _, text := range entry.Texts {
			isFile := shellShebang.MatchString(text.Content) || path.Ext(text.At.File()) == ".sh"
			same := func(other catalog.Text) bool {
				return other.At.String() == text.At.String() && other.Content == text.Content
			}
			if (text.Bash || isFile) && !slices.ContainsFunc(found, same) {
				found = append(found, text)
			}
		}
	}
	return found
}

func syntaxErrors(entry catalog.Entry) (problems []error) {
	for _, script := range scripts(entry) {
		_, err := syntax.NewParser().Parse(strings.NewReader(script.Content), "")
		if err == nil {
			continue
		}
		line, why := 1, err.Error()
		if wrong, ok := errors.AsType[syntax.ParseError](err); ok {
			line, why = int(wrong.Pos.Line()), wrong.Text
		}
		problems = append(problems, script.At.Below(line-1).Problem("this is not valid bash: "+why))
	}
	return problems
}
