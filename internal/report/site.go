package report

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"html/template"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/internal/machine/workspace"
	"github.com/kuberepro/kuberepro/internal/report/ui"
)

//go:embed templates
var templateFiles embed.FS

var templates = template.Must(template.New("").Funcs(template.FuncMap{
	"clean": clean, "highlight": highlight, "tone": tone, "duration": ui.Duration, "input": ui.Input,
	"firstLine": firstLine,
	"date":      func(t time.Time) string { return t.UTC().Format("2006-01-02 15:04 UTC") },
}).ParseFS(templateFiles, "templates/*"))

func firstLine(text string) string {
	line, _, _ := strings.Cut(clean(text), "\n")
	return line
}

// Site merges the runs, shards and earlier sites in dirs into a site in out, and returns the rows' latest
// results. An earlier site in out keeps its history. If any input is bad, out stays as it was.
func Site(dirs []string, out string) ([]result.Result, error) {
	if _, isSite := resultFiles(out); isSite {
		dirs = append(slices.Clone(dirs), out)
	} else if _, err := os.Stat(filepath.Join(out, resultsFile)); err == nil {
		return nil, fmt.Errorf("%s holds a run's results, which the site would replace; give --out another folder", out)
	}
	rows := board{}
	var newest result.Run
	if err := visitRuns(dirs, func(run result.Run, _ []byte, evidence map[string]string) error {
		if rows.add(run, evidence); run.Started.After(newest.Started) {
			newest = run
		}
		return nil
	}); err != nil {
		return nil, err
	}

	history := filepath.Join(out, historyFolder)
	if err := os.MkdirAll(history, 0o755); err != nil {
		return nil, fmt.Errorf("writing the site (give --out a writable folder): %w", err)
	}
	if err := visitRuns(dirs, func(run result.Run, data []byte, _ map[string]string) error {
		path := filepath.Join(history, run.Started.UTC().Format("20060102T150405.000000000Z")+".json")
		if _, err := os.Stat(path); err == nil {
			return nil
		}
		return workspace.WriteFile(path, data)
	}); err != nil {
		return nil, err
	}
	sorted := rows.rows()
	return latest(sorted), errors.Join(
		writeData(out, newest),
		writePages(out, sorted),
		workspace.WriteFile(filepath.Join(out, "summary.md"), []byte(markdown(sorted))),
	)
}

func latest(rows []*row) []result.Result {
	var results []result.Result
	for _, r := range rows {
		results = append(results, r.Result)
	}
	return results
}

func writePages(dir string, rows []*row) error {
	front := struct {
		Rows    []*row
		Tally   string
		Failing int
		Newest  time.Time
	}{Rows: rows, Tally: ui.Tally(latest(rows))}
	for _, r := range rows {
		if !r.Accepted {
			front.Failing++
		}
		if r.Started.After(front.Newest) {
			front.Newest = r.Started
		}
		if err := render(filepath.Join(dir, r.Page()), "scenario.html", r); err != nil {
			return err
		}
	}
	return render(filepath.Join(dir, "index.html"), "index.html", front)
}

func render[T any](path, name string, data T) error {
	var page bytes.Buffer
	if err := templates.ExecuteTemplate(&page, name, data); err != nil {
		return err
	}
	return workspace.WriteFile(path, page.Bytes())
}
