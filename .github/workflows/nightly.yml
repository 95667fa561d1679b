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

jobs:
  images:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    permissions: {contents: read, packages: write}
    strategy:
      fail-fast: false
      matrix:
        kubernetes: [v1.32.5, v1.37.2]
    steps:
      - uses: actions/checkout@v5
        with: {persist-credentials: false}
      - uses: ./.github/actions/prepare
      - run: go run ./cmd/kuberepro images push --kubernetes "$KUBERNETES" -- ${SCENARIO:+"$SCENARIO"}
        env:
          KUBERNETES: ${{ matrix.kubernetes }}

  prove:
    needs: images
    if: ${{ !cancelled() }} # without the cache, each shard builds
    runs-on: ubuntu-latest
    timeout-minutes: 240 # every further fix, non-fix and bad fix has a bed of its own
    permissions: {contents: read, packages: read}
    strategy:
      fail-fast: false
      matrix:
        kubernetes: [v1.32.5, v1.37.2]
        shard: ${{ fromJSON(inputs.scenario && '["1/1"]' || '["1/5", "2/5", "3/5", "4/5", "5/5"]') }}
    steps:
      - uses: actions/checkout@v5
        with: {persist-credentials: false}
      - uses: ./.github/actions/prepare
      - run: make e2e FULL=1 NAME="$SCENARIO" LABEL="$LABEL" SHARD="$SHARD" KUBERNETES="$KUBERNETES"
        env:
          KUBEREPRO_RUN_ID: ${{ github.run_id }}-${{ matrix.kubernetes }}
          KUBERNETES: ${{ matrix.kubernetes }}
          # Hosts have no Kubernetes, so once is enough for them.
          LABEL: ${{ !inputs.scenario && matrix.kubernetes != 'v1.32.5' && '!hosts' || '' }}
          SHARD: ${{ matrix.shard }}
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: run-shard-${{ strategy.job-index }}
          path: _artifacts
          overwrite: true

  kubespray:
    needs: images
    if: ${{ !cancelled() && !inputs.scenario }}
    runs-on: ubuntu-latest
    timeout-minutes: 150
    permissions: {contents: read, packages: read}
    steps:
      - uses: actions/checkout@v5
        with: {persist-credentials: false}
      - uses: actions/checkout@v5
        with:
          repository: kubernetes-sigs/kubespray
          ref: v2.28.0 # the release that the reports are about
          path: _kubespray
          persist-credentials: false
      - uses: ./.github/actions/prepare
      - run: make e2e BASE=kubespray=_kubespray LABEL='!install'
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with: {name: run-kubespray, path: _artifacts, overwrite: true}

  deploy:
    if: ${{ !inputs.scenario }}
    runs-on: ubuntu-latest
    timeout-minutes: 350
    permissions: {contents: read, packages: read}
    strategy:
      fail-fast: false
      matrix:
        tree: [release, master]
        shard: [1/2, 2/2]
    steps:
      - uses: actions/checkout@v5
        with: {persist-credentials: false}
      - uses: actions/checkout@v5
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
      - run: go run ./cmd/kuberepro run --label install --shard "$SHARD" --base "kubespray=_kubespray-$TREE" --out _artifacts/cluster
        env:
          KUBEREPRO_RUN_ID: ${{ github.run_id }}-${{ matrix.tree }}
          SHARD: ${{ matrix.shard }}
          TREE: ${{ matrix.tree }}
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: run-deploy-${{ strategy.job-index }}
          path: _artifacts/cluster
          overwrite: true

  publish:
    needs: [prove, kubespray, deploy]
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions: {contents: write, pages: write, id-token: write} # the branch gh-pages keeps the site's history
    environment: {name: github-pages, url: "${{ steps.pages.outputs.page_url }}"}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with: {go-version-file: go.mod}
      - uses: actions/download-artifact@v5
        with: {pattern: run-*, path: _runs}
      # A shard in which nothing applies passes, so only this job can tell that none of them proved anything.
      - run: scripts/publish-site --require-proof _runs/*
      # A push with the job's token does not make Pages rebuild. A red night is published too.
      - id: site
        if: ${{ !cancelled() }}
        run: |
          git fetch origin gh-pages
          mkdir _site
          git archive FETCH_HEAD | tar --extract --directory _site
        shell: bash
      - if: ${{ !cancelled() && steps.site.outcome == 'success' }}
        uses: actions/upload-pages-artifact@v4
      - id: pages
        if: ${{ !cancelled() && steps.site.outcome == 'success' }}
        uses: actions/deploy-pages@v4
