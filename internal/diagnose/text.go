package diagnose

import (
	"bufio"
	"bytes"
	"io"
	"regexp"
	"strconv"

	"github.com/kuberepro/kuberepro/internal/text/plain"
)

// pieceSize is how much text is tidied at a time. It is more than journald keeps of one message, written as numbers.
const pieceSize = 256 << 10

// text gives a log as the letters that its programs wrote, with every line at its own number.
type text struct {
	pieces *bufio.Scanner
	unread []byte
}

func newText(input io.Reader) *text {
	pieces := bufio.NewScanner(plain.Decode(input))
	pieces.Buffer(nil, 2*pieceSize)
	pieces.Split(wholeRecords)
	return &text{pieces: pieces}
}

// wholeRecords ends a piece at a brace where it can, so that no message of the journal's is parted.
func wholeRecords(data []byte, atEOF bool) (advance int, piece []byte, err error) {
	if len(data) == 0 || len(data) < pieceSize && !atEOF {
		return 0, nil, nil
	}
	if !atEOF && bytes.IndexByte(data, '}') >= 0 {
		data = data[:bytes.LastIndexByte(data, '}')+1]
	}
	return len(data), data, nil
}

func (t *text) Read(p []byte) (int, error) {
	for len(t.unread) == 0 {
		if !t.pieces.Scan() {
			if err := t.pieces.Err(); err != nil {
				return 0, err
			}
			return 0, io.EOF
		}
		t.unread = t.pieces.Bytes()
		// Zeros fill a log that a crash or a rotation has cut, and are half of UTF-16 that has lost its mark.
		if bytes.IndexByte(t.unread, 0) >= 0 {
			t.unread = bytes.ReplaceAll(t.unread, []byte{0}, nil)
		}
		if bytes.Contains(t.unread, []byte(`MESSAGE"`)) {
			t.unread = messageAsNumbers.ReplaceAllFunc(t.unread, spellOut)
		}
	}
	n := copy(p, t.unread)
	t.unread = t.unread[n:]
	return n, nil
}

// journalctl -o json writes a message in this way if it has a colour code, or anything else that is not printable.
var messageAsNumbers = regexp.MustCompile(`MESSAGE"\s*:\s*\[[\d\s,]+\]`)

func spellOut(field []byte) []byte {
	message := []byte(`MESSAGE":"`)
	for digits := range bytes.FieldsFuncSeq(field, func(r rune) bool { return r < '0' || r > '9' }) {
		if code, err := strconv.ParseUint(string(digits), 10, 8); err == nil && code != '\n' && code != '\r' {
			message = append(message, byte(code))
		} else {
			message = append(message, ' ')
		}
	}
	return append(append(message, '"'), bytes.Repeat([]byte("\n"), bytes.Count(field, []byte("\n")))...)
}
