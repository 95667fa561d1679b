name: make-room
description: Frees disk on a runner of GitHub's, which promises hardly more than the image builds take.
runs:
  using: composite
  steps:
    - if: ${{ runner.environment == 'github-hosted' }}
      shell: bash
      run: sudo rm -rf /usr/local/lib/android /usr/share/dotnet
