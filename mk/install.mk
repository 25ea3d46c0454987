# Installing and packaging. The program and the library find share/emend from where they are, so the tree may be moved.

PREFIX ?= /usr/local
ROOT = $(DESTDIR)$(PREFIX)

# Each page of the manual that describes a file format is a man page too.
MAN5 := books fixes notation phrasings procedures xml
DOCS = README.md LICENSE src/core/messages.txt $(sort $(shell find docs examples -type f 2>/dev/null))
GENERATED := man/man1/emend.1 $(MAN5:%=man/man5/emend-%.5) bash-completion/completions/emend
# WITH_WEB=no leaves out the browser version, and so needs no emscripten, npm or network.
WITH_WEB ?= yes
WEB_INSTALLED := $(if $(filter no,$(WITH_WEB)),,$(notdir $(WEB_FILES)))
INSTALLED = bin/emend include/emend.h lib/$(SONAME) lib/libemend.so lib/pkgconfig/emend.pc \
	$(GENERATED:%=share/%) $(DATA:%=share/emend/%) $(DOCS:%=share/doc/emend/%) $(WEB_FILES:$(WEB)/%=share/emend/web/%)
# Outside /usr, a program must be told where the library is.
RUNPATH = $(if $(filter /usr,$(PREFIX)),,-Wl,-rpath,$${libdir})
DEB_ROOT := $(OUT)/deb/debian/emend

.PHONY: manual install uninstall dist deb

manual: $(GENERATED:%=$(OUT)/share/%)

$(OUT)/bin/manual: $(OUT)/obj/tools/manual.o $(filter-out %/cli/main.o,$(OBJECTS))
	$(LINK)

$(OUT)/share/man/man1/emend.1: $(OUT)/bin/manual
	@mkdir -p $(@D)
	$< command $(MAN5) >$@

$(OUT)/share/man/man5/emend-%.5: $(OUT)/bin/manual docs/%.md
	@mkdir -p $(@D)
	$< format docs/$*.md >$@

$(OUT)/share/bash-completion/completions/emend: $(OUT)/bin/manual tools/completion.bash
	@mkdir -p $(@D)
	{ $< completion && cat tools/completion.bash; } >$@

install: all manual
	$(if $(WEB_INSTALLED),$(MAKE) need-web && $(MAKE) $(if $(findstring jobserver,$(MAKEFLAGS)),,-j$(JOBS)) web-built)
	install -D -m 755 $(OUT)/bin/emend "$(ROOT)/bin/emend"
	install -D -m 644 include/emend.h "$(ROOT)/include/emend.h"
	install -D -m 644 $(OUT)/lib/$(SONAME) "$(ROOT)/lib/$(SONAME)"
	ln -sf $(SONAME) "$(ROOT)/lib/libemend.so"
	@sed -e 's|@PREFIX@|$(subst $() ,\\ ,$(PREFIX))|; s|@VERSION@|$(VERSION)|; s|@RUNPATH@|$(RUNPATH)|' tools/emend.pc.in >$(OUT)/emend.pc
	install -D -m 644 $(OUT)/emend.pc "$(ROOT)/lib/pkgconfig/emend.pc"
	@for f in $(GENERATED); do install -D -m 644 $(OUT)/share/$$f "$(ROOT)/share/$$f" || exit; done
	@for f in $(DATA); do install -D -m 644 $$f "$(ROOT)/share/emend/$$f" || exit; done
	@for f in $(WEB_INSTALLED); do install -D -m 644 $(WEB)/$$f "$(ROOT)/share/emend/web/$$f" || exit; done
	@for f in $(DOCS); do install -D -m 644 $$f "$(ROOT)/share/doc/emend/$$f" || exit; done

uninstall:
	@for f in $(INSTALLED); do rm -f "$(ROOT)/$$f" || exit; done
	@for d in share/emend share/doc/emend; do \
		[ ! -d "$(ROOT)/$$d" ] || find "$(ROOT)/$$d" -type d -empty -delete || exit; done

dist:
	@mkdir -p $(OUT)
	git archive --prefix=emend-$(VERSION)/ -o $(OUT)/emend-$(VERSION).tar.gz HEAD

# dpkg-shlibdeps works out the libraries' packages from the program itself.
deb:
	rm -rf $(OUT)/deb
	$(MAKE) install DESTDIR=$(DEB_ROOT) PREFIX=/usr
	strip --strip-unneeded $(DEB_ROOT)/usr/bin/emend $(DEB_ROOT)/usr/lib/$(SONAME)
	gzip -9n $(DEB_ROOT)/usr/share/man/man?/*
	mv $(DEB_ROOT)/usr/share/doc/emend/LICENSE $(DEB_ROOT)/usr/share/doc/emend/copyright
	mkdir -m 755 $(DEB_ROOT)/DEBIAN
	echo 'activate-noawait ldconfig' >$(DEB_ROOT)/DEBIAN/triggers
	echo 'libemend 1 emend (>= $(VERSION))' >$(DEB_ROOT)/DEBIAN/shlibs
	cp tools/debian-control $(OUT)/deb/debian/control
	printf 'emend (%s) stable; urgency=medium\n\n  * Release.\n\n -- %s  %s\n' '$(VERSION)' \
		"$$(sed -n 's/^Maintainer: //p' tools/debian-control)" "$$(date -R)" >$(OUT)/deb/debian/changelog
	cd $(OUT)/deb && dpkg-shlibdeps debian/emend/usr/bin/emend && dpkg-gencontrol -Pdebian/emend
	dpkg-deb --root-owner-group --build $(DEB_ROOT) $(OUT)
