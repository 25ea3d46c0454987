#include "read/read.h"

#include "core/file.h"
#include "core/keep.h"
#include "core/limits.h"
#include "read/html/html.h"
#include "read/markdown/markdown.h"
#include "read/pdf/pdf.h"
#include "read/sniff.h"
#include "read/text/csv.h"
#include "read/text/text.h"
#include "read/word/word.h"
#include "read/xml/xml.h"
#include "shape/shape.h"

static const ReadOptions no_options = {0};

static LineKind line_kind_of(const Block *block) {
    if (block->kind == BLOCK_ITEM && block->spans && !(block->spans->flags & SPAN_MARKER)) {
        return LINE_BULLET;
    }
    if (block->kind == BLOCK_HEADING) {
        return LINE_HEADING;
    }
    return block->kind == BLOCK_ROW ? LINE_ROW : LINE_TEXT;
}

// The text that is in force in emend's own XML, a line for each block.
static bool read_xml_lines(Lines *lines, const SourceFile *file) {
    const Doc *doc = read_xml(lines->ctx, file);
    if (!doc) {
        return false;
    }
    for (const Block *block = doc->first; block; block = block_walk(block)) {
        if (block->kind == BLOCK_CELL && block->prev) {
            lines_next_cell(lines);
        } else if (block->kind != BLOCK_CELL) {
            lines_end(lines);
            lines->next = (Line){.kind = (uint8_t)line_kind_of(block),
                                 .level = block->level,
                                 .gap = block->kind == BLOCK_ROW && block->prev ? GAP_NONE : GAP_BLOCK,
                                 .source_line = (uint32_t)lines->print->lines.len + 1};
        }
        for (const Span *span = block->spans; span && block_lives(block, STAGE_NOW); span = span->next) {
            lines->style = span->style;
            lines_add(lines, span_lives(span, STAGE_NOW) ? span->text : (Str){0});
        }
    }
    lines_end(lines);
    return true;
}

static bool read_lines(Ctx *ctx, const SourceFile *file, Str text, const ReadOptions *options, Print *print,
                       Declarations *declarations) {
    if (options->tracked == TRACKED_UNEDITED && file->format != FORMAT_DOCX) {
        return fail(ctx, (Where){file->path, 0}, MSG_TRACKED_NOT_WORD);
    }
    *print = (Print){0};
    PUSH(ctx->arena, &print->files, *file);
    if (file->format == FORMAT_PDF) {
        return read_pdf(ctx, options, print);
    }
    Lines lines = lines_start(ctx, print, options);
    switch (file->format) {
    case FORMAT_MARKDOWN:
        read_markdown(&lines, text);
        break;
    case FORMAT_HTML:
        read_html(&lines, text, 1);
        break;
    case FORMAT_DOCX:
        read_docx(&lines, file->bytes, declarations);
        break;
    case FORMAT_XML:
        lines.failed = !read_xml_lines(&lines, file);
        break;
    default:
        if (options->is_sheet && is_spreadsheet(file->path, text)) {
            read_csv(&lines, text);
        } else {
            read_text(&lines, text, 1);
        }
        break;
    }
    if (!lines.failed && !print->lines.len) {
        report(ctx, (Where){file->path, 0}, MSG_FILE_EMPTY,
               file->format == FORMAT_HTML ? "; if a script writes the page, print it to PDF from a browser" : "");
        return false;
    }
    return !lines.failed;
}

// A PDF's or Word file's lines, as they are kept.
typedef struct Reading {
    Print print;
    Declarations declarations;
    bool is_textless; // it failed, and would again
} Reading;

typedef struct ReadingOrder {
    const SourceFile *file;
    const ReadOptions *options;
} ReadingOrder;

static const void *make_reading(Ctx *ctx, Str bytes, const void *data) {
    const ReadingOrder *order = data;
    const SourceFile file = {str_copy(ctx->arena, order->file->path), bytes, order->file->format};
    Reading *reading = NEW(ctx->arena, Reading);
    Declarations *declarations = order->options->is_sheet ? NULL : &reading->declarations;
    if (read_lines(ctx, &file, S(""), order->options, &reading->print, declarations)) {
        return reading;
    }
    reading->is_textless =
        ctx->log && ctx->log->len && str_in(str_of(LAST(ctx->log).name), "pdf-no-text pdf-no-letters");
    return reading->is_textless ? reading : NULL;
}

static Str reading_key(Arena *arena, Str path, const ReadOptions *options) {
    return str_format(arena, "lines %d %d %d %d\n%.*s\n%.*s\n%.*s", options->words_only, options->is_sheet,
                      options->uncounted, (int)options->tracked, FMT(path), FMT(options->page_map),
                      FMT(str_join(arena, &options->authors, S("\t"))));
}

// As read_lines, but a slow format is read only once in a session.
static bool read_lines_once(Ctx *ctx, const SourceFile *file, Str text, const ReadOptions *options, Print *print,
                            Declarations *declarations) {
    if (file->format != FORMAT_PDF && file->format != FORMAT_DOCX) {
        return read_lines(ctx, file, text, options, print, declarations);
    }
    const Reading *reading = keep_result(ctx, reading_key(ctx->arena, file->path, options), file->bytes, make_reading,
                                         &(ReadingOrder){file, options});
    if (!reading || reading->is_textless) {
        return false;
    }
    *print = (Print){0};
    print_append(ctx->arena, print, &reading->print); // for lists that the caller may change
    if (declarations) {
        *declarations = reading->declarations;
    }
    return true;
}

