// Package image describes container images made of Debian packages and pinned Go modules. The harness
// builds one on first use and names it by a hash of its description.
package image

import "io/fs"

// Image is a parent with packages, files and pod images added.
type Image struct {
	Name string
	// From is the parent. Without one, the image is the base of the Debian release in Suite, or else the user's
	// image of Component.
	From             *Image
	Suite, Component string
	// Packages are installed first, without their recommendations.
	Packages []string
	// Parts names the packages whose versions a result lists.
	Parts []string
	Files []File
	// Script runs as root in bash, after the files are in place. It has a network only in an image of Packages alone.
	Script     string
	Entrypoint []string
	// Pods are unpacked into containerd's store. Only a cluster's node image can have them.
	Pods []Pod
	// Preload, if set, is the script that takes the archive of Pods as its input, in place of containerd.
	Preload string
}

// Debian is the base of Debian 13.
var Debian = &Image{Name: "debian", Suite: "trixie"}

// Pod is an image that a cluster's pods can run without pulling it.
type Pod struct {
	Ref        string // as a manifest names it
	Root       *Image
	Files      []File
	Entrypoint []string
	// Component, if set, lets users give an image of their own in this one's place.
	Component string
}

// Module is a Go module at a pinned version.
type Module struct {
	// Name is the component by which users give their own tree in its place.
	Name string
	// Pins holds pins/NAME.mod, a go.mod that requires only this module, and pins/NAME.sum.
	Pins fs.FS
	// Pin takes the place of NAME there, for a module that is pinned at several versions.
	Pin  string
	Tags []string
	// Stamp holds importpath.name=value arguments for the linker's -X.
	Stamp []string
	// IgnoreReplace names modules whose replace lines in a user's tree are left out.
	IgnoreReplace []string
	// Own, if set, holds main packages that import the module. Its programs are then those.
	Own fs.FS
}

// File is a file or folder and the path that it gets. Programs and scripts become executable.
type File struct {
	To string
	// From is a path in FS or Module, or else in the user's tree or image of Component.
	From      string
	FS        fs.FS
	Module    *Module
	Component string
	// Compile makes From a main package of Module, and the file its program.
	Compile bool
}

// Program is the compiled main package in the module's folder pkg.
func (m *Module) Program(pkg, to string) File {
	return File{Module: m, From: pkg, To: to, Compile: true}
}

// File is a file or folder of the module's source, such as a chart.
func (m *Module) File(from, to string) File { return File{Module: m, From: from, To: to} }
