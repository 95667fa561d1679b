package command

import (
	"fmt"
	"strings"
	"sync"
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
	const half = CaptureLimit / 2
	c.mu.Lock()
	defer c.mu.Unlock()
	c.written += len(p)
	room := min(half-len(c.head), len(p))
	c.head = append(c.head, p[:room]...)
	c.tail = append(c.tail, p[room:]...)
	if len(c.tail) > 2*half {
		c.tail = append(c.tail[:0], c.tail[len(c.tail)-half:]...)
	}
	return len(p), nil
}

func (c *Capture) String() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.written <= CaptureLimit {
		return string(c.head) + string(c.tail)
	}
	tail := c.tail[len(c.tail)-CaptureLimit/2:]
	return fmt.Sprintf("%s\n[%d bytes left out]\n%s", c.head, c.written-CaptureLimit, tail)
}

// Tail returns the end of a program's output, short enough for a message.
func Tail(output string) string {
	const mostLines, mostBytes = 25, 8 << 10
	whole := strings.TrimSpace(output)
	lines := strings.Split(whole[max(0, len(whole)-mostBytes):], "\n")
	tail := strings.Join(lines[max(0, len(lines)-mostLines):], "\n")
	if len(tail) < len(whole) {
		return "[...]\n" + strings.ToValidUTF8(tail, "")
	}
	return tail
}
