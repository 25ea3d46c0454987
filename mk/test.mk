# Tests, static checks, fuzzing and benchmarks. docs/testing.md describes them.

JOBS ?= $(shell nproc)
# The distribution's own, for which python3-uno is installed.
PYTHON ?= $(firstword $(wildcard /usr/bin/python3) python3)
SANITIZE := -O1 -g -fno-omit-frame-pointer -fsanitize=address,undefined -fno-sanitize-recover=all

UNIT_SOURCES := $(sort $(wildcard tests/unit/*.c))
UNIT_OBJECTS := $(UNIT_SOURCES:%.c=$(OUT)/obj/%.o)
UNIT_SUITES := $(patsubst tests/unit/test_%.c,%,$(filter tests/unit/test_%.c,$(UNIT_SOURCES)))
FUZZ_TARGETS ?= $(patsubst tests/fuzz/%.c,%,$(sort $(wildcard tests/fuzz/*.c)))
FUZZ_SECONDS ?= 600
ALL_C := $(sort $(SOURCES) $(UNIT_SOURCES) $(wildcard tests/fuzz/*.c tests/fuzz/driver/*.c tests/web/*.c tools/*.c \
	examples/*.c) $(WEB_OWN_C))
ALL_H := $(sort $(wildcard include/*.h src/*/*.h src/*/*/*.h tests/*/*.h tools/*.h web/engine/*.h))

.PHONY: test test-built test-sanitized lint lint-checks lint-scripts fuzz fuzz-built bench

# Each of these starts make again, so that pkg-config is asked after the packages are there.
test: need-test
	$(MAKE) -j$(JOBS) test-built
	$(MAKE) test-sanitized

test-sanitized:
	EMEND_SANITIZED=1 $(MAKE) -j$(JOBS) OUT=$(OUT)/sanitized CFLAGS='$(SANITIZE)' test-built

test-built: $(OUT)/bin/emend $(OUT)/bin/unit-tests $(FUZZ_TARGETS:%=$(OUT)/bin/fuzz-%) $(if $(EMEND_SANITIZED),,web-tested)
	$(OUT)/bin/unit-tests
	@for target in $(FUZZ_TARGETS); do $(OUT)/bin/fuzz-$$target tests/fuzz/$$target/* || exit; done
	EMEND=$(OUT)/bin/emend JOBS=$(JOBS) $(PYTHON) tests/run.py

$(OUT)/bin/unit-tests: $(UNIT_OBJECTS) $(LIBRARY_OBJECTS)
	$(LINK) $(shell pkg-config --libs check)

# Each tests/unit/test_NAME.c defines suite_NAME, so that a new file needs no other change.
$(UNIT_OBJECTS): | $(OUT)/gen/suites.inc
$(OUT)/gen/suites.inc: FORCE
	@mkdir -p $(@D)
	@printf 'SUITE(%s)\n' $(UNIT_SUITES) | cmp -s - $@ || printf 'SUITE(%s)\n' $(UNIT_SUITES) >$@

$(OUT)/bin/fuzz-%: $(OUT)/obj/tests/fuzz/%.o $(OUT)/obj/tests/fuzz/driver/driver.o $(LIBRARY_OBJECTS)
	$(LINK) $(FUZZER)

fuzz: need-fuzz
	$(MAKE) -j$(JOBS) OUT=$(OUT)/fuzz CC=clang CFLAGS='$(SANITIZE) -fsanitize=fuzzer-no-link -DWITH_LIBFUZZER' \
		FUZZER=-fsanitize=fuzzer fuzz-built

fuzz-built: $(FUZZ_TARGETS:%=run-fuzz-%)

run-fuzz-%: $(OUT)/bin/fuzz-%
	@mkdir -p $(OUT)/corpus/$*
	$< -max_total_time=$(FUZZ_SECONDS) -timeout=10 -max_len=8192 -artifact_prefix=$(OUT)/$*- \
		$(OUT)/corpus/$* tests/fuzz/$* >$(OUT)/$*.log 2>&1 || { tail -40 $(OUT)/$*.log; exit 1; }
	@tail -1 $(OUT)/$*.log

lint: need-lint
	$(MAKE) -j$(JOBS) lint-checks

lint-scripts: $(NODE_MODULES)
	web/node_modules/.bin/eslint -c web/eslint.config.js .
	web/node_modules/.bin/tsc -p web
	web/node_modules/.bin/tsc -p web/tsconfig.templates.json

lint-checks: lint-scripts $(ALL_C:%=$(OUT)/tidy/%.ok) $(OBJECTS)
	clang-format --dry-run -Werror $(ALL_C) $(ALL_H)
	$(PYTHON) tools/check-layers $(OUT)/obj/src
	@mkdir -p $(OUT)/cppcheck
	cppcheck -q -j$(JOBS) --std=c11 --enable=warning,performance,portability --inline-suppr --error-exitcode=1 \
		--cppcheck-build-dir=$(OUT)/cppcheck -Iinclude -Isrc -I$(OUT)/gen \
		-D'_Noreturn=__attribute__((noreturn))' -DEMEND_VERSION='"0"' src tools examples web/engine

# The analyser's own budget of 225,000 states for a function makes the lint take most of an hour.
TIDY_STATES ?= 15000
$(OUT)/tidy/%.ok: % $(ALL_H) .clang-tidy $(OUT)/gen/messages.h | $(OUT)/gen/suites.inc
	@mkdir -p $(@D)
	@clang-tidy --quiet $< -- $(LANGUAGE) -Xclang -analyzer-config -Xclang max-nodes=$(TIDY_STATES) \
		>$@.log 2>&1 || { cat $@.log; exit 1; }
	@mv $@.log $@

# BOOK=rules.txt and NEWER=rules-2.txt measure on your own text.
bench: need-bench
	$(MAKE) -j$(JOBS) all web-built
	$(PYTHON) tools/bench.py $(OUT)/bin/emend $(BOOK) $(NEWER)

-include $(ALL_C:%.c=$(OUT)/obj/%.d)
