# `make` builds out/bin/emend and out/lib/libemend.so.1. The other targets are in README.md and docs/testing.md.

VERSION := 1.0.0
OUT ?= out
CFLAGS ?= -O2 -g

LIBRARIES := libxml-2.0 libxslt libexslt libcmark libutf8proc jansson yaml-0.1 libzip lua5.4 libmd gmp \
	libpcre2-8 gumbo icu-uc icu-i18n libmagic libturbojpeg
WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wwrite-strings -Wvla \
	-Wformat=2 -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers -Wno-overlength-strings $(WERROR)
INCLUDES := -Iinclude -Isrc -I$(OUT)/gen $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(LIBRARIES) 2>/dev/null))
DIALECT := -std=c17 -D_GNU_SOURCE -DEMEND_VERSION='"$(VERSION)"'
LANGUAGE := $(DIALECT) $(INCLUDES)
LIBS := $(shell pkg-config --libs $(LIBRARIES) 2>/dev/null) -lcsv -lm
SAY := $(if $(findstring s,$(firstword x$(MAKEFLAGS))),:,echo)
LINK = @mkdir -p $(@D) && $(SAY) "link $@" && $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS)

SOURCES := $(sort $(wildcard src/*/*.c src/*/*/*.c))
OBJECTS := $(SOURCES:%.c=$(OUT)/obj/%.o) $(OUT)/obj/$(OUT)/gen/grammar.o
LIBRARY_OBJECTS := $(filter-out $(OUT)/obj/src/cli/%,$(OBJECTS))
SONAME := libemend.so.1
SAMPLES := ancients gbacw gbacw-los
DATA := $(sort $(shell find templates sources amendments -type f))

MAKEFLAGS += --no-print-directory
.PHONY: all demo clean FORCE
.DELETE_ON_ERROR:
.PRECIOUS: $(OUT)/obj/%.o $(OUT)/bin/fuzz-%

all: $(OUT)/bin/emend $(OUT)/lib/$(SONAME)

# The command holds the library's objects itself, so that it runs wherever it is put.
$(OUT)/bin/emend: $(OBJECTS)
	$(LINK)

$(OUT)/lib/$(SONAME): $(LIBRARY_OBJECTS)
	$(LINK) -shared -Wl,-soname,$(SONAME)

$(OUT)/obj/%.o: %.c Makefile | have-libraries $(OUT)/gen/messages.h
	@mkdir -p $(@D)
	@$(SAY) "compile $<"
	@$(CC) $(LANGUAGE) $(WARNINGS) -fPIC -fvisibility=hidden $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

$(OUT)/gen/messages.h: tools/messages.awk src/core/messages.txt
	@mkdir -p $(@D)
	@awk -f $^ >$@

# The errata grammar is data, which a small program turns into tables.
GRAMMAR_TOOL := tools/grammar $(addprefix src/core/,arena buf map str vec words)
$(OUT)/bin/grammar: $(GRAMMAR_TOOL:%=$(OUT)/obj/%.o)
	$(LINK)

$(OUT)/gen/grammar.c: $(OUT)/bin/grammar $(sort $(wildcard grammar/*.grammar))
	@mkdir -p $(@D)
	@$^ >$@

demo: need-run
	$(MAKE) -j$(JOBS) all
	@mkdir -p $(OUT)/demo
	@for book in $(SAMPLES); do \
		$(OUT)/bin/emend build sources/$$book/book.yaml -o $(OUT)/demo/$$book || exit; done
	$(OUT)/bin/emend apply sources/ancients/book.yaml -o $(OUT)/demo/amended.html
	@printf '\nA site for each sample book:\n'
	@printf '  $(OUT)/demo/%s/index.html\n' $(SAMPLES)
	@printf 'The amended sample, to open in a browser:\n  %s\n' "$(abspath $(OUT))/demo/amended.html"
	@printf 'For emend itself in a browser, as one file: make web\n'

clean:
	rm -rf $(OUT)

include mk/packages.mk mk/web.mk mk/test.mk mk/install.mk
