name: go
description: Sets up a Go that builds kuberepro and every pin. setup-go forbids Go to fetch a newer one by itself.
runs:
  using: composite
  steps:
    - id: newest
      shell: bash
      run: echo "version=$(sed -n 's/^go //p' go.mod fixtures/pins/*.mod | sort --version-sort | tail -n 1)" >>"$GITHUB_OUTPUT"
    - uses: actions/setup-go@v7
      with:
        go-version: ${{ steps.newest.outputs.version }}
