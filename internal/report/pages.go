package report

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"html/template"
	"slices"
	"strings"
	"time"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/internal/report/ui"
	"github.com/kuberepro/kuberepro/internal/store/output"
	"github.com/kuberepro/kuberepro/internal/text/plain"
	"github.com/kuberepro/kuberepro/internal/text/redact"
)

//go:embed templates
var templateFiles embed.FS

var templates = template.Must(template.New("").Funcs(template.FuncMap{
	"clean": clean, "highlight": highlight, "tone": tone, "duration": ui.Duration, "input": ui.Input,
	"newestFirst": newestFirst, "firstLine": firstLine, "script": ui.Script, "scriptHelp": func() string { return ui.ScriptHelp },
	"date": date, "outcome": ui.Outcome, "sentence": ui.Sentence, "failure": ui.Failure, "changeCount": ui.ChangeCount,
}).ParseFS(templateFiles, "templates/*"))

func date(t time.Time) string { return t.UTC().Format("2006-01-02 15:04 UTC") }

func clean(text string) string { return redact.Secrets(plain.Text(text)) }

func firstLine(text string) string {
	line, _, _ := strings.Cut(clean(text), "\n")
	return line
}

func newestFirst(history []mark) []mark {
	history = slices.Clone(history)
	slices.Reverse(history)
	return history
}

func pages(rows []*row) (output.Files, error) {
	front := struct {
		Rows, News      []*row
		Headline, Tally string
		Red, Compared   bool
		Newest          time.Time
	}{Rows: rows, Tally: ui.Tally(latest(rows)), Newest: newestOf(rows).Started}
	front.Headline, front.Red = headline(rows)
	front.News, front.Compared = news(rows)
	rendered := output.Files{}
	err := render(rendered, output.Index, "index.html", front)
	for _, r := range rows {
		err = errors.Join(err, render(rendered, r.Page(), "scenario.html", r))
	}
	return rendered, err
}

func render[T any](into output.Files, name, template string, data T) error {
	var page bytes.Buffer
	err := templates.ExecuteTemplate(&page, template, data)
	into[name] = page.Bytes()
	return err
}

func headline(rows []*row) (text string, red bool) {
	failing := len(slices.DeleteFunc(slices.Clone(rows), func(r *row) bool { return r.Accepted }))
	count := fmt.Sprintf("%d of %d did not pass", failing, len(rows))
	switch unproven := nothingProven(rows); {
	case failing > 0 && unproven:
		return count + ", and nothing was proven", true
	case failing > 0:
		return count, true
	case unproven:
		return "Nothing was proven", true
	}
	return "Nothing failed", false
}

func latest(rows []*row) []result.Result {
	var results []result.Result
	for _, r := range rows {
		results = append(results, r.Result)
	}
	return results
}
