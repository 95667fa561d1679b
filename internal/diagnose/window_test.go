package diagnose

import (
	"strings"
	"testing"
)

func TestAnExcerptsMarginsShowNoPartOfACredential(t *testing.T) {
	const message = "the message"
	secret := strings.Repeat("Q", 2*margin)
	line := "CATTLE_TOKEN=" + secret + " " + message + " https://user:" + secret + "@host\n"
	// The second line is in a later window, which must not change the first's excerpt.
	log := line + strings.Repeat("filler\n", windowSize/5) + line + strings.Repeat("filler\n", windowSize/5)
	var w window
	var excerpts []excerpt
	err := w.slide(t.Context(), strings.NewReader(log), func(from, to int) {
		if at := strings.Index(string(w.raw[from:to]), message); at >= 0 {
			excerpts = append(excerpts, w.excerpt(from+at, from+at+len(message)))
		}
	})
	if err != nil || len(excerpts) != 2 {
		t.Fatalf("got %d excerpts (%v)", len(excerpts), err)
	}
	for _, e := range excerpts {
		if got, want := e.quote(), "[...] [redacted] the message https://user:[redacted] [...]"; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
