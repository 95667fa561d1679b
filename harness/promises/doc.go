// Package promises has only tests: what a release's user docs show keeps working, and what users stored with it opens.
// Its testdata stands for users' files, so add to it and never edit it.
package promises
