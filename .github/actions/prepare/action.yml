name: prepare
description: Sets up Go, and logs in to the repository's registry, where jobs share their images.
runs:
  using: composite
  steps:
    - uses: ./.github/actions/make-room
    - uses: ./.github/actions/go
    - shell: bash
      env:
        TOKEN: ${{ github.token }}
      run: |
        docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<<"$TOKEN"
        echo "KUBEREPRO_REGISTRY=ghcr.io/${GITHUB_REPOSITORY,,}" >>"$GITHUB_ENV"
