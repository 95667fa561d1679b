package snapshot

import (
	"archive/tar"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A larger file is compared by its size and time, and so is every further one once a machine's total is reached.
const (
	largestFile = 256 << 10
	mostContent = 64 << 20
)

type file struct {
	path, target string
	kind         byte // as find prints it
	mode         fs.FileMode
	owner, group string
	size         int64
	inode        string
	// written is when its content last changed, and touched when anything about it did.
	written, touched string
	content          *content // nil if it was not read
}

// content is shared by the snapshots in which a file is the same, so that it is searched once.
type content struct {
	bytes  []byte
	digest string
	isText bool
	meaning
}

func parseFiles(listing string) map[string]*file {
	files := map[string]*file{}
	for record := range strings.SplitSeq(listing, "\x00") {
		fields := strings.SplitN(record, " ", 9)
		if len(fields) < 9 {
			continue
		}
		f := &file{kind: fields[0][0], owner: fields[2], group: fields[3], inode: fields[5], written: fields[6], touched: fields[7]}
		f.path, f.target, _ = strings.Cut(fields[8], "//")
		mode, _ := strconv.ParseUint(fields[1], 8, 32)
		f.mode = fs.FileMode(mode)
		f.size, _ = strconv.ParseInt(fields[4], 10, 64)
		files[f.path] = f
	}
	return files
}

// programs are not read until they change.
var programs = regexp.MustCompile(`^(/usr/(s?bin|libexec|lib/cni)|/opt/cni/bin)/`)

func (m *machine) readContents(ctx context.Context, bed Bed, earlier *machine) error {
	var wanted strings.Builder
	var total int64
	for _, path := range slices.Sorted(maps.Keys(m.files)) {
		f := m.files[path]
		if f.kind != 'f' || f.size > largestFile {
			continue
		}
		var was *file
		if earlier != nil {
			was = earlier.files[path]
		}
		switch sameContent := was != nil && was.written == f.written && was.size == f.size; {
		case sameContent && (was.touched == f.touched && was.inode == f.inode || was.content == nil):
			f.content = was.content
		case earlier == nil && programs.MatchString(path), total+f.size > mostContent:
		default:
			total += f.size
			wanted.WriteString(path + "\x00")
		}
	}
	if wanted.Len() == 0 {
		return nil
	}
	// tar exits 1 if a file changes meanwhile.
	archive, err := bed.Read(ctx, m.name,
		"tar --create --absolute-names --hard-dereference --no-recursion --ignore-failed-read --null --files-from - || (($? == 1))", wanted.String())
	if err != nil {
		return err
	}
	for reader := tar.NewReader(bytes.NewReader(archive)); ; {
		header, err := reader.Next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		var data []byte
		if err == nil {
			data, err = io.ReadAll(reader)
		}
		if err != nil {
			return fmt.Errorf("reading its files: %w", err)
		}
		if f := m.files[header.Name]; f != nil {
			f.content = newContent(f.path, data)
		}
	}
}

func newContent(path string, data []byte) *content {
	c := &content{bytes: data, digest: digest(data), isText: utf8.Valid(data) && !bytes.ContainsRune(data, 0)}
	if c.isText {
		c.meaning = meaningOf(path, string(data))
	}
	return c
}

// text returns a file's content, or nothing if that is not known or is no text.
func (m *machine) text(path string) string {
	if f := m.files[path]; f != nil && f.content != nil && f.content.isText {
		return string(f.content.bytes)
	}
	return ""
}

// unlisted holds scratch files, the bed's own notes, and what programs rewrite whenever they start. The rules still read them.
var unlisted = regexp.MustCompile(`^(/tmp/|/var/tmp/|/var/lib/(kuberepro-|kubelet/.*_state|kubelet/checkpoints|private|sudo|pam|wtmpdb|lastlog|polkit-1|dbus)|/kind/(old-ipv|product_)|/etc/(ld\.so\.cache|\.updated|\.pwd\.lock|(passwd|shadow|group|gshadow|subuid|subgid)-)$|/etc/ssl/certs/(ca-certificates\.crt|[0-9a-f]{8}\.\d+)$)|/(\.ssh/known_hosts(\.old)?|\.bash_history|\.lesshst|\.sudo_as_admin_successful)$`)

func (s *State) addFiles(m *machine) {
	for path, f := range m.files {
		s.addFileFacts(m, f)
		if unlisted.MatchString(path) {
			continue
		}
		item := Item{Traits: fmt.Sprintf("mode %04o, owner %s:%s", uint32(f.mode), f.owner, f.group), Folder: f.kind == 'd'}
		switch {
		case f.kind == 'l':
			item.Traits = "a link to " + f.target
		case item.Folder:
		case f.content == nil:
			item.Opaque, item.Size = f.written, f.size
		case f.content.isText:
			item.Text, item.Secret = string(f.content.bytes), m.isSecret(f)
		default:
			item.Opaque, item.Size = f.content.digest, f.size
		}
		s.add(m.name, path, item)
	}
	s.addAuthorities(m)
}
