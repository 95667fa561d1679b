package diagnose_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"html"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
	textunicode "golang.org/x/text/encoding/unicode"

	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/catalog"
	"github.com/kuberepro/kuberepro/internal/diagnose"
	"github.com/kuberepro/kuberepro/scenarios"
)

const windowSize, overlap = diagnose.WindowSize, diagnose.Overlap

// failureOf is a scenario's failure as the real software printed it.
func failureOf(tb testing.TB, s scenario.Scenario) string {
	text, err := os.ReadFile(filepath.Join("../../scenarios", s.Project, s.Name, "logs", "failure.log"))
	if err != nil {
		tb.Fatalf("%v; prove the scenario, and run `make e2e-diagnose UPDATE=1`", err)
	}
	return string(text)
}

func shipped() diagnose.Catalog { return catalog.ForDiagnosis(scenarios.All()) }

// diagnosed names the sure matches, and returns all.
func diagnosed(tb testing.TB, log string) (sure []string, matches []diagnose.Match) {
	matches, err := diagnose.Log(tb.Context(), shipped(), "log", strings.NewReader(log))
	if err != nil {
		tb.Fatal(err)
	}
	for _, m := range diagnose.Only(diagnose.Sure, matches) {
		sure = append(sure, m.Name())
	}
	return sure, matches
}

func TestOneLogLeavesNothingForTheNext(t *testing.T) {
	searcher, err := diagnose.NewSearcher(shipped())
	if err != nil {
		t.Fatal(err)
	}
	summary := func(matches []diagnose.Match) (text string) {
		for _, m := range matches {
			text += fmt.Sprintln(m.Name(), m.Certainty, m.Lines)
		}
		return text
	}
	for _, s := range scenarios.All() {
		for _, log := range []string{failureOf(t, s), "...ignoring\n"} {
			_, alone := diagnosed(t, log)
			if after, err := searcher.Log(t.Context(), "log", strings.NewReader(log)); err != nil || summary(after) != summary(alone) {
				t.Errorf("%s: after other logs (%v):\n%s\nalone:\n%s", s.Name, err, summary(after), summary(alone))
			}
		}
	}
}

func utf16(order textunicode.Endianness, mark textunicode.BOMPolicy) func(string) string {
	return func(text string) string {
		encoded, _ := textunicode.UTF16(order, mark).NewEncoder().String(text)
		return encoded
	}
}

func eachLine(before, after string) func(string) string {
	return func(text string) string { return before + strings.ReplaceAll(text, "\n", after+"\n"+before) }
}

// rewrites change a log as terminals, serialisers and web pages do.
func rewrites(random *rand.Rand) []func(string) string {
	return []func(string) string{
		func(text string) string {
			encoded, _ := json.Marshal(map[string]string{"msg": text})
			return "fatal: [k8s-7]: FAILED! => " + string(encoded)
		},
		func(text string) string {
			encoded, _ := yaml.Marshal(map[string]string{"msg": text})
			return string(encoded)
		},
		func(text string) string { // wrapped, even within words
			var wrapped strings.Builder
			for line := range strings.Lines(text) {
				for chunk := range slices.Chunk([]rune(line), 40+random.IntN(60)) {
					if len(chunk) > 0 && strings.ContainsRune(line, '\\') { // an escape is not parted
						wrapped.WriteString(strings.ReplaceAll(string(chunk), " ", "\n"))
					} else {
						wrapped.WriteString(string(chunk) + "\n")
					}
				}
			}
			return wrapped.String()
		},
		eachLine("\x1b[0;31m", "\x1b[0m"),
		eachLine("> ", ""),
		eachLine("", "\r"),
		func(text string) string { return strings.ReplaceAll(text, "\n", "") },
		html.EscapeString,
		strings.NewReplacer("node1", "ip-10-0-3-7.eu-west-1.compute.internal", "'", "’").Replace,
	}
}

