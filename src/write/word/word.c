// A whole Word document: its pages, properties and settings, around the text that blocks.c writes.
#include "write/word/word.h"

#include "core/file.h"
#include "core/unicode.h"
#include "write/diff_lines.h"
#include "write/html/template_files.h"
#include "write/word/compared.h"
#include "write/word/writer.h"

enum { MARGIN = 1304, COLUMN_GAP = 425 }; // in twips

enum { LONGEST_PROPERTY = 250 };

typedef struct Heading {
    Str title;
    Str edition; // beside it at the head of each page; may be empty
    bool is_for_editing;
} Heading;

static bool read_styles(Ctx *ctx, Str *styles) {
    TemplateFiles files;
    return template_files_open(ctx, S(""), &files) &&
           file_read(ctx, path_join(ctx->arena, files.shipped, S("word-styles.xml")), styles);
}

static void add_text_element(xmlNode *parent, const char *name, Str text) { xml_add_text(xml_add(parent, name), text); }

static void add_property(xmlNode *root, Str name, Str value) {
    xmlNode *node = xml_add(root, "property");
    xml_set(node, "fmtid", S("{D5CDD505-2E9C-101B-9397-08002B2CF9AE}"));
    xml_set_int(node, "pid", (int64_t)xmlChildElementCount(root) + 1);
    xml_set(node, "name", name);
    add_text_element(node, "vt:lpwstr", value);
}

// No time of writing is among them, so that the same text gives the same bytes.
static void add_properties(WordWriter *writer, Str title) {
    Arena *arena = writer->arena;
    xmlNode *core = part_root("cp:coreProperties", "xmlns:cp", PACKAGE_SCHEMAS "metadata/core-properties");
    xml_set(core, "xmlns:dc", S("http://purl.org/dc/elements/1.1/"));
    add_text_element(core, "dc:title", utf8_shorten(arena, title, LONGEST_PROPERTY));
    archive_add_own(&writer->archive,
                    (WordPart){S("docProps/core.xml"), S("application/vnd.openxmlformats-package.core-properties+xml"),
                               part_bytes(arena, core)},
                    PACKAGE_SCHEMAS "relationships/metadata/core-properties");
    xmlNode *custom = part_root("Properties", "xmlns", OFFICE_SCHEMAS "custom-properties");
    xml_set(custom, "xmlns:vt", S(OFFICE_SCHEMAS "docPropsVTypes"));
    add_property(custom, S(OWN_PROPERTY_TEXT), own_fingerprint(arena, writer->copy.source));
    if (writer->copy.source->order == ORDER_DECIMAL) {
        add_property(custom, S(OWN_PROPERTY_DECIMAL), S("yes"));
    }
    if (writer->copy.source->changes.len && !outline_is_as_shown(writer->copy.source)) {
        add_property(custom, S(OWN_PROPERTY_OUTLINE), S("differs"));
    }
    for (size_t i = 0; i < writer->authors.len; i++) {
        add_property(custom, str_format(arena, OWN_PROPERTY_AUTHOR "%zu", i + 1), writer->authors.at[i]);
    }
    archive_add_own(&writer->archive,
                    (WordPart){S("docProps/custom.xml"),
                               S("application/vnd.openxmlformats-officedocument.custom-properties+xml"),
                               part_bytes(arena, custom)},
                    OFFICE_SCHEMAS "relationships/custom-properties");
}

static Str settings_part(Arena *arena, bool tracks) {
    xmlNode *root = part_text_root("w:settings");
    if (tracks) {
        xml_add(root, "w:trackRevisions");
    }
    xmlNode *notes = xml_add(root, "w:footnotePr");
    xml_set_int(xml_add(notes, "w:footnote"), "w:id", -1);
    xml_set_int(xml_add(notes, "w:footnote"), "w:id", 0);
    xmlNode *mode = word_add(xml_add(root, "w:compat"), "w:compatSetting", "15"); // or Word opens it as an old file
    xml_set(mode, "w:name", S("compatibilityMode"));
    xml_set(mode, "w:uri", S("http://schemas.microsoft.com/office/word"));
    return part_bytes(arena, root);
}

static void add_margin(WordWriter *writer, xmlNode *section, const char *kind, Str text) {
    const bool is_head = strcmp(kind, "header") == 0;
    xmlNode *root = part_text_root(is_head ? "w:hdr" : "w:ftr");
    xmlNode *paragraph = xml_add(root, "w:p");
    add_style(xml_add(paragraph, "w:pPr"), "w:pStyle", str_of(kind));
    if (!is_head) {
        open_field(paragraph, S(" PAGE "));
    }
    add_run_text(add_run(paragraph, NULL), text, false);
    if (!is_head) {
        close_field(paragraph);
    }
    xmlNode *reference = xml_add(section, is_head ? "w:headerReference" : "w:footerReference");
    xml_set(reference, "w:type", S("default"));
    xml_set(reference, "r:id", archive_add_beside(&writer->archive, kind, part_bytes(writer->arena, root)));
}

static int64_t page_width(const WriteOptions *options) { return options->paper == PAPER_LETTER ? 12240 : 11906; }
static int64_t page_height(const WriteOptions *options) { return options->paper == PAPER_LETTER ? 15840 : 16838; }

