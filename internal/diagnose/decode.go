package diagnose

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"

	"github.com/kuberepro/kuberepro/internal/text/plain"
)

// mostLayers bounds gzip within gzip, since a file can be made to hold itself.
const mostLayers = 3

// packings are refused, because searching them as they are would find nothing and look like an answer.
var packings = map[string]string{"zip": "PK\x03\x04", "xz": "\xfd7zXZ\x00", "zstd": "\x28\xb5\x2f\xfd", "bzip2": "BZh91AY", "journal": "LPKSHHRH"}

// decode unpacks gzip, and turns UTF-16 into UTF-8.
func decode(input io.Reader) (io.Reader, error) {
	for range mostLayers + 1 {
		buffered := bufio.NewReader(input)
		start, err := buffered.Peek(8)
		if err != nil && !errors.Is(err, io.EOF) {
			return nil, err
		}
		for name, magic := range packings {
			if bytes.HasPrefix(start, []byte(magic)) {
				return nil, fmt.Errorf("it is a %s file; pipe its text in (only gzip is read as it is)", name)
			}
		}
		if !bytes.HasPrefix(start, []byte("\x1f\x8b")) {
			return text(buffered, start), nil
		}
		if input, err = gzip.NewReader(buffered); err != nil {
			return nil, err
		}
	}
	return nil, fmt.Errorf("it is compressed more than %d times; unpack it first", mostLayers)
}

// text also knows UTF-16 without its byte order mark, by the zeros beside the first letters.
func text(input io.Reader, start []byte) io.Reader {
	switch {
	case len(start) < 4:
	case start[0] != 0 && start[1] == 0 && start[2] != 0 && start[3] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewDecoder().Reader(input)
	case start[0] == 0 && start[1] != 0 && start[2] == 0 && start[3] != 0:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewDecoder().Reader(input)
	}
	return plain.Decode(input)
}
