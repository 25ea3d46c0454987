# The browser version: the library as WebAssembly, and the page that holds it. docs/installing.md describes the targets.

# Nothing here depends on CC or CFLAGS, so all variants of OUT share it. web/engine/engine.js knows this path.
WEB := out/web
WASM_CC ?= emcc
WASM_FLAGS ?= -O2
NODE_MODULES := web/node_modules/.package-lock.json
# Debian's emscripten finds its own modules here, if Node is not Debian's.
EMCC_LINK := NODE_PATH=/usr/share/nodejs emcc

# Debian's source packages. Gumbo's source comes from npm, with the rest of web/package.json.
WEB_SOURCES := cmark gmp jansson libcsv libjpeg-turbo libmd libxml2 libxslt libyaml libzip lua5.4 pcre2 utf8proc zlib
WEB_LIBRARIES := $(patsubst %,$(WEB)/lib/%.a,$(WEB_SOURCES) gumbo-parser)
WEB_OWN_C := $(sort $(wildcard web/engine/*.c))
WEB_C := $(filter-out src/cli/% src/host/%,$(SOURCES)) src/host/encoding.c src/host/jpeg.c $(WEB_OWN_C)
WEB_OBJECTS := $(WEB_C:%.c=$(WEB)/obj/%.o) $(WEB)/obj/grammar.o
WEB_ENGINE := $(addprefix $(WEB)/,engine.js engine.wasm engine.data engine-licences.txt package.json)
WEB_TREE := $(shell find web -name node_modules -prune -o -type f -print)
WEB_FILES := $(WEB)/emend.html $(WEB_ENGINE)

WASM_COMPILE = @mkdir -p $(@D) && $(SAY) "compile $< to wasm" && $(WASM_CC) $(DIALECT) -Iinclude -Isrc -I$(OUT)/gen \
	-isystem $(WEB)/lib/include $(WARNINGS) $(WASM_FLAGS) -MMD -MP -c -o $@ $<
# Every function that these headers declare.
WASM_EXPORTS = $$(sed -nE '/^typedef|native_host/d; s/^[a-z].*\b(emend_[a-z_]+)\(.*/_\1,/p' include/emend.h web/engine/binding.h | tr -d '\n')_malloc,_free$(MAIN)
# The stack is as large as the command's. Functions with one caller stay apart, so that recursion has smaller frames on
# the browser's own stack, which is small.
WASM_LINK = @mkdir -p $(@D) && $(SAY) "link $@" && $(EMCC_LINK) $(WASM_FLAGS) -o $@ $(filter %.o %.a,$^) \
	--js-library web/engine/imports.js -sEXPORTED_FUNCTIONS=$(WASM_EXPORTS) -Wl,--wrap=emscripten_resize_heap \
	-sMODULARIZE -sDYNAMIC_EXECUTION=0 -sWASM_BIGINT -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=32MB -sTOTAL_STACK=8MB \
	-sSTACK_OVERFLOW_CHECK=2 -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=1
WASM_LINKED := $(WEB_OBJECTS) $(WEB_LIBRARIES) web/engine/imports.js mk/web.mk

.PHONY: web web-built web-engine web-page web-tested

web: need-web
	$(MAKE) -j$(JOBS) web-built
	@printf '\nThe browser version, one file that needs no server:\n  %s\n' "$(abspath $(WEB))/emend.html"

web-built: $(WEB_FILES)
web-engine: $(WEB_ENGINE)
web-tested: $(WEB_FILES) $(WEB)/test/command.js

web-page:
	node web/build.js page $(IN_PDFIUM)

$(NODE_MODULES): web/package.json web/package-lock.json
	@echo "Installing the npm packages of web/package.json in web/node_modules" >&2
	cd web && npm ci --no-audit --no-fund
	@touch $@

$(WEB)/sources/fetched: | have-libraries
	@tools/fetch-sources $(@D) $(WEB_SOURCES)
	@touch $@

$(WEB)/lib/%.a: tools/wasm-library | $(WEB)/sources/fetched
	@$(SAY) "compile $* to wasm"
	@$< $* $(WEB)/sources/$* $(@D) $(WASM_FLAGS)

$(WEB)/lib/gumbo-parser.a: tools/wasm-library | $(NODE_MODULES)
	@$(SAY) "compile gumbo-parser to wasm"
	@$< gumbo-parser web/node_modules/gumbo-parser/deps/gumbo-parser $(@D) $(WASM_FLAGS)

$(WEB)/lib/libxslt.a: $(WEB)/lib/libxml2.a
$(WEB)/lib/libzip.a: $(WEB)/lib/zlib.a

$(WEB)/obj/%.o: %.c Makefile | $(WEB_LIBRARIES) $(OUT)/gen/messages.h
	$(WASM_COMPILE)

$(WEB)/obj/grammar.o: $(OUT)/gen/grammar.c | $(WEB_LIBRARIES)
	$(WASM_COMPILE)

# The glue is for browsers, and runs under Node as it is.
$(WEB)/glue.mjs: $(WASM_LINKED)
	$(WASM_LINK) --no-entry -sEXPORT_ES6 -sUSE_ES6_IMPORT_META=0 -sENVIRONMENT=web,worker -sFILESYSTEM=0
	@sed -i '1i // @ts-nocheck' $@

$(WEB)/engine.wasm: $(WEB)/glue.mjs
	@cp $(WEB)/glue.wasm $@

$(filter-out %.wasm,$(WEB_ENGINE)) &: $(WEB)/glue.mjs $(NODE_MODULES) $(DATA) $(filter web/build.js web/engine/%,$(WEB_TREE))
	node web/build.js engine

$(WEB)/emend.html: $(WEB_ENGINE) $(WEB_TREE)
	node web/build.js page $(IN_PDFIUM)

# For the tests: the command, on the engine's own objects and host, under Node.
WEB_COMMAND_C := $(filter src/cli/%,$(SOURCES)) src/host/files.c src/host/output.c $(wildcard tests/web/*.c)
WEB_COMMAND_OBJECTS := $(WEB_COMMAND_C:%.c=$(WEB)/obj/%.o)

$(WEB)/test/command.js: private MAIN := ,_main
$(WEB)/test/command.js: $(WEB_COMMAND_OBJECTS) $(WASM_LINKED) tests/web/imports.js
	$(WASM_LINK) --js-library tests/web/imports.js -sENVIRONMENT=node -sNODERAWFS -sINVOKE_RUN=0 -sEXIT_RUNTIME \
		-sNODEJS_CATCH_EXIT=0 -sNODEJS_CATCH_REJECTION=0 -sEXPORTED_RUNTIME_METHODS=callMain,ENV \
		-Wl,--wrap=emend_native_host,--wrap=open,--wrap=fstat,--wrap=isatty
	@echo '{"type": "commonjs"}' >$(@D)/package.json

-include $(WEB_OBJECTS:.o=.d) $(WEB_COMMAND_OBJECTS:.o=.d)
