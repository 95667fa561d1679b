package output

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"io"
	"io/fs"
	"path"
	"regexp"
	"strings"
)

// recordFile makes a scenario's folder ours, and says which evidence in it is.
const recordFile = ".kuberepro"

const (
	attemptName = `[0-9]+`
	bedName     = `(?:control|failure|confirm|candidate|candidate-control|(?:non-|bad-)?fix-[0-9]+)`
	logName     = `(?:transcript\.txt|(?:console|mirror|node[0-9]+)-boot\.log|mirror-missing\.log|node[0-9]+-(?:journal|pods)\.log|events\.log|objects\.log|extra-[^/]+\.log)`
	bedPath     = `(?:` + attemptName + `/)?` + bedName
)

// These match paths inside a scenario's folder.
var (
	evidenceFolder = regexp.MustCompile(`^(?:` + attemptName + `|` + bedPath + `)$`)
	evidenceFile   = regexp.MustCompile(`^` + bedPath + `/` + logName + `$`)
)

// record is the content of recordFile. The first release left that file empty, and wrote no extra logs.
type record struct {
	// Open says that a run is writing here, or was killed while it did, so files are known by their names alone.
	Open bool `json:"open,omitempty"`
	// Files holds the SHA-256 of each file that a finished run left.
	Files map[string]string `json:"files"`
}

func readRecord(tree fs.FS, scenario string) (r record, found bool) {
	data := readStart(tree, path.Join(scenario, recordFile))
	if data == nil || len(data) > 0 && json.Unmarshal(data, &r) != nil {
		return r, false
	}
	return r, len(data) == 0 || r.Open || r.Files != nil
}

// covers reports whether a bed wrote the file at this path inside the scenario's folder.
func (r record) covers(tree fs.FS, scenario, inside string) bool {
	if !evidenceFile.MatchString(inside) {
		return false
	}
	name := path.Join(scenario, inside)
	if r.Files != nil {
		sum, err := checksum(tree, name)
		return err == nil && sum == r.Files[inside]
	}
	info, err := fs.Lstat(tree, name)
	return err == nil && info.Mode().IsRegular() && (r.Open || !strings.HasPrefix(path.Base(inside), "extra-"))
}

func checksum(tree fs.FS, name string) (string, error) {
	file, err := openRegular(tree, name)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	return hex.EncodeToString(hash.Sum(nil)), err
}

func wroteEvidence(tree fs.FS, name string) bool {
	if path.Base(name) == recordFile {
		_, found := readRecord(tree, path.Dir(name))
		return found
	}
	aboveBed := path.Dir(path.Dir(name))
	for _, scenario := range []string{aboveBed, path.Dir(aboveBed)} {
		if inside := strings.TrimPrefix(name, scenario+"/"); evidenceFile.MatchString(inside) {
			if r, found := readRecord(tree, scenario); found {
				return r.covers(tree, scenario, inside)
			}
		}
	}
	return false
}

// IsEvidence reports whether a bed wrote a file, which is named from the top of a run's folder. Without a record
// it goes by the name, since CI's archives leave hidden files out.
func IsEvidence(out fs.FS, name string) bool {
	scenario, inside, _ := strings.Cut(name, "/")
	r, found := readRecord(out, scenario)
	if !found {
		r = record{Open: true}
	}
	return r.covers(out, scenario, inside)
}
