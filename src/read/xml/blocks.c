// The <text> of emend's XML, back into blocks and spans. What was worked out from those (links, origins, page
// marks) is skipped. libxml2 bounds the depth of the recursion.
#include "core/limits.h"
#include "doc/figure.h"
#include "doc/outline.h"
#include "read/base64.h"
#include "read/figures.h"
#include "read/xml/reader.h"

// An attribute that can be acted on only once every block is there.
typedef struct LateAttribute {
    Block *block;
    const xmlNode *node;
} LateAttribute;

typedef struct BlockReader {
    XmlReader *xml;
    Arena *arena;
    VEC(LateAttribute) later;
    size_t cells; // of the table being read

    Block *block;
    Span *last;
    uint32_t line, offset;
} BlockReader;

static Change *change_named(BlockReader *reader, const xmlNode *node, const char *attribute, bool needed) {
    Str id = xml_attribute(node, attribute);
    Change *change = id.len ? map_get(&reader->xml->changes, id) : NULL;
    if (!change && (id.p || needed)) {
        xml_fault(reader->xml, node, MSG_XML_CHANGE_UNKNOWN, node->name, FMT(id));
    }
    return change;
}

static void add_span(BlockReader *reader, Span span, Str text) {
    if (!text.len) {
        return;
    }
    span.text = str_copy(reader->arena, text);
    span.line = reader->line;
    span.offset = reader->offset;
    reader->offset += span.born || span.line == NO_LINE ? 0 : (uint32_t)text.len;
    reader->last = span_insert(reader->xml->doc, reader->block, reader->last, &span);
}

// What an element makes of the words inside it. False if it is not one that holds words.
static bool enter(BlockReader *reader, const xmlNode *node, Span *span) {
    Str name = str_of((const char *)node->name);
    size_t style = xml_value(NAMES_STYLE, name);
    size_t lead = xml_value(NAMES_LEAD, name);
    if (style != NOT_FOUND) {
        span->style |= (uint16_t)(1U << style);
    } else if (lead != NOT_FOUND) {
        span->flags |= (uint16_t)(1U << lead);
    } else if (xml_is(node, "ins")) {
        span->born = change_named(reader, node, "change", true);
    } else if (xml_is(node, "del")) {
        span->died = change_named(reader, node, "change", true);
    } else if (xml_is(node, "link")) {
        Link *link = NEW(reader->arena, Link);
        *link = (Link){.kind = LINK_URL, .url = xml_read_text(reader->xml, node, "url")};
        span->link = link;
    } else {
        return str_in(name, "ref term");
    }
    return true;
}

// Marks, powers and fractions were once stored as plain digits in <sup> and <sub>, so they are set as any reader's are.
static void settle_figures(Arena *arena, Block *block) {
    static const Link kept = {0};
    unsigned styles = 0;
    for (const Span *span = block->spans; span; span = span->next) {
        styles |= span->style;
    }
    if (!(styles & (STYLE_SUPER | STYLE_SUB))) {
        return;
    }
    Buf text = {.arena = arena};
    Runs runs = {0};
    for (const Span *span = block->spans; span; span = span->next) {
        PUSH(arena, &runs, (Run){(uint32_t)text.len, (uint32_t)(text.len + span->text.len), span->style, &kept});
        buf_add(&text, span->text);
    }
    figures_settle(&text, &runs);
    Span **link = &block->spans;
    for (size_t i = 0; *link; i++) {
        Span *span = *link;
        span->text = str_slice(buf_str(&text), i ? runs.at[i - 1].to : 0, runs.at[i].to);
        span->style = runs.at[i].style;
        if (span->text.len) {
            link = &span->next;
        } else {
            *link = span->next;
        }
    }
}

static void read_words(BlockReader *reader, const xmlNode *parent, Span outer) {
    for (const xmlNode *node = parent->children; node; node = node->next) {
        Span span = outer;
        if (node->type == XML_TEXT_NODE || node->type == XML_CDATA_SECTION_NODE) {
            add_span(reader, span, str_of((const char *)node->content));
        } else if (node->type != XML_ELEMENT_NODE) {
            continue;
        } else if (xml_is(node, "at")) {
            // Lines count from 1, so none at all comes out as NO_LINE.
            reader->line = xml_read_count(reader->xml, node, "line", (uint32_t)reader->xml->doc->print.lines.len) - 1;
            reader->offset = xml_read_count(reader->xml, node, "offset", LIMIT_TEXT_BYTES);
        } else if (xml_is(node, "br")) {
            add_span(reader, span, S("\n"));
        } else if (xml_is(node, "hyphen") && reader->last) {
            reader->last->flags |= SPAN_BROKEN;
        } else if (enter(reader, node, &span)) {
            read_words(reader, node, span);
        } else if (!str_in(str_of((const char *)node->name), "page origin citers data")) {
            xml_fault(reader->xml, node, MSG_XML_MISPLACED, node->name, parent->name);
        }
    }
}

static void read_picture(BlockReader *reader, const xmlNode *node, Block *block) {
    XmlReader *xml = reader->xml;
    Picture *picture = NEW(reader->arena, Picture);
    picture->source = xml_read_text(xml, node, "source");
    picture->type = xml_read_text(xml, node, "type");
    picture->bytes = base64_decode(reader->arena, xml_text(reader->arena, xml_child(node, "data")));
    picture->width = (float)xml_read_count(xml, node, "width", MOST_POINTS);
    picture->height = (float)xml_read_count(xml, node, "height", MOST_POINTS);
    picture->beside = xml_read_name(xml, node, "beside", NAMES_BESIDE);
    picture->correction = xml_read_text(xml, node, "base-correction");
    block->picture = picture;
    block->line = xml_read_count(xml, node, "line", (uint32_t)xml->doc->print.lines.len);
}

