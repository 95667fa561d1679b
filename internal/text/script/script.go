// Package script lays bash out so that a reader can paste it into a shell of their own.
package script

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"
	"mvdan.cc/sh/v3/interp"
	"mvdan.cc/sh/v3/syntax"
)

// A setting is a line such as NAME=api.example.test # the name that the certificate lacks
var setting = regexp.MustCompile(`\A[A-Z][A-Z0-9_]*=.*\s# .*(\n|\z)`)

// Settings splits off the lines at a script's start that a reader must fill in.
func Settings(text string) (settings, rest string) {
	for rest = text; setting.MatchString(rest); {
		rest = rest[len(setting.FindString(rest)):]
	}
	return text[:len(text)-len(rest)], rest
}

// Pasteable returns a script that stops at its first failure, and neither ends nor changes the shell that it is pasted into.
func Pasteable(text string) string {
	settings, rest := Settings(text)
	if isOneCommand(rest) {
		return text
	}
	return settings + "(\nset -euo pipefail\n" + rest + "\n)"
}

func isOneCommand(text string) bool {
	parsed, err := syntax.NewParser().Parse(strings.NewReader(text), "")
	if err != nil || len(parsed.Stmts) != 1 {
		return false
	}
	call, isCall := parsed.Stmts[0].Cmd.(*syntax.CallExpr)
	// A substitution that fails would leave the command to run with a word missing.
	return isCall && len(call.Args) > 0 && !interp.IsBuiltin(call.Args[0].Lit()) && !strings.Contains(text, "$(")
}

// Programs lists the programs that a script calls by name, without the shell's own commands and the script's functions.
func Programs(text string) (programs []string) {
	parsed, err := syntax.NewParser().Parse(strings.NewReader(text), "")
	if err != nil {
		return nil
	}
	var functions []string
	syntax.Walk(parsed, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.FuncDecl:
			functions = append(functions, node.Name.Value)
		case *syntax.CallExpr:
			if len(node.Args) > 0 && node.Args[0].Lit() != "" && !interp.IsBuiltin(node.Args[0].Lit()) {
				programs = append(programs, node.Args[0].Lit())
			}
		}
		return true
	})
	slices.Sort(programs)
	return slices.DeleteFunc(slices.Compact(programs), func(name string) bool { return slices.Contains(functions, name) })
}

// The last line that a Question prints.
const (
	Yes     = "Yes, this is your cause."
	No      = "No, this is not your cause."
	Unknown = "Could not tell."
)

// A program that finds nothing, as grep and test do, exits 1 in silence. One that fails says why.
const question = `%s(
%sseen=$(set -euo pipefail; exec 2>&1
%s
)
case $?:$seen in
  *%s*) answer='` + Yes + `' ;;
  0:* | 1:) answer='` + No + `' ;;
  *) answer='` + Unknown + `' ;;
esac
printf '%%s\n' "$seen" "$answer"
)`

// Question returns a script that runs text, and answers Yes if that prints shows.
func Question(text, shows string) string {
	settings, rest := Settings(text)
	var needs string
	if programs := slices.DeleteFunc(Programs(rest), func(name string) bool { return strings.Contains(name, "/") }); len(programs) > 0 {
		needs = fmt.Sprintf("hash %s || { echo '%s'; exit; }\n", shellescape.QuoteCommand(programs), Unknown)
	}
	return fmt.Sprintf(question, settings, needs, rest, shellescape.Quote(shows))
}
