package kubespray

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/kuberepro/kuberepro/harness/image"
	"github.com/kuberepro/kuberepro/harness/scenario"
)

// Kubespray's contrib/offline leaves these in its folder.
const (
	offlineFiles  = "offline-files"
	offlineImages = "container-images.tar.gz"
)

const artifactsLimit = 16 << 30

// useArtifacts adds the user's files and images to the mirror.
func useArtifacts(s scenario.Scenario, dir string) (scenario.Scenario, error) {
	folder := os.DirFS(dir)
	var files []image.File
	var total int64
	for from, to := range map[string]string{offlineFiles: "/srv/files", offlineImages: "/srv/" + offlineImages} {
		err := fs.WalkDir(folder, from, func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			info, err := fs.Stat(folder, name)
			if err != nil || !info.Mode().IsRegular() {
				return fmt.Errorf("%s is not a plain file; remove it, or put the file itself there", name)
			}
			if total += info.Size(); total > artifactsLimit {
				return fmt.Errorf("it holds more than %d GiB; keep only what the playbook downloads", artifactsLimit>>30)
			}
			// One by one, since a whole folder has a far lower limit.
			files = append(files, image.File{FS: folder, From: name, To: path.Join(to, strings.TrimPrefix(name, from))})
			return nil
		})
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return s, err
		}
	}
	if len(files) == 0 {
		return s, fmt.Errorf("it has neither %s/ nor %s; give the folder in which Kubespray's contrib/offline scripts left them", offlineFiles, offlineImages)
	}
	slices.SortFunc(files, func(a, b image.File) int { return strings.Compare(a.From, b.From) })
	s.Bed.Mirror.Files = slices.Concat(files, s.Bed.Mirror.Files)
	s.StandIns = slices.Concat(s.StandIns, []string{"The mirror also serves your artifacts, except where it has a file or an image of the same name."})
	return s, nil
}