static void add_section(WordWriter *writer, const WriteOptions *options, const Heading *heading) {
    static const struct {
        const char *name;
        int64_t twips;
    } MARGINS[] = {{"w:top", MARGIN},        {"w:right", MARGIN},      {"w:bottom", MARGIN}, {"w:left", MARGIN},
                   {"w:header", MARGIN / 2}, {"w:footer", MARGIN / 2}, {"w:gutter", 0}};
    xmlNode *section = xml_add(writer->body, "w:sectPr");
    const char *between = heading->edition.len ? " · " : "";
    add_margin(writer, section, "header",
               str_format(writer->arena, "%.*s%s%.*s", FMT(heading->title), between, FMT(heading->edition)));
    add_margin(writer, section, "footer", S("1"));
    xmlNode *size = xml_add(section, "w:pgSz");
    xml_set_int(size, "w:w", page_width(options));
    xml_set_int(size, "w:h", page_height(options));
    xmlNode *margins = xml_add(section, "w:pgMar");
    for (size_t i = 0; i < COUNT_OF(MARGINS); i++) {
        xml_set_int(margins, MARGINS[i].name, MARGINS[i].twips);
    }
    xmlNode *columns = xml_add(section, "w:cols");
    xml_set_int(columns, "w:num", MAX(options->columns, 1));
    xml_set_int(columns, "w:space", COLUMN_GAP);
}

static Stage tracked_since(const WriteOptions *options) {
    return options->view == VIEW_CLEAN ? STAGE_NOW : options->since;
}

static bool write_copy(Ctx *ctx, WordCopy copy, const Heading *heading, const WriteOptions *options, Buf *out) {
    Str styles;
    if (!read_styles(ctx, &styles)) {
        return false;
    }
    Arena scratch = {0};
    const int64_t columns = MAX(options->columns, 1);
    xmlNode *root = part_text_root("w:document");
    xml_set(root, "xmlns:r", S(OFFICE_SCHEMAS "relationships"));
    xml_set(root, "xmlns:wp", S("http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing"));
    WordWriter writer = {.arena = &scratch,
                         .copy = copy,
                         .view = options->view,
                         .since = tracked_since(options),
                         .width = (page_width(options) - 2 * MARGIN - (columns - 1) * COLUMN_GAP) / columns,
                         .height = page_height(options) - 3 * MARGIN,
                         .archive = archive_new(&scratch),
                         .body = xml_add(root, "w:body"),
                         .commented = NEW_ARRAY(&scratch, bool, copy.doc->changes.len + 1)};
    archive_add_beside(&writer.archive, "styles", styles);
    archive_add_beside(&writer.archive, "settings", settings_part(&scratch, heading->is_for_editing));
    find_moves(&writer);
    find_footnotes(&writer);
    name_bookmarks(&writer);
    add_blocks(&writer);
    add_section(&writer, options, heading);
    archive_add_beside(&writer.archive, "numbering", numbering_part(&writer));
    archive_add_beside(&writer.archive, "footnotes", footnotes_part(&writer));
    if (writer.comments) {
        archive_add_beside(&writer.archive, "comments", part_bytes(&scratch, writer.comments));
    }
    add_properties(&writer, heading->title);
    archive_finish(&writer.archive, root, out);
    arena_free(&scratch);
    return true;
}

bool write_word_doc(Ctx *ctx, const Doc *doc, const WriteOptions *options, Buf *out) {
    const WriteOptions clean = {.view = VIEW_CLEAN, .paper = options->paper, .columns = options->columns};
    return write_copy(ctx, word_copy(ctx->arena, doc, STAGE_NOW), &(Heading){doc->title}, &clean, out);
}

// "7.4, with facing: changes since 7.2"
static Str edition_name(Arena *arena, const Edition *edition, const WriteOptions *options) {
    Buf name = {.arena = arena};
    if (!str_eq(edition->version, S("base")) || edition->modules.len) {
        buf_format(&name, "%.*s%.*s", FMT(edition->version), FMT(edition_with(arena, edition)));
    }
    if (options->view != VIEW_CLEAN && options->since_name.len) {
        buf_format(&name, "%schanges since %.*s", name.len ? ": " : "", FMT(options->since_name));
    }
    return buf_str(&name);
}

bool write_word(Ctx *ctx, const Edition *edition, const WriteOptions *options, Buf *out) {
    const Heading heading = {edition->title, edition_name(ctx->arena, edition, options), true};
    return write_copy(ctx, word_copy(ctx->arena, edition->doc, tracked_since(options)), &heading, options, out);
}

// That of its latest sheet, or of its printing.
static Str edition_date(Arena *arena, const Edition *edition) {
    for (size_t i = edition->doc->layers.len; i-- > 0;) {
        if (edition->doc->layers.at[i]->date.len) {
            return edition->doc->layers.at[i]->date;
        }
    }
    return book_version_info(arena, edition->book, edition->version).date;
}

bool write_diff_word(Ctx *ctx, const DiffView *view, const WriteOptions *options, Buf *out) {
    const Str old = view->old_version.len ? view->old_version : view->old_name;
    const Str new = view->new_version.len ? view->new_version : view->new_name;
    const Layer layer = {.kind = LAYER_SHEET, .name = new, .date = edition_date(ctx->arena, view->new)};
    const Heading heading = {diff_title(ctx->arena, view).latest,
                             str_format(ctx->arena, "%.*s: changes since %.*s", FMT(new), FMT(old)), true};
    const WriteOptions redline = {.view = VIEW_REDLINE, .paper = options->paper, .columns = options->columns};
    return write_copy(ctx, word_compared(ctx->arena, view->diff, &layer), &heading, &redline, out);
}
