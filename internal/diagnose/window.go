package diagnose

import (
	"bytes"
	"context"
	"io"
	"slices"
	"strings"

	"github.com/kuberepro/kuberepro/internal/text/plain"
	"github.com/kuberepro/kuberepro/internal/text/redact"
)

const (
	windowSize = 1 << 20
	// overlap is how far a window is read before and after the part that it answers for, and so the most that a match may span.
	overlap = 16 << 10
	// margin is how much of a long line is shown on each side of a match.
	margin = 200
	// copyAhead is how much more is copied than an excerpt needs, so that the next ones can share the copy.
	copyAhead = 96 << 10
)

// window is the part of a log that is in memory. It knows no lines, so none can be too long.
type window struct {
	raw []byte
	// line is the number of the line that raw[counted] is on.
	line, counted int
	// copied is a part of raw, from copiedFrom on, that excerpts can keep when the window has moved.
	copied     string
	copiedFrom int
}

// slide shows visit every byte of input once, as raw[from:to], with what is before and after it.
func (w *window) slide(ctx context.Context, input io.Reader, visit func(from, to int)) error {
	buffer, held, from := slices.Grow(w.raw[:0], windowSize)[:windowSize], 0, 0
	for w.line, w.counted = 1, 0; ctx.Err() == nil; held, from = 2*overlap, overlap {
		var err error
		for n := 0; held < windowSize && err == nil; held += n {
			n, err = input.Read(buffer[held:])
		}
		if w.raw, w.copied = buffer[:held], ""; err != nil {
			if visit(from, held); err == io.EOF {
				return nil
			}
			return err
		}
		visit(from, held-overlap)
		w.lineAt(held - overlap)
		w.counted = overlap
		copy(buffer, buffer[held-2*overlap:])
	}
	return context.Cause(ctx)
}

// lineAt takes offsets in rising order.
func (w *window) lineAt(offset int) int {
	w.line += bytes.Count(w.raw[w.counted:offset], []byte("\n"))
	w.counted = offset
	return w.line
}

// excerpt is the line that holds a match, or the lines that it was wrapped into, as the log has them.
type excerpt struct {
	number                int
	opening, raw, closing string
	// before and after are not shown. They tell whether raw starts or ends inside a credential.
	before, after string
}

func (w *window) excerpt(start, end int) excerpt {
	before, after := w.raw[max(0, start-margin):start], w.raw[end:min(len(w.raw), end+margin)]
	var opening, closing string
	if cut := bytes.LastIndexAny(before, "\r\n"); cut >= 0 {
		before = before[cut+1:]
	} else if start > margin {
		opening = "[...] "
	}
	if cut := bytes.IndexAny(after, "\r\n"); cut >= 0 {
		after = after[:cut]
	} else if end+margin < len(w.raw) {
		closing = " [...]"
	}
	e := excerpt{number: w.lineAt(start), opening: opening, closing: closing}
	e.before, e.raw, e.after = w.around(start-len(before), end+len(after))
	return e
}

// around returns raw[start:end], and as much on each side as redaction reads.
func (w *window) around(start, end int) (before, text, after string) {
	from, to := max(0, start-redact.Reach), min(len(w.raw), end+redact.Reach)
	if from < w.copiedFrom || to > w.copiedFrom+len(w.copied) {
		w.copiedFrom = max(0, from-margin)
		w.copied = string(w.raw[w.copiedFrom:min(len(w.raw), to+copyAhead)])
	}
	part := func(from, to int) string { return w.copied[from-w.copiedFrom : to-w.copiedFrom] }
	return part(from, start), part(start, end), part(end, to)
}

// quote gives one line of plain text. It is slow, and so is only for the matches that count.
func (e excerpt) quote() string {
	text := redact.Part(plain.Text(e.before), plain.Text(e.raw), plain.Text(e.after))
	return e.opening + strings.Join(strings.Fields(text), " ") + e.closing
}
