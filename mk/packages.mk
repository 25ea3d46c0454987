# The Debian and Ubuntu packages that each kind of work needs. tools/packages names or installs the missing ones.

BUILD_PACKAGES := gcc libc6-dev pkg-config libxml2-dev libxslt1-dev libcmark-dev libutf8proc-dev libjansson-dev \
	libyaml-dev libzip-dev liblua5.4-dev libmd-dev libgmp-dev libcsv-dev libpcre2-dev libgumbo-dev libicu-dev libmagic-dev \
	libturbojpeg0-dev
RUN_PACKAGES := poppler-utils qpdf weasyprint fonts-dejavu-core fonts-urw-base35
TEST_PACKAGES := check python3 git dpkg-dev man-db libxml2-utils chromium chromium-driver firefox-esr ocrmypdf ghostscript \
	pandoc libreoffice-writer python3-uno
# PDFium's package has no notices for the libraries within it, so the page takes them from Debian's.
IN_PDFIUM := libabsl-dev libagg-dev libfast-float-dev libfreetype-dev liblcms2-dev libopenjp2-7-dev libpng-dev
WEB_PACKAGES := emscripten nodejs npm dpkg-dev $(IN_PDFIUM)
LINT_PACKAGES := clang clang-format clang-tidy cppcheck
FUZZ_PACKAGES := clang libclang-rt-dev
BENCH_PACKAGES := python3 git cmark pandoc time chromium

.PHONY: have-libraries need-run need-web need-test need-lint need-fuzz need-bench

have-libraries:
	@pkg-config --exists $(LIBRARIES) 2>/dev/null || { tools/packages name $(BUILD_PACKAGES); exit 1; }

need-run:
	@tools/packages install $(BUILD_PACKAGES) $(RUN_PACKAGES)

need-web:
	@tools/packages install $(BUILD_PACKAGES) $(WEB_PACKAGES)

need-test: need-run
	@tools/packages install $(WEB_PACKAGES) $(TEST_PACKAGES)

need-lint: need-run
	@tools/packages install check python3 nodejs npm $(LINT_PACKAGES)

need-fuzz: need-run
	@tools/packages install $(FUZZ_PACKAGES)

need-bench: need-run
	@tools/packages install $(WEB_PACKAGES) $(BENCH_PACKAGES)
