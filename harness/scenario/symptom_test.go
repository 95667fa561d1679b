package scenario

import (
	"slices"
	"testing"
	"time"
)

func TestSignatureMatch(t *testing.T) {
	signature := Signature{Line: []string{"cannot write", "read-only"}, Absent: []string{"ignoring"}}
	for name, c := range map[string]struct{ lines, want []string }{
		"one line":            {[]string{"ok", "cannot write x: read-only"}, []string{"cannot write x: read-only"}},
		"across lines":        {[]string{"cannot write", "read-only"}, nil},
		"out of order":        {[]string{"read-only: cannot write"}, nil},
		"one fragment":        {[]string{"cannot remove runc: read-only"}, nil},
		"absent text follows": {[]string{"cannot write x: read-only", "...ignoring"}, nil},
	} {
		if got := signature.Match(c.lines); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
	if got := (Signature{}).Match([]string{"anything"}); got != nil {
		t.Errorf("an empty signature matched %q", got)
	}
}

func TestTimestamped(t *testing.T) {
	noon := time.Date(2025, 6, 1, 12, 0, 0, 500_000_000, time.UTC)
	got := Timestamped("no time yet\n2025-06-01T14:00:00.500000+02:00 agent: first\r\n  continued\n2025-06-01T12:00:01.5Z second")
	want := []Line{{time.Time{}, "no time yet"}, {noon, "agent: first"}, {noon, "  continued"}, {noon.Add(time.Second), "second"}}
	if !slices.EqualFunc(got, want, func(a, b Line) bool { return a.At.Equal(b.At) && a.Text == b.Text }) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestALinesTimeIsReadOrLeftEmpty(t *testing.T) {
	noon := time.Date(2025, 6, 1, 12, 0, 0, 500_000_000, time.UTC)
	for stamp, want := range map[string]time.Time{
		"2025-06-01T12:00:00.500000+0000": noon, "2025-06-01T06:30:00.500000-0530": noon,
		"2025-06-01 12:00:00": {}, "2025-06-01T12:00:00": {}, "2025-13-01T12:00:00Z": {},
	} {
		if got := Timestamped("2020-01-01T00:00:00Z earlier\n\n" + stamp + " text"); len(got) != 2 || !got[1].At.Equal(want) {
			t.Errorf("%s: got %v, want the time %v", stamp, got, want)
		}
	}
}
