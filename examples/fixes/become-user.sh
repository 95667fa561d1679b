#!/bin/bash
# Takes --become-user off the command line.
vars unset ansible_flags
