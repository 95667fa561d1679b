#!/bin/bash
# Has Ansible become root, so that polkit asks nothing.
vars set ansible_flags --become-user=root
