#!/bin/bash
# Leaves the plugins' folder to root, and the rest to kube.
vars set cni_bin_owner root
