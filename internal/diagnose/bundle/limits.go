package bundle

import (
	"fmt"
	"io"
)

const (
	// mostLayers bounds archives within archives, since a file can be made to hold itself. A .tar.gz is two.
	mostLayers = 8
	largestZip = 2 << 30
)

// limits stop a small file that unpacks without end. A log that is not packed has none.
type limits struct {
	mostFiles int
	// The layers together may give freeBytes, or mostGrowth times what has been read if that is more.
	freeBytes, mostGrowth int64

	files              int
	readIn, unpackedTo int64
	// passed says which limit ended the walk.
	passed error
}

var defaultLimits = limits{mostFiles: 200_000, freeBytes: 2 << 30, mostGrowth: 500}

func (l *limits) countFile() error {
	if l.files++; l.files > l.mostFiles {
		l.passed = fmt.Errorf("a bundle may hold %d files; name the part of it that has the logs", l.mostFiles)
	}
	return l.passed
}

// packed counts what comes from the user's own files.
func (l *limits) packed(content io.Reader) io.Reader {
	return counter{content, func(n int64) error {
		l.readIn += n
		return nil
	}}
}

// unpacked counts what comes out of a layer.
func (l *limits) unpacked(content io.Reader) io.Reader {
	return counter{content, func(n int64) error {
		if l.unpackedTo += n; l.unpackedTo > max(l.freeBytes, l.mostGrowth*l.readIn) {
			l.passed = fmt.Errorf("a bundle may unpack to %d MiB, or to %d times its size; unpack it yourself, and name the folder", l.freeBytes>>20, l.mostGrowth)
		}
		return l.passed
	}}
}

type counter struct {
	io.Reader
	add func(n int64) error
}

func (c counter) Read(p []byte) (int, error) {
	n, err := c.Reader.Read(p)
	if limitErr := c.add(int64(n)); limitErr != nil {
		return n, limitErr
	}
	return n, err
}
