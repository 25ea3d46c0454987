// A whole edition as a <rulebook>: the tree that templates get, and emend's own XML.
#include "write/xml/view.h"

#include "book/play.h"
#include "core/file.h"

xmlNode *xml_new_tree(const char *name) {
    xmlDoc *doc = xmlNewDoc(BAD_CAST "1.0");
    xmlNode *root = NULL;
    if (doc) {
        doc->dict = xmlDictCreate(); // so that each element's name is stored once
        root = xmlNewDocNode(doc, NULL, BAD_CAST name, NULL);
    }
    if (!root) {
        out_of_memory();
    }
    xmlDocSetRootElement(doc, root);
    return root;
}

void xml_dump_tree(xmlNode *root, bool indented, Buf *out) {
    xmlChar *bytes = NULL;
    int size = 0;
    xmlDocDumpFormatMemoryEnc(root->doc, &bytes, &size, "UTF-8", indented);
    xmlFreeDoc(root->doc);
    if (!bytes) {
        out_of_memory();
    }
    buf_add(out, (Str){(const char *)bytes, (size_t)size});
    xmlFree(bytes);
}

xmlNode *xml_new_root(const char *name, const WriteOptions *options) {
    static const char *const VIEWS[] = {"clean", "marked", "redline", "slips", "stamp"};
    xmlNode *root = xml_new_tree(name);
    xml_set_int(root, "format", XML_FORMAT_VERSION);
    xml_set(root, "generator", S("emend " EMEND_VERSION));
    xml_set(root, "view", str_of(VIEWS[options->view]));
    xml_set(root, "since", options->since_name);
    xml_set(root, "paper", options->paper == PAPER_LETTER ? S("letter") : S("A4"));
    xml_set_count(root, "columns", options->columns);
    xml_set_flag(root, "picture-files", options->picture_files != NULL);
    return root;
}

void xml_add_edition(Ctx *ctx, xmlNode *root, const Edition *edition) {
    xml_set(root, "title", edition->title);
    xml_set(root, "version", edition->version);
    for (size_t i = 0; i < edition->modules.len; i++) {
        xml_set(xml_add(root, "module"), "name", edition->modules.at[i]);
    }
    for (size_t i = 0; i < edition->sources.len; i++) {
        const SourceFile *file = &edition->sources.at[i];
        if (i && str_eq(file->path, file[-1].path)) {
            continue;
        }
        xmlNode *source = xml_add(root, "source");
        // Only the name: the output must not depend on, or give away, where its maker keeps the files.
        xml_set(source, "file", path_name(file->path));
        xml_set(source, "sha256", sha256_hex(ctx->arena, file->bytes));
    }
}

// Lists the columns whose bits are set, from 1.
static void set_columns(xmlNode *node, const char *name, uint64_t columns) {
    Arena scratch = {0};
    Buf list = {.arena = &scratch};
    for (unsigned column = 1; columns; column++, columns >>= 1) {
        if (columns & 1) {
            buf_format(&list, "%s%u", list.len ? " " : "", column);
        }
    }
    xml_set(node, name, (Str){list.p, list.len});
    arena_free(&scratch);
}

static void add_line(xmlNode *page, const Line *line, size_t index) {
    xmlNode *node = xml_add(page, "line");
    xml_set_int(node, "n", (int64_t)index + 1);
    xml_set_int(node, "source-line", line->source_line);
    if (line->kind != LINE_TEXT) {
        xml_set_name(node, "kind", NAMES_LINE_KIND, line->kind);
    }
    if (line->gap != GAP_NONE) {
        xml_set_name(node, "gap", NAMES_GAP, line->gap);
    }
    xml_set_count(node, "column", line->column);
    xml_set_count(node, "indent", line->indent);
    xml_set_count(node, "level", line->level);
    xml_set_flags(node, NAMES_LINE_FLAG, line->flags);
    set_columns(node, "merged-left", line->joins_left);
    set_columns(node, "merged-up", line->joins_up);
    set_columns(node, "doubted", line->doubted);
    xml_add_text(node, line->text);
}

static void add_print(xmlNode *root, const Print *print) {
    xmlNode *node = xml_add(root, "print");
    xmlNode *file = NULL;
    size_t line = 0;
    for (size_t i = 0; i < print->pages.len; i++) {
        const Page *page = &print->pages.at[i];
        if (!file || page->file != page[-1].file) {
            file = xml_add(node, "file");
            xml_set(file, "name", page->file < print->files.len ? path_name(print->files.at[page->file].path) : S(""));
        }
        xmlNode *leaf = xml_add(file, "leaf");
        xml_set(leaf, "label", page->label);
        xml_set_count(leaf, "pdf-page", page->pdf_page);
        xml_set_flag(leaf, "pictures", page->has_pictures);
        for (; line < print->lines.len && print->lines.at[line].page <= i; line++) {
            add_line(leaf, &print->lines.at[line], line);
        }
    }
}

static void add_text(XmlView *view, xmlNode *root) {
    xmlNode *text = xml_add(root, "text");
    for (const Block *block = view->doc->first; block; block = block->next) {
        const Line *line = block->born || block->kind == BLOCK_ITEM ? NULL : block_line(view->doc, block);
        xml_add_picture_notices(view, text, line ? line->page : 0);
        xml_add_block(view, text, block);
    }
    xml_add_picture_notices(view, text, view->doc->print.pages.len);
}

static xmlNode *rulebook_of(Ctx *ctx, const Edition *edition, const WriteOptions *options, XmlView *view) {
    xmlNode *root = xml_new_root("rulebook", options);
    xml_set_name(root, "order", NAMES_ORDER, edition->doc->order);
    xml_set_count(root, "type-size", edition->doc->type_size != USUAL_TYPE_SIZE ? edition->doc->type_size : 0);
    xml_add_edition(ctx, root, edition);
    xml_add_layers(view, root);
    xml_add_contents(view, root);
    add_text(view, root);
    xml_add_concordance(view, root);
    return root;
}

xmlNode *xml_rulebook(Ctx *ctx, const Edition *edition, const WriteOptions *options) {
    XmlView *view = xml_view_whole(ctx->arena, edition, options, false);
    view->tables = edition_tables(ctx, edition);
    return view->tables ? rulebook_of(ctx, edition, options, view) : NULL;
}

xmlNode *xml_worksheet(XmlView *view, const Edition *edition) {
    xmlNode *root = xml_new_root("rulebook", &(WriteOptions){view->view, .picture_files = view->picture_files});
    xml_set(root, "title", edition->title);
    xml_set(root, "version", edition->version);
    xml_add_contents(view, root);
    add_text(view, root);
    return root;
}

bool write_xml(Ctx *ctx, const Edition *edition, const WriteOptions *options, Buf *out) {
    // A stored book must lose nothing, whatever view was asked for.
    WriteOptions all = {.view = VIEW_REDLINE, .paper = options->paper};
    xmlNode *root = rulebook_of(ctx, edition, &all, xml_view_whole(ctx->arena, edition, &all, true));
    add_print(root, &edition->doc->print);
    xml_dump_tree(root, true, out);
    return true;
}
