# `make` builds out/bin/emend. See README.md for the other targets.

VERSION := 1.0.0
OUT ?= out
CFLAGS ?= -O2 -g

LIBRARIES := libxml-2.0 libxslt libexslt libcmark libutf8proc jansson yaml-0.1 libzip lua5.4 libmd gmp
WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wwrite-strings -Wvla \
	-Wformat=2 -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers -Wno-overlength-strings
INCLUDES := -Isrc $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(LIBRARIES) 2>/dev/null))
LANGUAGE := -std=c17 -D_GNU_SOURCE -DEMEND_VERSION='"$(VERSION)"' $(INCLUDES)
LIBS := $(shell pkg-config --libs $(LIBRARIES) 2>/dev/null) -lm

SOURCES := $(sort $(wildcard src/*/*.c src/*/*/*.c))
OBJECTS := $(SOURCES:%.c=$(OUT)/obj/%.o)
LIBRARY_OBJECTS := $(filter-out %/main.o,$(OBJECTS))
UNIT_SOURCES := $(sort $(wildcard tests/unit/*.c))
UNIT_OBJECTS := $(UNIT_SOURCES:%.c=$(OUT)/obj/%.o)
UNIT_SUITES := $(patsubst tests/unit/test_%.c,%,$(filter tests/unit/test_%.c,$(UNIT_SOURCES)))

.PHONY: all clean FORCE
.DELETE_ON_ERROR:

all: $(OUT)/bin/emend

$(OUT)/bin/emend: $(OBJECTS)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS)

$(OUT)/obj/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

$(OUT)/bin/unit-tests: $(UNIT_OBJECTS) $(LIBRARY_OBJECTS)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS) $(shell pkg-config --libs check)

# Each tests/unit/test_NAME.c defines suite_NAME, so that a new file needs no other change.
$(UNIT_OBJECTS): LANGUAGE += -I$(OUT)/gen
$(UNIT_OBJECTS): | $(OUT)/gen/suites.inc
$(OUT)/gen/suites.inc: FORCE
	@mkdir -p $(@D)
	@printf 'SUITE(%s)\n' $(UNIT_SUITES) | cmp -s - $@ || printf 'SUITE(%s)\n' $(UNIT_SUITES) >$@

clean:
	rm -rf $(OUT)

-include $(OBJECTS:.o=.d) $(UNIT_OBJECTS:.o=.d)
