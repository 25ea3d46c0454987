// The sheet as the tree that templates/errata.xsl makes a page of. docs/errata.md lists its elements.
#include "errata/forms.h"

#include "core/pattern.h"
#include "core/unicode.h"
#include "doc/flat.h"
#include "write/html/template.h"
#include "write/html/typeset.h"
#include "write/markdown/line.h"
#include "write/xml/tree.h"

// In letters.
enum { LONGEST_WORD = 40, TABLE_WIDTH = 80, CELL_PADDING = 3 };
enum { LONGEST_UNCUT = 70 }; // in bytes, since the letters that take several are often wide

typedef struct Setter {
    Arena *arena;
    bool for_pdf;
    Flat flat; // of the block in hand
} Setter;

// The bytes [from, to) with their styles.
static void add_styled(const Setter *setter, xmlNode *parent, size_t from, size_t to) {
    while (from < to) {
        const Piece *piece = flat_piece(&setter->flat, from);
        const Span *span = piece->span;
        const size_t end = MIN(to, piece->at + span->text.len);
        xmlNode *node = parent;
        if (span->link && markdown_is_safe_address(span->link->url)) {
            node = xml_add(node, "link");
            xml_set(node, "href", span->link->url);
        }
        node = span->style & STYLE_BOLD ? xml_add(node, "bold") : node;
        node = span->style & STYLE_ITALIC ? xml_add(node, "italic") : node;
        xml_add_text(node, on_one_line(setter->arena, str_slice(setter->flat.text, from, end)));
        from = end;
    }
}

// A line of a PDF may end only where the text has a space. A sign that stands alone stays with its neighbour too: at
// the start of a line it would be read as a bullet, and a hyphen at the end as a word's.
static size_t unbreakable_end(Str text, size_t at) {
    PATTERN(UNBREAKABLE, "[^ ]++(?:(?<=-) [^ ]++| (?:[^ \\p{L}\\p{N}]++|o)(?![^ ]))*+");
    return at + MAX(pattern_length(&UNBREAKABLE, str_from(text, at)), (size_t)1);
}

static bool may_break_inside(Str word) {
    PATTERN(SOLID, "[(“‘\"]*+[\\p{Latin}\\p{Greek}\\p{Cyrillic}\\d’'.]++[.,;:)”’\"]*+| ");
    return !pattern_is(&SOLID, word, NULL);
}

// Where a word that no line could hold is cut.
static size_t cut_in(Str text, size_t from, size_t to) {
    size_t at = from;
    while (at < to && utf8_width(str_slice(text, from, at)) < LONGEST_WORD) {
        rune_next(text, &at);
    }
    return at;
}

static xmlNode *add_line(xmlNode *block, const char *joint) {
    xmlNode *line = xml_add(block, "line");
    xml_set(line, "joint", str_of(joint));
    return line;
}

static void add_set_line(const Setter *setter, xmlNode *line, size_t from, size_t to, bool may_cut) {
    const Str text = str_slice(setter->flat.text, 0, to);
    size_t done = from;
    for (size_t at = from, end = from; at < to; at = end) {
        end = unbreakable_end(text, at);
        const bool is_long = may_cut && end - at > LONGEST_UNCUT;
        if (!is_long && !may_break_inside(str_slice(text, at, end))) {
            continue;
        }
        add_styled(setter, line, done, at);
        for (done = at; done < end;) {
            const size_t cut = is_long ? cut_in(text, done, end) : end;
            add_styled(setter, xml_add(line, "keep"), done, cut);
            done = cut;
            line = cut < end ? add_line(line->parent, text.p[cut - 1] == ' ' || text.p[cut] == ' ' ? "wrap" : "cut")
                             : line;
        }
    }
    add_styled(setter, line, done, to);
}

