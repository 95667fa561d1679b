name: nightly
on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:
    inputs:
      scenario:
        description: One scenario's name, or nothing for all

permissions: {}

# Each site is built on the last one's history.
concurrency: nightly

env:
  SCENARIO: ${{ inputs.scenario }}

# Time limits are on steps, since a job that passes its own is cancelled, uploads nothing and stops the site. A run is
# interrupted before its step's limit, because the runner would give it only seconds to write its results.
jobs:
  images:
    runs-on: ubuntu-latest
    permissions: {contents: read, packages: write}
    strategy:
      fail-fast: false
      matrix:
        kubernetes: [v1.32.5, v1.37.2]
    steps:
      - uses: actions/checkout@v7
        with: {persist-credentials: false}
      - uses: ./.github/actions/prepare
      - run: go run ./cmd/kuberepro images push --kubernetes "$KUBERNETES" -- ${SCENARIO:+"$SCENARIO"}
        timeout-minutes: 90
        env:
          KUBERNETES: ${{ matrix.kubernetes }}

  prove:
    needs: images
    if: ${{ !cancelled() }} # without the cache, each shard builds
    runs-on: ubuntu-latest
    permissions: {contents: read, packages: read}
    strategy:
      fail-fast: false
      matrix:
        kubernetes: [v1.32.5, v1.37.2]
        shard: ${{ fromJSON(inputs.scenario && '["1/1"]' || '["1/5", "2/5", "3/5", "4/5", "5/5"]') }}
    steps:
      - uses: actions/checkout@v7
        with: {persist-credentials: false}
      - uses: ./.github/actions/prepare
      # Every further fix, non-fix and bad fix has a bed of its own.
      - run: timeout --signal INT 230m make e2e FULL=1 NAME="$SCENARIO" LABEL="$LABEL" SHARD="$SHARD" KUBERNETES="$KUBERNETES"
        timeout-minutes: 240
        env:
          KUBEREPRO_RUN_ID: ${{ github.run_id }}-${{ matrix.kubernetes }}
          KUBERNETES: ${{ matrix.kubernetes }}
          # Hosts have no Kubernetes, so once is enough for them.
          LABEL: ${{ !inputs.scenario && matrix.kubernetes != 'v1.32.5' && '!hosts' || '' }}
          SHARD: ${{ matrix.shard }}
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: run-shard-${{ strategy.job-index }}
          path: _artifacts
          overwrite: true

  kubespray:
    needs: images
    if: ${{ !cancelled() && !inputs.scenario }}
    runs-on: ubuntu-latest
    permissions: {contents: read, packages: read}
    steps:
      - uses: actions/checkout@v7
        with: {persist-credentials: false}
      - uses: actions/checkout@v7
        with:
          repository: kubernetes-sigs/kubespray
          ref: v2.28.0 # the release that the reports are about
          path: _kubespray
          persist-credentials: false
      - uses: ./.github/actions/prepare
      - run: timeout --signal INT 140m make e2e BASE=kubespray=_kubespray LABEL='!install'
        timeout-minutes: 150
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with: {name: run-kubespray, path: _artifacts, overwrite: true}

  deploy:
    if: ${{ !inputs.scenario }}
    runs-on: ubuntu-latest
    permissions: {contents: read, packages: read}
    strategy:
      fail-fast: false
      matrix:
        tree: [release, master]
        shard: [1/2, 2/2]
    steps:
      - uses: actions/checkout@v7
        with: {persist-credentials: false}
      - uses: actions/checkout@v7
        with:
          repository: kubernetes-sigs/kubespray
          path: _kubespray-${{ matrix.tree }}
          fetch-depth: 0
          persist-credentials: false
      - if: ${{ matrix.tree == 'release' }}
        run: git checkout "$(git tag --list --sort version:refname 'v*' | grep -v -- - | tail -n 1)"
        working-directory: _kubespray-release
      - uses: ./.github/actions/prepare
      # The tree's history says which of the faults it should have mended.
      - run: >-
          timeout --signal INT 320m
          go run ./cmd/kuberepro run --label install --shard "$SHARD" --base "kubespray=_kubespray-$TREE" --out _artifacts/cluster
        timeout-minutes: 330 # a job has 360 at most
        env:
          KUBEREPRO_RUN_ID: ${{ github.run_id }}-${{ matrix.tree }}
          SHARD: ${{ matrix.shard }}
          TREE: ${{ matrix.tree }}
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: run-deploy-${{ strategy.job-index }}
          path: _artifacts/cluster
          overwrite: true

  # These two test kuberepro and its checks. Their verdicts are no scenario's own, and stay off the site.
  fixes:
    needs: images
    if: ${{ !cancelled() && !inputs.scenario }}
    runs-on: ubuntu-latest
    permissions: {contents: read, packages: read}
    strategy:
      fail-fast: false
      matrix:
        shard: [1/4, 2/4, 3/4, 4/4]
    steps:
      - uses: actions/checkout@v7
        with: {persist-credentials: false}
      - uses: ./.github/actions/prepare
      - run: make e2e-fixes SHARD="$SHARD"
        timeout-minutes: 180
        env:
          SHARD: ${{ matrix.shard }}
      - if: failure()
        uses: actions/upload-artifact@v7
        with:
          name: fixes-${{ strategy.job-index }}
          path: _artifacts/fixes
          overwrite: true

  stock-node:
    if: ${{ !inputs.scenario }}
    runs-on: ubuntu-latest
    permissions: {contents: read, packages: read}
    steps:
      - uses: actions/checkout@v7
        with: {persist-credentials: false}
      - uses: ./.github/actions/prepare
      - run: go test -v -tags docker,e2e -count 1 -timeout 0 -run OnAStockNode ./internal/beds/cluster
        timeout-minutes: 180
      - if: failure()
        uses: actions/upload-artifact@v7
        with: {name: stock-node, path: _artifacts/stock-node, overwrite: true}

  publish:
    needs: [prove, kubespray, deploy]
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions: {contents: write, pages: write, id-token: write} # the branch gh-pages keeps the site's history
    environment: {name: github-pages, url: "${{ steps.pages.outputs.page_url }}"}
    steps:
      - uses: actions/checkout@v7
      - uses: ./.github/actions/go
      - uses: actions/download-artifact@v8
        with: {pattern: run-*, path: _runs}
      # A shard in which nothing applies passes, so only this job can tell that none of them proved anything.
      # A lone artifact gets no folder of its own, and a shard that was killed may have written no results.
      - run: |
          mapfile -t runs < <(find _runs -maxdepth 2 -name results.json -printf '%h\n' | sort)
          scripts/publish-site --require-proof "${runs[@]}"
        shell: bash
      # A push with the job's token does not make Pages rebuild. A red night is published too.
      - id: site
        if: ${{ !cancelled() }}
        run: |
          git fetch origin gh-pages
          mkdir _site
          git archive FETCH_HEAD | tar --extract --directory _site
        shell: bash
      - if: ${{ !cancelled() && steps.site.outcome == 'success' }}
        uses: actions/upload-pages-artifact@v5
      - id: pages
        if: ${{ !cancelled() && steps.site.outcome == 'success' }}
        uses: actions/deploy-pages@v5
