package format

// Preset is a bed, or a part of one, that scenarios share.
type Preset struct {
	// What it gives.
	Description string `yaml:"description"`
	// The kind of machines, in a preset that builds on no other.
	Kind      string     `yaml:"kind,omitempty"`
	Bed       Bed        `yaml:"bed,omitempty"`
	Variables []Variable `yaml:"variables,omitempty"`
	StandIns  []string   `yaml:"standIns,omitempty"`
	// What scenarios may name under use.
	Steps  map[string][]Step `yaml:"steps,omitempty"`
	Checks map[string]Keep   `yaml:"checks,omitempty"`
}

// Bed is a preset, and what is added to it.
type Bed struct {
	// The bed to start from: hosts, api, cluster, kubespray, or one that builds on them, such as cilium or rook.
	Preset string `yaml:"preset,omitempty"`
	// More presets to add, such as helm or web.
	With []string `yaml:"with,omitempty"`
	// How many nodes, up to 9. The default is 1. In a cluster, node1 is the control plane.
	Nodes int `yaml:"nodes,omitempty"`
	// What is built into the nodes' image.
	Node Additions `yaml:"node,omitempty"`
	// What is built into the console's image.
	Console Additions `yaml:"console,omitempty"`
	// What is built into the image of the mirror, in a bed that has one. It serves /srv/files at http://mirror:5000.
	Mirror Additions `yaml:"mirror,omitempty"`
	// Files that are copied to the console when it starts.
	Files []File `yaml:"files,omitempty"`
	// Images that a cluster's pods can run.
	Pods []Pod `yaml:"pods,omitempty"`
	// Go modules to take programs and files from. Each needs pins/NAME.mod and pins/NAME.sum in this folder.
	Modules map[string]Module `yaml:"modules,omitempty"`
	// Debian images for pods to build on, by name.
	Roots map[string]Packages `yaml:"roots,omitempty"`
	// More logs to save where a step fails.
	Logs []SavedLog `yaml:"logs,omitempty"`

	// Adds kube-controller-manager to an api bed.
	ControllerManager bool `yaml:"controllerManager,omitempty"`
	// Stops a cluster of one node just before kubeadm init, with /kind/kubeadm.conf written.
	OwnInit bool `yaml:"ownInit,omitempty"`
	// Leaves a cluster's pod network to the scenario.
	OwnCNI bool `yaml:"ownCNI,omitempty"`
	// Feature gates for every component of a cluster.
	FeatureGates map[string]bool `yaml:"featureGates,omitempty"`
	// Patches for a cluster's kubeadm configuration. Each needs a kind and no apiVersion.
	KubeadmPatches []string `yaml:"kubeadmPatches,omitempty"`
}

// Packages come from Debian.
type Packages struct {
	// The packages to install, without their recommendations.
	Packages []string `yaml:"packages,omitempty"`
	// Those of them whose versions a result lists.
	Parts []string `yaml:"parts,omitempty"`
}

// Additions are made to an image in this order.
type Additions struct {
	Packages `yaml:",inline"`
	// Files and programs to place.
	Files []File `yaml:"files,omitempty"`
	// Bash that runs as root at the end. It has a network only if packages and no files are added.
	Script string `yaml:"script,omitempty"`
}

// File is a file, a folder or a compiled program. Give from or program.
type File struct {
	// The absolute path that it gets.
	To string `yaml:"to"`
	// Its path in this folder, or in the module.
	From string `yaml:"from,omitempty"`
	// The name of a module, defined here or in a preset.
	Module string `yaml:"module,omitempty"`
	// The folder of a main package in the module.
	Program string `yaml:"program,omitempty"`
}

// Pod is an image that is unpacked on every node.
type Pod struct {
	// Its name, as a manifest gives it.
	Ref string `yaml:"ref"`
	// The one of roots that it builds on.
	Root string `yaml:"root"`
	// Files and programs to place.
	Files []File `yaml:"files,omitempty"`
	// The command that it runs.
	Entrypoint []string `yaml:"entrypoint,omitempty"`
	// The name by which --base and --candidate give an image in its place.
	Component string `yaml:"component,omitempty"`
}

// Module says how a pinned Go module is built. --base and --candidate give a tree in its place, by its name.
type Module struct {
	// Build tags.
	Tags []string `yaml:"tags,omitempty"`
	// Arguments for the linker's -X, as importpath.name=value.
	Stamp []string `yaml:"stamp,omitempty"`
	// Modules whose replace lines in a user's tree are left out.
	IgnoreReplace []string `yaml:"ignoreReplace,omitempty"`
}

// SavedLog is what a script prints.
type SavedLog struct {
	// It is saved as extra-NAME.log.
	Name   string `yaml:"name"`
	Script `yaml:",inline"`
}
