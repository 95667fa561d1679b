#!/bin/bash
# Gives the node an /etc/hosts of its own.
ssh node1 sudo cp --remove-destination /usr/share/gce/hosts /etc/hosts