static void read_attributes(BlockReader *reader, const xmlNode *node, Block *block) {
    XmlReader *xml = reader->xml;
    bool renumbered = xml_attribute(node, "first-number").len;
    block->number = xml_read_text(xml, node, renumbered ? "first-number" : "number");
    block->role = xml_read_name(xml, node, "role", NAMES_ROLE);
    block->flags = xml_read_flags(node, NAMES_BLOCK_FLAG);
    block->level = (uint8_t)xml_read_count(xml, node, "level", UINT8_MAX);
    if (!block->level && (block->kind == BLOCK_HEADING || block->kind == BLOCK_ITEM)) {
        block->level = 1;
    }
    bool is_annotation = !block->parent && block_is_remark(block);
    block->born = change_named(reader, node, "added", is_annotation);
    block->died = change_named(reader, node, "removed", false);
    if (xml_attribute(node, "id").len) {
        *map_slot(reader->arena, &xml->blocks, xml_read_text(xml, node, "id")) = block;
    }
    if (renumbered || xml_attribute(node, "moved-to").len) {
        PUSH(reader->arena, &reader->later, (LateAttribute){block, node});
    }
    if (block->kind == BLOCK_PICTURE) {
        read_picture(reader, node, block);
    }
}

static bool may_hold(const Block *parent, size_t kind) {
    if (parent) {
        return kind == (parent->kind == BLOCK_TABLE ? BLOCK_ROW : BLOCK_CELL);
    }
    return kind != NOT_FOUND && kind != BLOCK_ROW && kind != BLOCK_CELL;
}

static void read_children(BlockReader *reader, const xmlNode *holder, Block *parent);

static void read_block(BlockReader *reader, const xmlNode *node, Block *parent, BlockKind kind) {
    Doc *doc = reader->xml->doc;
    Block *block = block_new(doc, kind);
    block_insert(doc, parent, parent ? parent->last : doc->last, block);
    read_attributes(reader, node, block);
    reader->cells = kind == BLOCK_TABLE ? 0 : reader->cells + (kind == BLOCK_CELL);
    if (reader->cells > LIMIT_TABLE_CELLS) {
        xml_fault(reader->xml, node, MSG_XML_CELLS_LIMIT, LIMIT_TABLE_CELLS);
    }
    if (kind == BLOCK_ROW && xmlChildElementCount((xmlNode *)node) > LIMIT_TABLE_COLUMNS) {
        xml_fault(reader->xml, node, MSG_XML_COLUMNS_LIMIT, LIMIT_TABLE_COLUMNS);
    }
    if (kind == BLOCK_TABLE || kind == BLOCK_ROW) {
        read_children(reader, node, block);
        return;
    }
    reader->block = block;
    reader->last = NULL;
    reader->line = NO_LINE;
    reader->offset = 0;
    read_words(reader, node, (Span){0});
    settle_figures(reader->arena, block);
}

// `at` marks a change as standing somewhere, so that none can be linked into the pending edits twice.
static void read_unapplied(BlockReader *reader, const xmlNode *node) {
    Change *change = change_named(reader, node, "change", true);
    Block *block = reader->xml->doc->last;
    if (change && block && !change->at) {
        change->at = block;
        block_add_pending(block, change);
    }
}

static void read_children(BlockReader *reader, const xmlNode *holder, Block *parent) {
    for (const xmlNode *node = holder->children; node && !reader->xml->failed; node = node->next) {
        if (node->type == XML_TEXT_NODE && !xmlIsBlankNode(node)) {
            xml_fault(reader->xml, node, MSG_XML_STRAY_WORDS, holder->name);
        }
        if (node->type != XML_ELEMENT_NODE) {
            continue;
        }
        Str name = str_of((const char *)node->name);
        size_t kind = xml_value(NAMES_BLOCK_KIND, name);
        if (may_hold(parent, kind)) {
            read_block(reader, node, parent, (BlockKind)kind);
        } else if (!parent && str_in(name, "list note")) {
            read_children(reader, node, NULL);
        } else if (xml_is(node, "unapplied")) {
            read_unapplied(reader, node);
        } else if (!str_in(name, "page pictures origin citers")) {
            xml_fault(reader->xml, node, MSG_XML_MISPLACED, node->name, holder->name);
        }
    }
}

void xml_read_blocks(XmlReader *reader, const xmlNode *text) {
    BlockReader blocks = {.xml = reader, .arena = reader->ctx->arena};
    read_children(&blocks, text, NULL);
    if (reader->failed) {
        return;
    }
    outline_build(reader->doc);
    for (size_t i = 0; i < blocks.later.len; i++) {
        LateAttribute later = blocks.later.at[i];
        later.block->moved_to = map_get(&reader->blocks, xml_attribute(later.node, "moved-to"));
        if (xml_attribute(later.node, "first-number").len && xml_attribute(later.node, "number").len) {
            outline_renumber(reader->doc, later.block, xml_read_text(reader, later.node, "number"));
        }
    }
}
