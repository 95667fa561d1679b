package main

import "strings"

// page is text in sections.
type page struct{ strings.Builder }

func (p *page) title(name, title, report string) {
	p.WriteString(name + ": " + title + "\n" + report + "\n")
}

// section leaves out a heading with nothing under it.
func (p *page) section(heading string, lines ...string) {
	if body := strings.Join(lines, "\n  "); body != "" {
		p.WriteString("\n" + heading + "\n  " + body + "\n")
	}
}
