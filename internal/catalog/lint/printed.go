package lint

import (
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/image"
	"github.com/kuberepro/kuberepro/internal/catalog"
	"github.com/kuberepro/kuberepro/internal/text/script"
)

// No real machine has these. The bed's names may be the values of a script's settings, since readers fill those in.
var (
	bedsInsides = regexp.MustCompile(`\B/(kind|opt/bed)\b[\w./-]*|\bTIME_SCALE\b`)
	bedsNames   = regexp.MustCompile(`\B/work\b[\w./-]*|\bnode[1-9]\b`)
)

// bedOnlyText finds what a reader could not type.
func bedOnlyText(entry catalog.Entry) (problems []error) {
	helpers, workFiles := providedBy(entry)
	for _, text := range entry.Texts {
		if !text.Printed {
			continue
		}
		settings, rest := script.Settings(text.Content)
		found := append(bedsInsides.FindAllString(text.Content, -1), bedsNames.FindAllString(rest, -1)...)
		for _, program := range script.Programs(text.Content) {
			if slices.Contains(helpers, program) || strings.Contains(program, "/") && !path.IsAbs(program) {
				found = append(found, program)
			}
		}
		for _, word := range strings.FieldsFunc(rest, func(r rune) bool { return strings.ContainsRune(" \n\t<>=@'\"();", r) }) {
			if text.OnConsole && slices.Contains(workFiles, path.Clean(word)) {
				found = append(found, word)
			}
		}
		if len(found) > 0 {
			before, _, inRest := strings.Cut(rest, found[0])
			if before = settings + before; !inRest {
				before = ""
			}
			problems = append(problems, text.At.Below(strings.Count(before, "\n")).Problem(fmt.Sprintf(
				"readers are shown this script, and only a bed has %q; use real programs, and start the script with a line such as `FILE=/work/app.yaml # your manifest` for each name or path", found[0])))
		}
	}
	return problems
}

// providedBy lists the commands that a scenario and its presets add to a bed, and the files in /work.
func providedBy(entry catalog.Entry) (helpers, workFiles []string) {
	helpers, workFiles = []string{"on", "vars"}, []string{"vars.yaml", "inventory.ini"}
	for _, file := range slices.Concat(entry.Bed.Files, entry.Bed.Console.Files, entry.Bed.Node.Files) {
		if file.FS == nil {
			continue
		}
		for _, name := range bed.Paths(file) {
			if inWork, is := strings.CutPrefix(name, bed.WorkDir+"/"); is && strings.ContainsAny(inWork, "./") {
				workFiles = append(workFiles, inWork)
			} else if path.Dir(name) == "/usr/local/bin" && isOwnScript(file) {
				helpers = append(helpers, path.Base(name))
			}
		}
	}
	return helpers, workFiles
}

// isOwnScript is false of a real program that a scenario brings.
func isOwnScript(file image.File) bool {
	content, err := fs.ReadFile(file.FS, file.From)
	return err != nil || strings.HasPrefix(string(content), "#!")
}
