package beds

import (
	"bytes"
	"io"
	"sync"
	"time"
)

// progressMark starts a line of standard error by which a long command says where it is.
const progressMark = "::progress:: "

const progressPeriod = 10 * time.Second

// progress takes the marked lines out of a command's output, and tells the latest once a period.
type progress struct {
	rest   io.Writer
	tell   func(string)
	period time.Duration

	mu sync.Mutex
	// line is the start of a line that may turn out to be marked.
	line []byte
	// inPlainLine says that a line has begun which is not.
	inPlainLine bool
	latest      string
	pause       *time.Timer
}

func (p *progress) Write(data []byte) (int, error) {
	const longestNews = 500
	p.mu.Lock()
	defer p.mu.Unlock()
	for piece := range bytes.Lines(data) {
		ended := bytes.HasSuffix(piece, []byte("\n"))
		p.line = append(p.line, piece...)
		news, marked := bytes.CutPrefix(p.line, []byte(progressMark))
		switch {
		case p.inPlainLine, len(news) > longestNews, !marked && !bytes.HasPrefix([]byte(progressMark), p.line):
			if _, err := p.rest.Write(p.line); err != nil {
				return 0, err
			}
			p.line, p.inPlainLine = nil, !ended
		case ended:
			if p.line, p.latest = nil, string(bytes.TrimSpace(news)); p.pause == nil {
				p.tellLatest()
			}
		}
	}
	return len(data), nil
}

func (p *progress) tellLatest() {
	if p.pause = nil; p.latest == "" {
		return
	}
	p.tell(p.latest)
	p.latest = ""
	p.pause = time.AfterFunc(p.period, func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.tellLatest()
	})
}

// end drops news that is out of date, now that the command is over.
func (p *progress) end() {
	p.mu.Lock()
	defer p.mu.Unlock()
	_, _ = p.rest.Write(p.line) // it is a capture, which takes everything
	p.line, p.latest = nil, ""
}