static void add_words(Setter *setter, xmlNode *node, const Block *block) {
    PATTERN(SIGN, "[-*–+](?= )");
    setter->flat = flat_of(setter->arena, block, STAGE_NOW);
    const Str text = setter->flat.text;
    const bool has_lines = block->kind == BLOCK_PARAGRAPH || block->kind == BLOCK_ITEM;
    for (size_t from = 0, to = 0; from < text.len; from = to + 1) {
        to = from + (has_lines ? MIN(str_find_char(str_from(text, from), '\n'), text.len - from) : text.len);
        if (str_trim(str_slice(text, from, to)).len == 0) {
            continue;
        }
        xmlNode *line = add_line(node, node->children ? "break" : "start");
        if (setter->for_pdf) {
            add_set_line(setter, line, from, to, block->kind != BLOCK_CELL);
        } else {
            // In an element of its own, a sign that starts the line is not read back as a bullet.
            const size_t sign = pattern_length(&SIGN, str_slice(text, from, to));
            add_styled(setter, sign ? xml_add(line, "keep") : line, from, from + sign);
            add_styled(setter, line, from + sign, to);
        }
    }
}

// In hundredths: how large the type can be for the longest words of all its columns to fit a page.
static size_t table_scale(Arena *arena, const Block *table) {
    VEC(size_t) widths = {0};
    size_t sum = 0;
    for (const Block *row = table->first; row; row = row->next) {
        size_t column = 0;
        for (const Block *cell = row->first; cell; cell = cell->next, column++) {
            if (column == widths.len) {
                PUSH(arena, &widths, 0);
            }
            const Str text = block_text(arena, cell, STAGE_NOW);
            for (size_t at = 0, end = 0; at < text.len; at = end) {
                end = unbreakable_end(text, at);
                const size_t width = MAX(widths.at[column], utf8_width(str_slice(text, at, end)) + CELL_PADDING);
                sum += width - widths.at[column];
                widths.at[column] = width;
            }
        }
    }
    return sum > TABLE_WIDTH ? 100 * (size_t)TABLE_WIDTH / sum : 100;
}

static void add_table(Setter *setter, xmlNode *parent, const Block *table) {
    xmlNode *grid = xml_add(parent, "grid");
    xml_set_int(grid, "scale", (int64_t)table_scale(setter->arena, table));
    for (const Block *row = table->first; row; row = row->next) {
        xmlNode *node = xml_add(grid, "row");
        xml_set_flag(node, "header", row->flags & BLOCK_IS_HEADER);
        for (const Block *cell = row->first; cell; cell = cell->next) {
            add_words(setter, xml_add(node, "cell"), cell);
        }
    }
}

// The list that an item of that level goes in, at the end of `parent`.
static xmlNode *list_for(xmlNode *parent, int level) {
    xmlNode *list = xml_is(parent->last, "points") ? parent->last : xml_add(parent, "points");
    return level > 1 && list->last ? list_for(list->last, level - 1) : list;
}

static void add_block(Setter *setter, xmlNode *parent, const Block *block) {
    if (block->kind == BLOCK_TABLE) {
        add_table(setter, parent, block);
        return;
    }
    xmlNode *node = NULL;
    if (block->kind == BLOCK_ITEM) {
        node = xml_add(parent->last ? list_for(parent, block->level) : xml_add(parent, "points"), "point");
        xml_set_flag(node, "bullet", shows_bullet(block));
    } else {
        node = xml_add(parent, block->kind == BLOCK_HEADING ? "head" : "prose");
        xml_set_count(node, "level", block->level);
    }
    add_words(setter, node, block);
}

bool sheet_as_page(Ctx *ctx, const Doc *sheet, const WriteOptions *look, bool as_pdf, Buf *out) {
    Setter setter = {ctx->arena, as_pdf};
    xmlNode *root = xml_new_root("errata", look);
    xml_set(root, "title", sheet->title);
    xml_set_flag(root, "pdf", as_pdf);
    xmlNode *parent = xml_add(root, "masthead");
    for (const Block *block = sheet->first; block; block = block->next) {
        if (is_set_off(block)) {
            parent = is_set_off(block->prev) ? parent : xml_add(root, "new");
        } else if (!(block->flags & BLOCK_IS_COVER)) {
            parent = root;
        }
        add_block(&setter, parent, block);
    }
    const size_t start = out->len;
    return template_run(ctx, look->templates, "errata.xsl", root, out) &&
           (!as_pdf || typeset(ctx, S("typesetting the errata"), out, start));
}
