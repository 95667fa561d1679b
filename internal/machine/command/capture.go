package command

import (
	"fmt"
	"strings"
	"sync"

	"github.com/kuberepro/kuberepro/internal/text/redact"
)

// CaptureLimit is the most that is kept of one command's output.
const CaptureLimit = 4 << 20

// Capture keeps the start and the end of what is written to it. It is safe for concurrent use.
type Capture struct {
	mu         sync.Mutex
	head, tail []byte
	written    int
}

func (c *Capture) Write(p []byte) (int, error) {
	// Each end is held with a little more, which shows whether a cut goes through a credential.
	const held = CaptureLimit/2 + redact.Reach
	c.mu.Lock()
	defer c.mu.Unlock()
	c.written += len(p)
	room := min(held-len(c.head), len(p))
	c.head = append(c.head, p[:room]...)
	c.tail = append(c.tail, p[room:]...)
	if len(c.tail) > 2*held {
		c.tail = append(c.tail[:0], c.tail[len(c.tail)-held:]...)
	}
	return len(p), nil
}

// String returns what was written, unchanged if it fits. If it must be cut, it is redacted at the cut, since nothing
// could recognise half a credential afterwards. The rest stays as it is, because signatures are matched in it.
func (c *Capture) String() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	text := string(c.head) + string(c.tail)
	if c.written <= CaptureLimit {
		return text
	}
	headEnd, tailStart := CaptureLimit/2, len(text)-CaptureLimit/2
	head, _ := redact.AtCut(text[:headEnd], text[headEnd:])
	_, tail := redact.AtCut(text[:tailStart], text[tailStart:])
	return fmt.Sprintf("%s\n[%d bytes left out]\n%s", head, c.written-CaptureLimit, tail)
}

// Tail returns the end of a program's output, redacted and short enough for a message.
func Tail(output string) string {
	const mostLines, mostBytes = 25, 8 << 10
	whole := strings.TrimSpace(output)
	lines := strings.Split(whole[max(0, len(whole)-mostBytes):], "\n")
	tail := strings.Join(lines[max(0, len(lines)-mostLines):], "\n")
	if before := whole[:len(whole)-len(tail)]; before != "" {
		return "[...]\n" + strings.ToValidUTF8(redact.Part(before, tail, ""), "")
	}
	return redact.Secrets(tail)
}