bool read_print_bytes(Ctx *ctx, Str path, Str bytes, const ReadOptions *options, Print *print) {
    SourceFile file = {path, bytes};
    Str text = {0};
    options = options ? options : &no_options;
    return sniff_file(ctx, &file, options->encoding, &text) && read_lines(ctx, &file, text, options, print, NULL);
}

static bool read_file(Ctx *ctx, Str path, const ReadOptions *options, Print *print) {
    SourceFile file = {path};
    Str text = {0};
    options = options ? options : &no_options;
    return file_read(ctx, path, &file.bytes) && sniff_file(ctx, &file, options->encoding, &text) &&
           read_lines_once(ctx, &file, text, options, print, NULL);
}

bool read_print(Ctx *ctx, Str path, const ReadOptions *options, Print *print) {
    ReadOptions for_words = options ? *options : no_options;
    for_words.words_only = for_words.is_sheet = true;
    for_words.tracked = TRACKED_UNSAID;
    for_words.authors = (Strs){0};
    return read_file(ctx, path, &for_words, print);
}

bool read_print_roughly(Ctx *ctx, Str path, Print *print) {
    enum { LEAST_BYTES = 40 };
    SourceFile file = {path};
    Str text = {0};
    const ReadOptions options = {.words_only = true, .is_sheet = true};
    if (!file_read(ctx, path, &file.bytes) || !sniff_file(ctx, &file, S(""), &text) ||
        (file.format == FORMAT_PDF && !read_pdf_roughly(ctx, &file, &text))) {
        return false;
    }
    // With next to no words it is probably a scan, which only a true reading can say.
    if (file.format == FORMAT_PDF && text.len >= LEAST_BYTES) {
        file = (SourceFile){S(""), text, FORMAT_TEXT};
    }
    return read_lines_once(ctx, &file, text, &options, print, NULL);
}

// Sheets count the paragraphs of the printed book, and in a copy, earlier sheets may have shifted them.
// So none of its prose counts as printed, and a sheet that is made from it can name a paragraph only by its words.
static void disown_print(Doc *doc) {
    const Layer *layer = doc_add_layer(doc, &(Layer){.kind = LAYER_FIXES, .name = S("copy")});
    const Change *copying = doc_add_change(doc, &(Change){.layer = layer, .where.file = doc->print.files.at[0].path});
    for (Block *block = doc->first; block; block = block->next) {
        block->born = block->born || block->kind == BLOCK_HEADING ? block->born : copying;
    }
}

// Without the editors' changes, a Word file of emend's should read as it was written.
static Doc *own_doc(Ctx *ctx, const Print *print, const Declarations *declarations, const ReadOptions *options) {
    Doc *doc = declared_doc(ctx, print, declarations);
    if (doc && options->tracked == TRACKED_UNEDITED &&
        !str_eq(own_fingerprint(ctx->arena, doc), declarations->fingerprint)) {
        report(ctx, (Where){print->files.at[0].path, 0}, MSG_TRACKED_NOT_ALL);
    }
    return doc;
}

Doc *read_doc_bytes(Ctx *ctx, Str path, Str bytes, const ReadOptions *options) {
    SourceFile file = {path, bytes};
    Str text = {0};
    options = options ? options : &no_options;
    Print print;
    if (!sniff_file(ctx, &file, options->encoding, &text)) {
        return NULL;
    }
    if (file.format == FORMAT_XML && options->tracked != TRACKED_UNEDITED) {
        return read_xml(ctx, &file);
    }
    Declarations declarations = {0};
    if (!read_lines_once(ctx, &file, text, options, &print, &declarations)) {
        return NULL;
    }
    Doc *doc = declarations.fingerprint.len ? own_doc(ctx, &print, &declarations, options) : shape_doc(ctx, &print);
    if (doc && options->uncounted) {
        disown_print(doc);
    }
    return doc;
}

Doc *read_doc(Ctx *ctx, const Strs *paths, const ReadOptions *options) {
    if (paths->len == 1) {
        Str bytes;
        return file_read(ctx, paths->at[0], &bytes) ? read_doc_bytes(ctx, paths->at[0], bytes, options) : NULL;
    }
    if (paths->len > UINT16_MAX) {
        ctx_limit(ctx, (Where){paths->at[0], 0}, "files in one rulebook", UINT16_MAX);
        return NULL;
    }
    Print whole = {0};
    for (size_t i = 0; i < paths->len; i++) {
        Print print;
        if (!read_file(ctx, paths->at[i], options, &print)) {
            return NULL;
        }
        if (print.lines.len) {
            print.lines.at[0].gap = GAP_WIDE;
        }
        if (i == 0) {
            whole = print;
        } else {
            print_append(ctx->arena, &whole, &print);
        }
    }
    return shape_doc(ctx, &whole);
}
