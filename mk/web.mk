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
WEB_ENGINE := $(addprefix $(WEB)/,engine.js engine.wasm engine.data)
WEB_FILES := $(WEB)/emend.html $(WEB_ENGINE)

WASM_COMPILE = @mkdir -p $(@D) && $(SAY) "compile $< to wasm" && $(WASM_CC) $(DIALECT) -Iinclude -Isrc -I$(OUT)/gen \
	-isystem $(WEB)/lib/include $(WARNINGS) $(WASM_FLAGS) -MMD -MP -c -o $@ $<
# The stack is as large as the command's. The glue is for browsers, and runs under Node as it is.
WASM_LINK = @$(SAY) "link $@" && $(EMCC_LINK) $(WASM_FLAGS) -o $@ $(filter %.o %.a,$^) --js-library web/engine/imports.js \
	-sMODULARIZE -sEXPORT_ES6 -sUSE_ES6_IMPORT_META=0 -sENVIRONMENT=web,worker -sDYNAMIC_EXECUTION=0 -sWASM_BIGINT \
	-sFILESYSTEM=0 -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=32MB -sTOTAL_STACK=8MB -sSTACK_OVERFLOW_CHECK=2 \
	-sEXPORTED_FUNCTIONS=@$(WEB)/exports.txt -Wl,--wrap=emscripten_resize_heap

.PHONY: web web-built web-engine web-page

web: need-web
	$(MAKE) -j$(JOBS) web-built
	@printf '\nThe browser version, one file that needs no server:\n  %s\n' "$(abspath $(WEB))/emend.html"

web-built: $(WEB_FILES)
web-engine: $(WEB_ENGINE)

web-page:
	node web/build.js page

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

$(WEB)/obj/grammar.o: $(OUT)/gen/grammar.c
	$(WASM_COMPILE)

# Every function that these headers declare.
$(WEB)/exports.txt: include/emend.h web/engine/binding.h
	@mkdir -p $(@D)
	@{ sed -nE '/^typedef/d; s/^[a-z].*\b(emend_[a-z_]+)\(.*/_\1/p' $^ && printf '%s\n' _malloc _free; } >$@

$(WEB)/glue.mjs: $(WEB_OBJECTS) $(WEB_LIBRARIES) $(WEB)/exports.txt web/engine/imports.js mk/web.mk
	$(WASM_LINK) --no-entry
	@sed -i '1i // @ts-nocheck' $@

$(WEB)/engine.wasm: $(WEB)/glue.mjs
	@cp $(WEB)/glue.wasm $@

$(WEB)/engine.js $(WEB)/engine.data &: $(WEB)/glue.mjs $(NODE_MODULES) $(DATA) $(wildcard web/*.js web/engine/*.js web/engine/*/*)
	node web/build.js engine

$(WEB)/emend.html: $(WEB_ENGINE) $(shell find web -name node_modules -prune -o -type f -print)
	node web/build.js page

-include $(WEB_OBJECTS:.o=.d)
