// The pages added at the end, for the notes that found no room on their own page.
#include "doc/outline.h"
#include "publish/stamp/stamp.h"
#include "write/html/template.h"
#include "write/html/typeset.h"
#include "write/text/book.h"
#include "write/xml/tree.h"

// "Page 13, 9.16"
static Str place_of(Arena *arena, const Doc *doc, const Note *note) {
    const Block *block = note->first ? note->first : note->change->at;
    Str page = note->line ? doc->print.pages.at[note->line->page].label : (Str){0};
    Str name = block ? block_place_name(arena, block) : (Str){0};
    if (!page.len) {
        return name;
    }
    return str_format(arena, "Page %.*s%s%.*s", FMT(page), name.len ? ", " : "", FMT(name));
}

static void add_content(XmlView *view, xmlNode *node, const Note *note) {
    if (!note->first) {
        xmlNode *pending = xml_add(node, "pending");
        xml_add_text(pending, note->change->entry);
        xml_set(pending, "message", note->change->message);
    }
    for (const Block *block = note->first; block; block = block == note->last ? NULL : block->next) {
        xml_add_block(view, node, block);
    }
}

// Several notes in one paragraph share one showing of it.
static size_t add_notes(Arena *arena, const Stamp *stamp, XmlView *view, xmlNode *root) {
    const Note *before = NULL;
    xmlNode *node = NULL;
    Buf numbers = {.arena = arena};
    size_t count = 0;
    for (size_t i = 0; i < stamp->notes.len; i++) {
        const Note *note = stamp->notes.at[i];
        if (note->canvas && !note->at_end) {
            continue;
        }
        if (!before || !note->first || before->first != note->first || before->last != note->last) {
            node = xml_add(root, "addendum");
            xml_set(node, "place", place_of(arena, stamp->edition->doc, note));
            xml_set(node, "source", note->change->layer->name);
            add_content(view, node, note);
            numbers.len = 0;
            count++;
        }
        if (note->number) {
            buf_format(&numbers, "%s%u", numbers.len ? ", " : "", note->number);
            xml_set(node, "numbers", buf_str(&numbers));
        }
        before = note;
    }
    return count;
}

// The added pages take the size of the book's.
static void set_paper(const Print *print, xmlNode *root) {
    const Page *page = &print->pages.at[print->pages.len / 2];
    float width = fminf(page->width, page->height), height = fmaxf(page->width, page->height);
    if (width >= 250 && height <= 2000) {
        xml_set_int(root, "width", lroundf(width));
        xml_set_int(root, "height", lroundf(height));
    }
}

bool stamp_addenda(Ctx *ctx, const Stamp *stamp, const WriteOptions *options, Buf *out) {
    WriteOptions redline = *options;
    redline.view = VIEW_REDLINE;
    redline.since = stamp->since;
    xmlNode *root = xml_new_root("addenda", &redline);
    xml_add_edition(ctx, root, stamp->edition);
    set_paper(&stamp->edition->doc->print, root);
    size_t count = add_notes(ctx->arena, stamp, xml_view_new(ctx->arena, stamp->edition->doc, &redline, S("")), root);
    if (!count) {
        xmlFreeDoc(root->doc);
        return true;
    }
    return template_run(ctx, options->templates, "stamp.xsl", root, out) &&
           typeset(ctx, S("setting the added pages"), out, 0);
}
