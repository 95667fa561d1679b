package report

import (
	"html"
	"io/fs"
	"path/filepath"
	"strings"
	"time"

	"github.com/kuberepro/kuberepro/internal/store/output"
)

// orderOf places a result among others. That is by its run's start, unless a release that took in runs dated in
// the future stored it. Such a pass comes first, where it hides nothing. Such a failure comes when it was reported,
// if its file's name tells.
func (f foundRun) orderOf(accepted bool) time.Time {
	_, reported, misdated := strings.Cut(filepath.Base(f.stored), ".reported-")
	if !misdated && (f.stored == "" || !inFuture(f.Started)) {
		return f.Started
	}
	when, err := time.Parse(stampLayout, reported[:min(len(reported), len(stampLayout))])
	if accepted || err != nil {
		return time.Time{}
	}
	return when
}

// logsOnEarlyPage recovers a row's logs from a site of the releases that kept them only in its pages. Only
// those have details without a class.
func logsOnEarlyPage(site fs.FS, r *row) (logs []logFile) {
	heading := "</a> / " + r.Name
	if r.Way != "" {
		heading += " (" + r.Way + ")"
	}
	heading += " · " + date(r.Started())
	names, _ := fs.Glob(site, "scenario."+r.Name+".*html") // a scenario's name holds no pattern
	for _, name := range names {
		data, err := fs.ReadFile(site, name)
		page := strings.ReplaceAll(string(data), "\r\n", "\n")
		// The heading has only the minute. A page that lists its runs has its own first.
		_, runs, listsRuns := strings.Cut(page, ` id="run-`)
		if err != nil || !output.Wrote(site, name) || !strings.Contains(html.UnescapeString(page), heading) ||
			listsRuns && !strings.HasPrefix(runs, r.mark.run.started) {
			continue
		}
		for _, entry := range strings.Split(page, "<details><summary>")[1:] {
			summary, text, _ := strings.Cut(entry, "</summary><pre>")
			text, _, _ = strings.Cut(text, "</pre>")
			file, _, cut := strings.Cut(summary, " <small>")
			logs = append(logs, logFile{Name: html.UnescapeString(file), Text: clean(html.UnescapeString(text)), Cut: cut})
		}
		break
	}
	return logs
}
