#include "read/sniff.h"

#include "core/path.h"
#include "core/pattern.h"
#include "core/request.h"
#include "read/decode.h"

enum { HEAD_BYTES = 8192, PDF_HEADER_WITHIN = 1024 };

#define PICTURE "a picture, which holds no text; put it through OCR first, such as `ocrmypdf` or `tesseract`"
#define SAVE_AS "; save it as .docx, PDF or plain text"

static const struct {
    const char *subtypes, *what;
} refused_types[] = {
    {"png jpeg gif tiff webp heic heif avif bmp x-ms-bmp", PICTURE},
    {"x-ole-storage CDFV2 encrypted msword vnd.ms-office",
     "an old Word .doc, or an Office file with a password; save it as .docx without one"},
    {"rtf", "an RTF file" SAVE_AS},
    {"vnd.wordperfect", "a WordPerfect file" SAVE_AS},
    {"postscript", "PostScript; make a PDF of it with `ps2pdf`"},
    {"vnd.djvu", "a DjVu file; take its text with `djvutxt`"},
    {"x-mobipocket-ebook", "a Kindle book" SAVE_AS},
    {"gzip x-bzip2 x-xz zstd x-7z-compressed x-rar vnd.rar x-tar",
     "a compressed archive; unpack it, and name the rulebook or sheet inside"},
};

static bool identify(Ctx *ctx, Where where, Str bytes, Str *type) {
    Request request = {ctx, "identify", where};
    request_give(&request, "bytes", str_slice(bytes, 0, HEAD_BYTES));
    const bool served = request_send(&request);
    *type = request_answer(&request, "type");
    return served;
}

// libmagic goes by as little as "BZh" or "%!", with which a text may start too.
static bool may_be_plain_text(Str head) {
    for (size_t i = 0; i < head.len; i++) {
        if ((unsigned char)head.p[i] < '\a') {
            return false;
        }
    }
    return !str_starts(head, S("{\\rtf")) && !str_starts(head, S("%!PS"));
}

// What to say of a file that emend does not read; else NULL. The kinds that have no type are told by their start.
static const char *refusal(Str type, Str head) {
    PATTERN(MIME, "(?i)(?:From .*\\n)?(?:(?:[\\w-]+:|[ \\t]).*\\n)*?"
                  "Content-(?:Type:\\s*multipart/|Transfer-Encoding:\\s*(?:quoted-printable|base64))");
    for (size_t i = 0; i < COUNT_OF(refused_types); i++) {
        if (str_in(path_name(type), refused_types[i].subtypes) && !may_be_plain_text(head)) {
            return refused_types[i].what;
        }
    }
    if (str_starts(head, S("bplist0"))) {
        return "a Safari web archive; save the page as HTML (Page Source)";
    }
    if (str_starts(head, S("version https://git-lfs"))) {
        return "a Git LFS pointer, not the file itself; fetch that with `git lfs pull`";
    }
    const bool is_mime = str_starts(head, S("From: <Saved by")) || pattern_length(&MIME, head);
    return is_mime ? "a web archive (MHTML) or an encoded mail; open it, and save it as HTML or text" : NULL;
}

static bool refuse(Ctx *ctx, Str path, const char *what) {
    return fail(ctx, (Where){path, 0}, MSG_FILE_KIND_UNREAD, what);
}

// The name of the first element, past any declaration and comments; empty if the text starts otherwise.
static Str root_name(Str text) {
    PATTERN(ROOT,
            "(?is)(?:[\\s\\x{FEFF}]++|<!--.*?-->|<(?!!--|!doctype )[!?][^>]*+>)*+<(?:!doctype |(?![!?]))([a-z\\d:-]*)");
    Groups root = {0};
    pattern_at(&ROOT, text, 0, &root);
    return root.at[1];
}

// Page markers, or headings and strong emphasis as only Markdown has them.
static bool looks_like_markdown(Str text, size_t enough) {
    PATTERN(SIGN, "(?i)(<!-- ?page )|#{2,3} |# .*+\\n\\n|\\*\\*[a-z\\d].*\\*\\*");
    size_t signs = 0;
    for (Groups sign; text.len && signs < enough; str_cut(&text, '\n')) {
        if (is_one_of(text.p[0], "<#*") && pattern_at(&SIGN, text, 0, &sign)) {
            signs += sign.at[1].p ? enough : 1;
        }
    }
    return signs >= enough;
}

static Format text_format(Str extension, Str root, Str text) {
    PATTERN(HTML_TAG, "(?i)<(?:p[> ]|br|div|li>|td|h[12]|pre)");
    const bool named_markdown = str_in(extension, "md markdown mdown mkd");
    const bool named_html = str_in(extension, "html htm xhtml");
    const bool says_xml = str_in(extension, "xml") || (!named_html && str_starts(text, S("<?xml")));
    if (str_in(root, "html head body meta title")) {
        return FORMAT_HTML;
    }
    if (str_in(root, "rulebook") || (root.len && says_xml)) {
        return FORMAT_XML;
    }
    if (named_html && (root.len || pattern_find(&HTML_TAG, text, 0, NULL))) {
        return FORMAT_HTML;
    }
    if (root.len && !named_markdown && pattern_find(&HTML_TAG, text, 0, NULL) && !looks_like_markdown(text, 1)) {
        return FORMAT_HTML;
    }
    const size_t enough = str_in(extension, "txt text") ? 2 : 1;
    return named_markdown || looks_like_markdown(text, enough) ? FORMAT_MARKDOWN : FORMAT_TEXT;
}

bool sniff_file(Ctx *ctx, SourceFile *file, Str encoding, Str *text) {
    const Str bytes = file->bytes;
    Str type;
    if (!identify(ctx, (Where){file->path, 0}, bytes, &type)) {
        return false;
    }
    // Many Word files have no type by their head, and a PDF has none if a server's junk comes first.
    const bool is_zip = str_starts(bytes, S("PK\3\4")) || str_starts(bytes, S("PK\5\6"));
    const bool has_late_header = str_find(str_slice(bytes, 0, PDF_HEADER_WITHIN), S("%PDF-")) != NOT_FOUND &&
                                 str_find(bytes, S("endobj")) != NOT_FOUND;
    const char *what = refusal(type, str_slice(bytes, 0, HEAD_BYTES));
    if (what) {
        return refuse(ctx, file->path, what);
    }
    if (is_zip || has_late_header || str_eq(type, S("application/pdf"))) {
        file->format = is_zip ? FORMAT_DOCX : FORMAT_PDF;
        return true;
    }
    if (!decode_text(ctx, file->path, bytes, encoding, text)) {
        return false;
    }
    const Str root = root_name(*text);
    if (!str_trim(*text).len) {
        return refuse(ctx, file->path, "an empty file");
    }
    if (str_in(root, "svg")) {
        return refuse(ctx, file->path, PICTURE);
    }
    if (str_in(root, "office:document w:wordDocument pkg:package")) {
        return refuse(ctx, file->path, "a word processor's XML" SAVE_AS);
    }
    file->format = text_format(path_extension(file->path), root, *text);
    return true;
}

bool sniff_picture(Ctx *ctx, Where where, Str bytes, Picture *picture) {
    Str type = str_in(root_name(bytes), "svg") ? S("image/svg+xml") : S("");
    if (bytes.len && !type.len && !identify(ctx, where, bytes, &type)) {
        return false;
    }
    if (str_in(type, "image/png image/jpeg image/gif image/webp image/svg+xml")) {
        picture->type = type;
        picture->bytes = bytes;
    }
    return true;
}