var encodings = []func(string) string{
	func(text string) string { return text },
	func(text string) string { return "\uFEFF" + text },
	utf16(textunicode.LittleEndian, textunicode.UseBOM),
	utf16(textunicode.BigEndian, textunicode.IgnoreBOM),
	utf16(textunicode.LittleEndian, textunicode.IgnoreBOM),
}

func TestEachRecordedFailureIsKnownHoweverItWasSaved(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 1))
	for _, s := range scenarios.All() {
		asPrinted, _ := diagnosed(t, failureOf(t, s))
		for round := range 24 {
			log := failureOf(t, s)
			if round > 0 {
				for _, rewrite := range rewrites(random) {
					if random.IntN(3) == 0 {
						log = rewrite(log)
					}
				}
			}
			sure, matches := diagnosed(t, encodings[round%len(encodings)](log))
			if len(matches) == 0 || matches[0].Name() != s.Name || len(sure) > 1 || !slices.Equal(sure, asPrinted) {
				t.Fatalf("%s is taken for %v in:\n%q", s.Name, answers(matches), log)
			}
		}
	}
}

const (
	readOnly = `fatal: [n1]: FAILED! => {"msg": "Could not write data to file (b'/usr/share/gce/hosts') from (b'/tmp/tmpk3'): [Errno 30] Read-only file system: b'/usr/share/gce/hosts'"}` + "\n"
	noRunc   = `fatal: [n1]: FAILED! => {"msg": "unlinking failed: [Errno 30] Read-only file system: b'/usr/bin/runc'"}` + "\n"
	keptOut  = "1 node(s) didn't satisfy existing pods anti-affinity rules\n"
	canary   = "rook-ceph-mon-a-canary-7d9c-x2x9z 2/2 Terminating\n"
	started  = `rancher-system-agent[812]: level=info msg="Starting /v1, Kind=Secret controller"` + "\n"
)

func TestAWrongAnswerIsWorseThanNone(t *testing.T) {
	for log, want := range map[string]string{
		"":                         "",
		"Permission denied":        "",
		noRunc:                     "",
		readOnly + "...ignoring\n": "",
		"[ERROR]: Task failed: " + readOnly[26:] + readOnly + "\x1b[0;36m...ignoring":                 "",
		readOnly + "...ignoring\n" + readOnly:                                                         "read-only-usr",
		noRunc + "...ignoring\n" + readOnly:                                                           "read-only-usr",
		readOnly + noRunc + "...ignoring\n":                                                           "read-only-usr",
		readOnly + "TASK [next]\nfailed: [n1] (item=a)\n...ignoring\n":                                "read-only-usr",
		readOnly + "then I ran it again\n...ignoring\n":                                               "read-only-usr",
		readOnly + "tar: unknown header\nskipped ...ignoring it\n":                                    "read-only-usr",
		readOnly[26:] + "...ignoring\n":                                                               "read-only-usr",
		readOnly[26:] + noRunc + "...ignoring\n":                                                      "read-only-usr",
		"TASK [a]\nPLAY RECAP\n" + readOnly[26:] + noRunc + "...ignoring\n":                           "read-only-usr",
		"TASK [a]\n<n1> " + readOnly[26:] + noRunc + "...ignoring\n":                                  "",
		"12:00:01 " + readOnly + "\n12:00:02 ...ignoring\n":                                           "",
		"fatal: [n1]: FAILED! => \n  msg: " + readOnly[34:len(readOnly)-2] + "\n  rc: 1\n...ignoring": "",
		"failed: [n1] (item=a) => " + readOnly[24:] + "ok: [n1] => (item=b)\n...ignoring\n":           "",
		keptOut + canary: "rook-foreground-deletion",
		keptOut + canary + "op-mon: Monitors in quorum: [a]":             "",
		keptOut + "--selector app=rook-ceph-mon,!mon_canary Terminating": "",
		started: "rancher-agent-no-plan",
		started + strings.Repeat("x\n", windowSize) + "[Applyinator] Applying one-time instructions":          "",
		`k3s[9]: level=info msg="Starting /v1, Kind=Secret controller"`:                                       "",
		"Error: INSTALLATION FAILED: cannot re-use a name that is still in use":                               "",
		"0/3 nodes are available: 3 node(s) didn't satisfy existing pods anti-affinity rules":                 "",
		"x509: certificate is valid for *.example.com, not registry.local":                                    "",
		`failed calling webhook "a.b.c": Post "https://a.b.svc:443/x?timeout=10s": context deadline exceeded`: "",
		`Warning: would violate PodSecurity "restricted:latest": hostPath volumes`:                            "",
		"cp /etc/kubernetes/manifests/etcd.yaml /root/etcd.yaml.bak":                                          "",
		"cp etcd.yaml /etc/kubernetes/manifests/etcd.yaml.bak":                                                "static-pod-backup-shadows",
		"Could not write data to file" + strings.Repeat("far ", 200) + "Read-only file system /hosts":         "",
	} {
		if names, _ := diagnosed(t, log); strings.Join(names, " ") != want {
			t.Errorf("got %v, want %q, for %.300q", names, want, log)
		}
	}
}

