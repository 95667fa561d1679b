#!/bin/sh
# Changes nothing, so every scenario must give fix-failed.
true
