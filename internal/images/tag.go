package images

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"path/filepath"

	"github.com/kuberepro/kuberepro/harness/image"
)

// recipeVersion must change whenever this package makes a different image from the same description.
const recipeVersion = "1"

// Repository is the start of every image's name.
const Repository = "localhost/kuberepro/"

func digest(parts ...string) string {
	hash := sha256.New()
	for _, part := range parts {
		_, _ = fmt.Fprintf(hash, "%d:%s", len(part), part)
	}
	return hex.EncodeToString(hash.Sum(nil))[:16]
}

// Tag names an image by a hash of its inputs. It builds nothing, except the programs of a user's tree,
// whose content is an input.
func (b *Builder) Tag(ctx context.Context, img *image.Image) (string, error) {
	if tag, ok := b.tags.Load(img); ok {
		return tag.(string), nil
	}
	if img.Component != "" {
		return b.ImageID(ctx, b.Image(img.Component))
	}
	files, err := b.FilesDigest(ctx, img.Files)
	if err != nil {
		return "", err
	}
	inputs := []string{recipeVersion, b.engine.Arch, img.Suite, img.Script, files,
		digest(img.Packages...), digest(img.Parts...), digest(img.Entrypoint...)}
	if img.From != nil {
		parent, err := b.Tag(ctx, img.From)
		if err != nil {
			return "", err
		}
		inputs = append(inputs, parent)
	}
	for _, pod := range img.Pods {
		hash, err := b.podDigest(ctx, pod)
		if err != nil {
			return "", err
		}
		inputs = append(inputs, hash, cmp.Or(img.Preload, preloadScript))
	}
	tag := Repository + img.Name + ":" + digest(inputs...)
	b.tags.Store(img, tag)
	return tag, nil
}

func (b *Builder) podDigest(ctx context.Context, pod image.Pod) (string, error) {
	if own := b.sources[pod.Component].Image; own != "" {
		id, err := b.ImageID(ctx, own)
		return digest(pod.Ref, id), err
	}
	root, err := b.Tag(ctx, pod.Root)
	if err != nil {
		return "", err
	}
	files, err := b.FilesDigest(ctx, pod.Files)
	return digest(pod.Ref, root, files, digest(pod.Entrypoint...)), err
}

// FilesDigest changes with the content of any of the files.
func (b *Builder) FilesDigest(ctx context.Context, files []image.File) (string, error) {
	var inputs []string
	var byContent []image.File
	for _, file := range files {
		if file.Module == nil || b.FromTree(file) {
			byContent = append(byContent, file)
			continue
		}
		pinned, err := b.programsDir(file.Module)
		if err != nil {
			return "", err
		}
		inputs = append(inputs, filepath.Base(pinned), file.From, file.To, fmt.Sprint(file.Compile))
	}
	if err := b.compile(ctx, byContent); err != nil {
		return "", err
	}
	content := sha256.New()
	err := b.writeTar(ctx, content, byContent)
	return digest(append(inputs, string(content.Sum(nil)))...), err
}
