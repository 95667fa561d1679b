package scaffold

import (
	"bytes"
	"fmt"
	"go/format"
	"os"
	"slices"
)

// addToCatalog returns the catalog's source with one more scenario at the end of its list.
func addToCatalog(path, pkg, identifier string) ([]byte, error) {
	source, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	source = bytes.ReplaceAll(source, []byte("\r\n"), []byte("\n"))
	entry := fmt.Sprintf("\t\t%s.%s,\n", pkg, identifier)
	if bytes.Contains(source, []byte(entry)) {
		return nil, fmt.Errorf("%s already lists %s.%s; choose another name", path, pkg, identifier)
	}
	listEnd, importsEnd := bytes.LastIndex(source, []byte("\n\t}\n")), bytes.Index(source, []byte("\n)\n"))
	if importsEnd < 0 || listEnd < importsEnd {
		return nil, fmt.Errorf("%s does not end with the list of scenarios; run gofmt on it", path)
	}
	// format.Source sorts the imports, and drops this one if it is there already.
	newImport := fmt.Sprintf("\t\"%s/scenarios/%s\"\n", modulePath, pkg)
	return format.Source(slices.Concat(
		source[:importsEnd+1], []byte(newImport), source[importsEnd+1:listEnd+1], []byte(entry), source[listEnd+1:]))
}
