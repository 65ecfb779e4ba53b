# The project's own tasks. A work directory's rules are in make/pipeline.mk.
MAKEFLAGS += -r --no-print-directory
.SUFFIXES:
.PHONY: all setup test lint format check bench

BIN := node_modules/.bin
INSTALLED := node_modules/.package-lock.json
SOURCES := build.ts tools/site.ts package.json $(shell find scripts templates maps data make)
SHARED ?= ../shared

all: setup
	@$(MAKE) -C work

setup: dist/build-id
	@:

$(INSTALLED): package-lock.json
	npm ci --ignore-scripts
	@touch $@

dist/build-id: $(INSTALLED) $(SOURCES)
	node build.ts

test: setup
	node --test --test-reporter=spec 'test/**/*.test.ts'

lint: $(INSTALLED)
	$(BIN)/biome ci --error-on-warnings
	$(BIN)/tsc
	$(BIN)/tsc -p tools

format: $(INSTALLED)
	$(BIN)/biome check --write

check: lint test

# For example: make bench BENCH=speed SHARED=../shared CASES=book
bench: setup
	node bench/$(or $(BENCH),speed).ts "$(SHARED)" $(CASES)

# Anything else, such as text, doctor or clean, is for the demo's work directory.
text pdf xml records rdf review runs help doctor clean: setup
	@$(MAKE) -C work $@
