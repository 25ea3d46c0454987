#include "read/sniff.h"

#include "core/file.h"
#include "read/decode.h"

enum { SAMPLE_BYTES = 8192, PDF_HEADER_WITHIN = 1024 };

#define PICTURE "a picture, which holds no text; put it through OCR first, such as `ocrmypdf` or `tesseract`"
#define ARCHIVE "a compressed archive; unpack it, and name the rulebook or sheet inside"
#define SAVE_AS "; save it as .docx, PDF or plain text"
#define MAGIC(offset, bytes, what)                                                                                     \
    { offset, {bytes, sizeof(bytes) - 1}, what }

static const struct {
    size_t offset;
    Str bytes;
    const char *what;
} refused[] = {
    MAGIC(0, "\x89PNG", PICTURE),
    MAGIC(0, "\xFF\xD8\xFF", PICTURE),
    MAGIC(0, "GIF87a", PICTURE),
    MAGIC(0, "GIF89a", PICTURE),
    MAGIC(0, "II*\0", PICTURE),
    MAGIC(0, "MM\0*", PICTURE),
    MAGIC(8, "WEBPVP8", PICTURE),
    MAGIC(4, "ftypheic", PICTURE),
    MAGIC(4, "ftypmif1", PICTURE),
    MAGIC(4, "ftypavif", PICTURE),
    MAGIC(6, "\0\0\0\0\x36\0\0\0", PICTURE),
    MAGIC(0, "\xD0\xCF\x11\xE0", "an old Word .doc, or an Office file with a password; save it as .docx without one"),
    MAGIC(0, "{\\rtf", "an RTF file" SAVE_AS),
    MAGIC(0, "\xFFWPC", "a WordPerfect file" SAVE_AS),
    MAGIC(0, "%!PS", "PostScript; make a PDF of it with `ps2pdf`"),
    MAGIC(0, "AT&TFORM", "a DjVu file; take its text with `djvutxt`"),
    MAGIC(60, "BOOKMOBI", "a Kindle book" SAVE_AS),
    MAGIC(0, "bplist0", "a Safari web archive; save the page as HTML (Page Source)"),
    MAGIC(0, "From: <Saved by", "a web archive (MHTML); save the page as HTML"),
    MAGIC(0, "version https://git-lfs", "a Git LFS pointer, not the file itself; fetch that with `git lfs pull`"),
    MAGIC(0, "\x1F\x8B", ARCHIVE),
    MAGIC(4, "1AY&SY", ARCHIVE),
    MAGIC(0, "\xFD\x37zXZ", ARCHIVE),
    MAGIC(0, "\x28\xB5\x2F\xFD", ARCHIVE),
    MAGIC(0, "7z\xBC\xAF", ARCHIVE),
    MAGIC(0, "Rar!\x1A", ARCHIVE),
    MAGIC(257, "ustar\0", ARCHIVE),
    MAGIC(257, "ustar  \0", ARCHIVE),
};

static bool refuse(Ctx *ctx, Str path, const char *what) {
    report(ctx, ERROR, (Where){path, 0}, "this is %s", what);
    return false;
}

static bool is_pdf(Str bytes) {
    const size_t at = str_find(str_slice(bytes, 0, PDF_HEADER_WITHIN), S("%PDF-"));
    return at == 0 || (at != NOT_FOUND && str_find(bytes, S("endobj")) != NOT_FOUND);
}

static bool is_binary(Str bytes) {
    const char *wide = decode_wide_encoding(bytes);
    const size_t unit = !wide ? 1 : strstr(wide, "32") ? 4 : 2;
    const size_t low = wide && strstr(wide, "BE") ? unit - 1 : 0;
    const size_t length = MIN(bytes.len, (size_t)SAMPLE_BYTES) / unit;
    size_t controls = 0;
    for (size_t i = 0; i < length; i++) {
        const char *at = bytes.p + i * unit;
        const unsigned char c = (unsigned char)at[low];
        const bool high = unit > 1 && at[low ? low - 1 : 1] != '\0';
        controls += !high && c < ' ' && !is_space((char)c) && c != '\x1B' && c != '\a' && c != '\x1A';
    }
    return controls > 2 && controls * 20 > length;
}

