// Package ui prints a run as it happens.
package ui

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/internal/text/plain"
)

// The colours, as SGR codes.
const (
	bold   = "1"
	faint  = "2"
	red    = "31"
	green  = "32"
	yellow = "33"
)

// Printer writes whole lines and never moves the cursor, so a log reads as a terminal does.
type Printer struct {
	mu     sync.Mutex
	out    io.Writer
	colour bool
}

// New returns a printer that uses colour only on a terminal, and not under NO_COLOR.
func New(out io.Writer) *Printer {
	return &Printer{out: out, colour: IsTerminal(out) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"}
}

// IsTerminal reports whether out is a terminal.
func IsTerminal(out io.Writer) bool {
	file, ok := out.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// Colour reports whether the printer uses colour.
func (p *Printer) Colour() bool { return p.colour }

func (p *Printer) paint(colour, text string) string {
	if text = plain.Text(text); p.colour {
		return "\x1b[" + colour + "m" + text + "\x1b[0m"
	}
	return text
}

func (p *Printer) write(text string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	_, _ = io.WriteString(p.out, text)
}

// Line prints text, which may come from any program.
func (p *Printer) Line(text string) { p.write(indent("", text)) }

func indent(prefix, text string) string {
	var indented strings.Builder
	for line := range strings.Lines(plain.Text(text)) {
		indented.WriteString(strings.TrimRight(prefix+line, " \n") + "\n")
	}
	return indented.String()
}

// Duration writes seconds as a person would.
func Duration(seconds float64) string {
	if seconds < 60 {
		return fmt.Sprintf("%.1fs", seconds)
	}
	return time.Duration(seconds * float64(time.Second)).Round(time.Second).String()
}

// Progress prints one scenario's steps. It is a proof's observer.
type Progress struct {
	printer *Printer
	prefix  string
}

// Scenario announces a scenario. If others run beside it, each of its lines starts with its name.
func (p *Printer) Scenario(name, title string, shared bool) Progress {
	p.write("\n" + p.paint(bold, name) + ": " + plain.Text(title) + "\n")
	if shared {
		return Progress{p, name + " | "}
	}
	return Progress{p, "  "}
}

// Note prints news that is not a step.
func (s Progress) Note(text string) { s.printer.write(indent(s.prefix, text)) }

// Began prints the start of a step.
func (s Progress) Began(step result.Step) {
	s.printer.write(s.prefix + s.printer.paint(faint, "...   checking that "+Title(step)) + "\n")
}

// Ended prints a step's outcome, time, evidence and changes.
func (s Progress) Ended(step result.Step) {
	colour := red
	if step.Passed() {
		colour = green
	}
	detail := s.prefix + "        "
	s.printer.write(fmt.Sprintf("%s%s  %s (%s)\n%s%s%s", s.prefix, s.printer.paint(colour, Outcome(step)), plain.Text(Sentence(step)),
		Duration(step.Seconds), indent(detail, step.Message), indent(detail, step.Evidence), indent(detail, Findings(step))))
}
