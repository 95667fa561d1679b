package kubernetes

import (
	"slices"

	"github.com/kuberepro/kuberepro/harness/image"
)

// Replaceable returns those modules of a release for which a user can give a tree, in a bed of these modules and images.
func Replaceable(modules map[string]*image.Module, images []*image.Image) map[string]*image.Module {
	found := map[string]*image.Module{}
	for _, module := range []*image.Module{Module, CoreDNSModule} {
		if modules[module.Name] != nil {
			found[module.Name] = module
		}
	}
	if slices.ContainsFunc(images, hasDebiansEtcd) {
		found[EtcdModule.Name] = EtcdModule
	}
	return found
}

// Replacements are the programs from the user's trees that take the place of Debian's in a node's image.
func (r *Release) Replacements(node *image.Image) []image.File {
	if r.UsersEtcd && hasDebiansEtcd(node) {
		return r.EtcdIn("/usr/bin/")
	}
	return nil
}

func hasDebiansEtcd(img *image.Image) bool {
	return img != nil && (slices.Contains(img.Packages, EtcdPackage) || hasDebiansEtcd(img.From))
}

// CorrectVersions makes a list of what is installed in a bed into one of what runs there.
func CorrectVersions(versions map[string]string, release string, sources Sources) {
	usersNode := sources.Image(NodeComponent) != ""
	if usersNode {
		versions[Module.Name] = release
	}
	if usersNode || versions[EtcdModule.Name] != "" { // Debian's is installed, but another runs
		delete(versions, EtcdPackage)
	}
}
