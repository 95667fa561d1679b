# `make help` lists the targets.
SHELL := bash
.DEFAULT_GOAL := help
.PHONY: help build dist test test-race test-beds test-installed lint e2e e2e-scenario e2e-fixes e2e-diagnose e2e-suite test-vm bench catalog times

# Go's own installer puts it here, and not on the PATH.
export PATH := $(PATH):/usr/local/go/bin

GOLANGCI_LINT := github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0
ACTIONLINT := github.com/rhysd/actionlint/cmd/actionlint@v1.7.12

# The user's text reaches the suite through the environment, so neither make nor the shell interprets it.
options := NAME LABEL FULL DIAGNOSIS KEEP ALLOW_SKIP JOBS REPEAT SHARD OUT EXPECT FIX FIX_TIMEOUT TEMPORARY ALLOW SET BASE CANDIDATE KUBERNETES NODE_IMAGE ARTIFACTS CATALOG
$(foreach option,$(options),$(eval override KUBEREPRO_MAKE_$(option) := $$(if $$(filter command,$$(origin $(option))),$$(value $(option)))))
# On a line of its own, since macOS's make 3.81 takes "override export" for the start of a name.
export $(addprefix KUBEREPRO_MAKE_,$(options))
unexport $(options)

help: ## List the targets
	@sed -En 's/^([a-z0-9-]+):.*## (.*)/\1\t\2/p' Makefile | expand -t 18
	@echo; echo 'Options of e2e and e2e-scenario, as in FULL=1 or FIX=my.sh: $(options)'

build: ## Build bin/kuberepro
	go build -o bin/kuberepro ./cmd/kuberepro

dist: ## Build release archives into dist/
	@scripts/dist

test: ## Run the fast tests, which need no Docker
	go test ./...
	go -C examples/suite vet ./...

test-race: ## Run the fast tests under the race detector
	go test -race ./...

test-beds: ## Test in Docker the beds' confinement, the image cache, verdicts over time, and what interrupted runs leave
	go test -tags docker -count 1 -timeout 0 -p 1 -parallel 3 ./internal/beds/... ./internal/images ./e2e/engine ./e2e/faults

test-installed: ## Prove a scenario with the installed and the released command, a new one without Go, and the example module
	@scripts/test-installed

test-vm: ## Prove a host and a cluster scenario under QEMU, on Debian 13 and testing (as root)
	@scripts/test-vm

bench: ## Time the beds' start against plain kind, diagnose, report and, with BASE=kubespray=DIR, cluster.yml
	go test -tags docker -run '^$$' -bench . -benchtime 5x -timeout 0 -p 1 ./internal/beds/...
	go test -run '^$$' -bench . -benchtime 1x -p 1 ./internal/diagnose ./internal/report
	go test -v -tags docker -run '^$$' -bench . -benchtime 1x -timeout 0 ./e2e/deploy

catalog: ## Write docs/catalog.md and docs/catalog/ from the scenarios, and scenarios/schema.json from the format
	go test ./scenarios -run IsCurrent -update

times: ## Record the times of the last run, by which shards are balanced
	@scripts/record-times

lint: ## Check the Go code, the workflows, and every script and scenario
	go run $(GOLANGCI_LINT) run
	cd examples/suite && go run $(GOLANGCI_LINT) run
	go vet -tags e2e,docker ./...
	go run $(ACTIONLINT)
	@scripts/lint-shell
	go run ./cmd/kuberepro lint scenarios --shellcheck

e2e: e2e-suite ## Prove every scenario
	@exec scripts/run-suite

e2e-scenario: e2e-suite ## Prove one scenario: NAME=read-only-usr
	@exec scripts/run-suite --need-name

e2e-fixes: ## Test the health checks: a fix that does nothing fails, and the examples cure (takes NAME and SHARD)
	go test -v -tags e2e -count 1 -timeout 0 ./e2e/fixes

e2e-diagnose: ## Test diagnose on the failures and controls of the last run, which needs DIAGNOSIS=1
	go test -v -tags e2e -count 1 ./e2e/diagnosis

e2e-suite:
	@command -v go >/dev/null || { echo 'kuberepro: install Go 1.26 or later from https://go.dev/dl/' >&2; exit 3; }
	go test -c -tags e2e -o bin/e2e.test ./e2e
