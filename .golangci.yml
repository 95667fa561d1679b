version: "2"
run:
  build-tags: [e2e, docker]
linters:
  default: standard
  enable: [bodyclose, copyloopvar, errorlint, gocritic, misspell, nilerr, noctx, nolintlint, revive, unconvert, unparam, usetesting]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/kuberepro/kuberepro]
