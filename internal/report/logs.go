package report

import (
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/internal/store/output"
	"github.com/kuberepro/kuberepro/internal/text/plain"
	"github.com/kuberepro/kuberepro/internal/text/redact"
)

// shownLog is how much of the end of each log a page holds.
const shownLog = 64 << 10

// logFile's text is plain and redacted.
type logFile struct {
	Name string `json:"name"`
	Text string `json:"text"`
	Cut  bool   `json:"cut,omitempty"`
}

// evidenceLogs returns the transcripts and logs of a result's steps. Whatever a results file says, it reads nothing
// outside that file's folder, and nothing that the user saved there.
func evidenceLogs(dir string, r result.Result) []logFile {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil // a run that has not begun has no folder
	}
	defer func() { _ = root.Close() }()
	var logs []logFile
	var folders []string
	for _, step := range r.Steps {
		if !strings.HasPrefix(step.Folder, r.Name+"/") || slices.Contains(folders, step.Folder) {
			continue
		}
		folders = append(folders, step.Folder)
		entries, _ := fs.ReadDir(root.FS(), step.Folder)
		for _, entry := range entries {
			if name := path.Join(step.Folder, entry.Name()); output.IsEvidence(root.FS(), name) {
				logs = append(logs, readLog(root, name))
			}
		}
	}
	return logs
}

func readLog(root *os.Root, name string) logFile {
	file, err := root.Open(name)
	if err != nil {
		return logFile{Name: name, Text: clean(err.Error())}
	}
	defer func() { _ = file.Close() }()
	_, _ = file.Seek(-shownLog-redact.Reach, io.SeekEnd) // fails, and stays at the start, in a shorter file
	text, err := io.ReadAll(file)
	if err != nil {
		return logFile{Name: name, Text: clean(err.Error())}
	}
	cut := max(0, len(text)-shownLog)
	return logFile{Name: name, Text: redact.Part(plain.Text(string(text[:cut])), plain.Text(string(text[cut:])), ""), Cut: cut > 0}
}