func TestAMatchIsFoundOnceWhereverAWindowEnds(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 2))
	for range 40 {
		edge := []int{windowSize - overlap, windowSize, 2*windowSize - 3*overlap}[random.IntN(3)]
		before := strings.Repeat("filler\n", (edge-random.IntN(2*len(readOnly)))/7)
		_, matches := diagnosed(t, before+readOnly+strings.Repeat("z", random.IntN(2*overlap)))
		want := []diagnose.Line{{File: "log", Number: len(before)/7 + 1, Text: strings.TrimSpace(readOnly)}}
		if len(matches) != 1 || !slices.Equal(matches[0].Lines, want) {
			t.Fatalf("after %d bytes: got %d matches, want one with %v", len(before), len(matches), want)
		}
	}
}

func TestALogThatBreaksOffIsAnErrorAndKeepsItsMatches(t *testing.T) {
	input := io.MultiReader(strings.NewReader(readOnly), iotest.ErrReader(io.ErrUnexpectedEOF))
	if matches, err := diagnose.Log(t.Context(), shipped(), "log", input); err == nil || len(matches) != 1 {
		t.Errorf("got %d matches and the error %v", len(matches), err)
	}
}

func TestAJournalsMessageAsNumbersIsFoundOnItsLine(t *testing.T) {
	const message = "\x1b[31metcdserver:\x1b[0m mvcc: database\nspace exceeded"
	var numbers []int
	for _, code := range []byte(message) {
		numbers = append(numbers, int(code))
	}
	random := rand.New(rand.NewPCG(6, 3))
	for round := range 20 {
		record, _ := json.Marshal(map[string][]int{"MESSAGE": numbers})
		filler, line := `{"MESSAGE":[104,105]}`+"\n", 1
		if round%2 == 1 { // as -o json-pretty has it
			record, _ = json.MarshalIndent(map[string][]int{"MESSAGE": numbers}, "", "\t")
			filler, line = "{\n\t\"MESSAGE\" : [\n104,\n105\n]\n}\n", 2
		}
		before := strings.Repeat(filler, (diagnose.PieceSize-random.IntN(len(record)))/len(filler))
		_, matches := diagnosed(t, before+string(record)+"\n"+before)
		if line += strings.Count(before, "\n"); len(matches) != 1 || matches[0].Lines[0].Number != line {
			t.Fatalf("round %d: got %d matches, want one on line %d", round, len(matches), line)
		}
	}
}

func FuzzLog(f *testing.F) {
	for _, encode := range encodings {
		f.Add([]byte(encode(readOnly + "\x1b[0m\\u001b&quot;...ignoring" + started)))
	}
	f.Fuzz(func(t *testing.T, log []byte) {
		matches, _ := diagnose.Log(t.Context(), shipped(), "log", bytes.NewReader(log))
		for _, m := range matches {
			for _, line := range m.Lines {
				if line.Number < 1 || !utf8.ValidString(line.Text) || strings.ContainsFunc(line.Text, unicode.IsControl) {
					t.Errorf("not a line of plain text: %+v", line)
				}
			}
		}
	})
}
