name: checks
on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

concurrency:
  group: checks-${{ github.ref }}
  cancel-in-progress: true

jobs:
  checks:
    runs-on: ubuntu-latest
    env:
      # Read without a login. Whatever is not there is built.
      KUBEREPRO_REGISTRY: ${{ vars.KUBEREPRO_REGISTRY }}
      # A push may hold several commits.
      CI_BASE: ${{ github.event_name == 'push' && !github.event.forced && !github.event.created && github.event.before || '' }}
    steps:
      - uses: actions/checkout@v7
        with: {persist-credentials: false, fetch-depth: 0} # for the changed scenarios
      - uses: ./.github/actions/make-room
      - uses: ./.github/actions/go
      - run: .ci/run
        timeout-minutes: 90
      - if: failure()
        uses: actions/upload-artifact@v7
        with: {name: evidence, path: _artifacts}