bool sniff_bytes(Ctx *ctx, Str path, Str bytes, Format *format) {
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        if (str_starts(str_from(bytes, refused[i].offset), refused[i].bytes)) {
            return refuse(ctx, path, refused[i].what);
        }
    }
    if (str_starts(bytes, S("PK\3\4")) || str_starts(bytes, S("PK\5\6"))) {
        *format = FORMAT_DOCX;
    } else if (is_pdf(bytes)) {
        *format = FORMAT_PDF;
    } else if (is_binary(bytes)) {
        return refuse(ctx, path, "a binary file; emend reads PDF, Word (.docx), HTML, Markdown and plain text");
    } else {
        *format = FORMAT_TEXT;
    }
    return true;
}

// The name of the first element, past any declaration and comments; empty if the text starts otherwise.
static Str root_name(Str text) {
    for (;;) {
        text = str_trim(text);
        if (str_at(text, 0) != '<') {
            return (Str){0};
        }
        if (str_istarts(text, S("<!doctype "))) {
            text = str_from(text, strlen("<!doctype"));
            break;
        }
        if (!is_one_of(str_at(text, 1), "!?")) {
            break;
        }
        const Str close = str_starts(text, S("<!--")) ? S("-->") : S(">");
        const size_t end = str_find(text, close);
        text = end == NOT_FOUND ? S("") : str_from(text, end + close.len);
    }
    size_t end = 1;
    while (is_alnum(str_at(text, end)) || is_one_of(str_at(text, end), ":-")) {
        end++;
    }
    return str_slice(text, 1, end);
}

// Page markers, or headings and strong emphasis as only Markdown has them.
static bool looks_like_markdown(Str text, size_t enough) {
    size_t signs = 0;
    for (Str rest = text; rest.len && signs < enough;) {
        const Str line = str_cut(&rest, '\n');
        const char first = str_at(line, 0);
        if (first == '<' && (str_istarts(line, S("<!-- page ")) || str_istarts(line, S("<!--page ")))) {
            return true;
        }
        if (first == '#') {
            signs += str_starts(line, S("## ")) || str_starts(line, S("### ")) ||
                     (str_starts(line, S("# ")) && str_at(rest, 0) == '\n');
        } else if (first == '*' && str_at(line, 1) == '*' && is_alnum(str_at(line, 2))) {
            signs += str_find(str_from(line, 2), S("**")) != NOT_FOUND;
        }
    }
    return signs >= enough;
}

static bool has_html_tags(Str text) {
    const Str tags[] = {S("<p>"), S("<p "), S("<br"), S("<div"), S("<li>"), S("<td"), S("<h1"), S("<h2"), S("<pre")};
    for (size_t i = 0; i < COUNT_OF(tags); i++) {
        if (str_ifind(text, tags[i]) != NOT_FOUND) {
            return true;
        }
    }
    return false;
}

bool sniff_text(Ctx *ctx, Str path, Str text, Format *format) {
    const Str extension = path_extension(path);
    const Str root = root_name(text);
    const bool named_markdown = str_in(extension, "md markdown mdown mkd");
    const bool named_html = str_in(extension, "html htm xhtml");
    if (!str_trim(text).len) {
        return refuse(ctx, path, "an empty file");
    }
    if (str_in(root, "svg")) {
        return refuse(ctx, path, PICTURE);
    }
    if (str_in(root, "office:document w:wordDocument pkg:package")) {
        return refuse(ctx, path, "a word processor's XML" SAVE_AS);
    }
    const bool is_page = str_in(root, "html head body meta title");
    if (root.len && !is_page &&
        (str_in(root, "rulebook") || str_in(extension, "xml") || (!named_html && str_starts(text, S("<?xml"))))) {
        *format = FORMAT_XML;
    } else if (is_page ||
               (named_html ? root.len || has_html_tags(text)
                           : root.len && !named_markdown && has_html_tags(text) && !looks_like_markdown(text, 1))) {
        *format = FORMAT_HTML;
    } else if (named_markdown || looks_like_markdown(text, str_in(extension, "txt text") ? 2 : 1)) {
        *format = FORMAT_MARKDOWN;
    } else {
        *format = FORMAT_TEXT;
    }
    return true;
}
