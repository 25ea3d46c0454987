#include "read/html/html.h"

#include "core/limits.h"
#include "doc/number.h"
#include "read/decode.h"
#include "read/figures.h"
#include "read/html/formula.h"
#include "read/html/node.h"
#include "read/html/tags.h"
#include "read/picture.h"
#include "read/text/text.h"

typedef struct HtmlList {
    char style; // of its numbers, as lines_counter takes it; 0 for bullets
    int64_t next;
    uint8_t depth;
} HtmlList;

// The parser moves what stands in a table but in no cell to just before the table. It is read where it was typed.
typedef struct HtmlTable {
    const GumboNode *node;
    const GumboNode *stray; // the next that was moved out; `node` when none is left
    size_t lines_so_far;    // after its last row, or NOT_FOUND
} HtmlTable;

typedef struct HtmlReader {
    Lines *lines;
    Arena *scratch;
    PageFacts page;
    const SignFont *font;
    uint32_t first_line;
    uint32_t line; // in the file
    size_t depth;
    HtmlList list;
    HtmlTable table;
    Str marker;        // an item's number, until its text comes
    uint8_t kind;      // the LineKind of the text within this element
    uint8_t level;     // and its level
    bool in_cell;      // everything stays on one line
    bool keeps_lines;  // within <pre>
    bool invisible;    // by `visibility`, which an element within may undo
    bool outside_main; // the page has a <main>, and this is not in it
} HtmlReader;

static void read_node(HtmlReader *reader, const GumboNode *node);
static void read_children(HtmlReader *reader, const GumboNode *node);

// A page that says which part is its own has the site's header and footer outside that.
static bool is_site_frame(const HtmlReader *reader, const GumboNode *node) {
    return reader->outside_main && node_is(node, "header footer aside") && !node_holds(node, "h1 main");
}

// A boundary between blocks. What the coming line is to be stays as it is until that line has text.
static void part(HtmlReader *reader) {
    Lines *lines = reader->lines;
    if (reader->in_cell) {
        lines_add(lines, S(" "));
        return;
    }
    lines_end(lines);
    lines_gap(lines, GAP_BLOCK);
    lines->next.flags &= (uint8_t)~LINE_JOINS;
}

static bool has_only_number(const Lines *lines) {
    const Str text = {lines->text.p, lines->text.len};
    Number number;
    return !(lines->next.flags & LINE_JOINS) && number_scan(text, &number) && number.length == text.len;
}

// The end of a line of the file, which a browser shows as a space. A number stays with its text.
static void wrap(HtmlReader *reader) {
    if (reader->in_cell || reader->kind == LINE_HEADING || has_only_number(reader->lines)) {
        lines_add(reader->lines, S(" "));
    } else if (lines_end(reader->lines)) {
        reader->lines->next.flags |= LINE_JOINS;
    }
}

// One <br> ends a line, and two a paragraph.
static void break_line(HtmlReader *reader) {
    Lines *lines = reader->lines;
    if (reader->in_cell || reader->kind == LINE_HEADING) {
        wrap(reader);
    } else if (lines_end(lines) || (lines->next.flags & LINE_JOINS)) {
        lines->next.flags &= (uint8_t)~LINE_JOINS;
        lines_break(lines);
    } else {
        lines_gap(lines, GAP_BLOCK);
    }
}

// A page that types "4.1" or "(2)" in an item hides the list's own number with its style sheet.
static bool has_own_number(Str words) {
    Number number;
    words = str_trim(words);
    if (!number_scan(words, &number)) {
        return false;
    }
    const bool is_dotted = str_find_char(number.bare, '.') != NOT_FOUND;
    return number.enclosed || number.stopped || (is_dotted && !is_lower(str_at(words, number.length + 1)));
}

// The first words of a line settle its kind, and those of an item follow its number.
static void start_words(HtmlReader *reader, Str words) {
    Lines *lines = reader->lines;
    if (!lines_has_text(lines) && !reader->in_cell && str_trim(words).len) {
        lines->next.source_line = reader->line;
        if (reader->kind != LINE_TEXT) {
            lines->next.kind = reader->kind;
            lines->next.level = reader->level;
        }
    }
    if (reader->marker.len && str_trim(words).len) {
        const uint16_t style = lines->style;
        lines->style = 0;
        lines_add(lines, has_own_number(words) ? S("") : reader->marker);
        lines->style = style;
        reader->marker = (Str){0};
    }
}

static void add_words(HtmlReader *reader, Str words) {
    Lines *lines = reader->lines;
    start_words(reader, words);
    // Only a style sheet parts <span>2.3</span>Flanks.
    const bool is_word = is_upper(str_at(words, 0)) && (is_alpha(str_at(words, 1)) || str_at(words, 1) == ' ');
    if (is_word && has_only_number(lines) && memchr(lines->text.p, '.', lines->text.len)) {
        lines_add(lines, S(" "));
    }
    lines_add_typed(lines, words);
}

static void note_line(HtmlReader *reader, const GumboNode *node) {
    const unsigned line = node->parse_flags & GUMBO_INSERTION_BY_PARSER ? 0 : node_start(node).line;
    reader->line = line ? reader->first_line + line - 1 : reader->line;
}

// A script may show what bears no sign of that, and a tag may be unclosed, so a rule is never left out in silence.
static void leave_out(HtmlReader *reader, const GumboNode *node) {
    const Str number = node_first_rule(node);
    if (number.len) {
        const Where where = {lines_where(reader->lines).file, reader->line};
        report(reader->lines->ctx, where, MSG_HTML_HIDES_RULE, FMT(number));
    }
}

static void read_text_node(HtmlReader *reader, const GumboNode *node) {
    const Str text = decode_clean(reader->scratch, node_text(node));
    for (Str rest = signs_shown(reader->scratch, reader->font, text); rest.len;) {
        const size_t end = str_find_char(rest, '\n');
        add_words(reader, str_slice(rest, 0, end));
        if (end == NOT_FOUND) {
            break;
        }
        (reader->keeps_lines ? break_line : wrap)(reader);
        reader->line++;
        rest = str_from(rest, end + 1);
    }
}

static void read_comment(HtmlReader *reader, const GumboNode *node) {
    const Str comment = str_of(node->v.text.text);
    if (lines_is_marker(comment)) {
        wrap(reader);
        lines_marker(reader->lines, comment);
    }
}

// Old pages hold whole rulebooks as plain text in <pre>; only code is kept as it stands.
static void read_pre(HtmlReader *reader, const GumboNode *node) {
    Lines *lines = reader->lines;
    const GumboNode *only = node_first(node) && !node_next(node_first(node)) ? node_first(node) : NULL;
    if (only && node_text(only).len) {
        note_line(reader, only);
        read_text(lines, node_content(lines->ctx->arena, node), reader->line);
    } else if (node_is(only, "code")) {
        lines_gap(lines, GAP_WIDE);
        for (Str rest = node_content(reader->scratch, node); rest.len; reader->line++) {
            lines_put_verbatim(lines, str_cut(&rest, '\n'), reader->line);
        }
    } else {
        const bool outer = reader->keeps_lines;
        reader->keeps_lines = true;
        read_children(reader, node);
        reader->keeps_lines = outer;
    }
}

static void read_list(HtmlReader *reader, const GumboNode *node) {
    const HtmlList outer = reader->list;
    reader->list =
        (HtmlList){node_list_style(node), node_number(node, "start", 1), (uint8_t)MIN(outer.depth + 1, LIMIT_NESTING)};
    read_children(reader, node);
    reader->list = outer;
}

static void read_item(HtmlReader *reader, const GumboNode *node) {
    HtmlList *list = &reader->list;
    Line *next = &reader->lines->next;
    if (list->style) {
        list->next = node_number(node, "value", list->next);
        const Str number = lines_counter(reader->scratch, list->next++, list->style);
        reader->marker = str_format(reader->scratch, "%.*s. ", FMT(number));
    }
    if (reader->in_cell) {
        read_children(reader, node);
    } else {
        next->level = MAX(list->depth, 1);
        next->kind = list->style ? LINE_TEXT : LINE_BULLET;
        read_children(reader, node);
        lines_end(reader->lines);
        next->kind = next->level = 0;
    }
    reader->marker = (Str){0};
}

// A cell that spans leaves the places that it covers empty. `covered` counts the rows to come for each column.
static void read_row(HtmlReader *reader, const GumboNode *row, uint32_t *covered) {
    Lines *lines = reader->lines;
    size_t column = 0;
    size_t tabs = 0;
    bool header = true;
    const Str marker = reader->marker; // of an item that starts with this table
    reader->marker = (Str){0};
    reader->in_cell = true;
    lines->next.source_line = reader->line;
    lines->next.kind = LINE_ROW;
    for (size_t i = 0; i < JOINED_COLUMNS; i++) {
        lines->next.joins_up |= covered[i] ? lines_cells(i, i + 1) : 0;
    }
    for (const GumboNode *cell = node_first(row); cell && !lines->failed; cell = node_next(cell)) {
        const bool hidden = node_is_hidden(&reader->page, cell);
        if (hidden) {
            leave_out(reader, cell);
        }
        if (!node_is(cell, "td th") || (hidden && !node_css(cell, "visibility").len)) {
            continue;
        }
        while (column < LIMIT_TABLE_COLUMNS && covered[column]) {
            column++;
        }
        for (; tabs < column; tabs++) {
            lines_next_cell(lines);
        }
        header &= node_is(cell, "th") || node_is(row->parent, "thead") || !node_first(cell);
        if (!hidden) {
            const bool outer = reader->invisible;
            reader->invisible = node_is_invisible(&reader->page, cell, outer);
            read_children(reader, cell);
            reader->invisible = outer;
        }
        const int64_t width = MAX(MIN(node_number(cell, "colspan", 1), LIMIT_TABLE_COLUMNS / 4), 1);
        const int64_t height = MAX(MIN(node_number(cell, "rowspan", 1), LIMIT_TABLE_CELLS), 1);
        lines->next.joins_left |= lines_cells(column + 1, column + (size_t)width);
        for (int64_t i = 0; i < width; i++, column++) {
            covered[MIN(column, (size_t)LIMIT_TABLE_COLUMNS)] = (uint32_t)height;
        }
    }
    for (size_t i = 0; i < LIMIT_TABLE_COLUMNS; i++) {
        covered[i] -= covered[i] > 0;
    }
    lines->next.flags = header ? LINE_HEADER_ROW : 0;
    lines_end(lines);
    lines->next.kind = lines->next.flags = 0;
    lines->next.joins_left = lines->next.joins_up = 0;
    reader->in_cell = false;
    reader->marker = marker;
}

// Those that were typed before the node, or with NULL all that are left.
static void read_strays(HtmlReader *reader, const GumboNode *before) {
    HtmlTable *table = &reader->table;
    while (table->stray != table->node && (!before || node_start(table->stray).offset < node_start(before).offset)) {
        const GumboNode *stray = table->stray;
        table->stray = node_next(stray);
        read_node(reader, stray);
    }
}

// Text between two rows parts the table, but an empty element does not.
static void start_row(HtmlReader *reader) {
    Lines *lines = reader->lines;
    part(reader);
    lines->next.gap = lines->print->lines.len == reader->table.lines_so_far ? GAP_NONE : lines->next.gap;
}

static void read_rows(HtmlReader *reader, const GumboNode *parent, uint32_t *covered) {
    for (const GumboNode *node = node_first(parent); node; node = node_next(node)) {
        read_strays(reader, node);
        if (node_is(node, "td th")) {
            continue;
        }
        if (!node_is(node, "tr thead tbody tfoot") || node_is_hidden(&reader->page, node)) {
            read_node(reader, node);
            continue;
        }
        const bool outer = reader->invisible;
        reader->invisible = node_is_invisible(&reader->page, node, outer);
        if (node_is(node, "tr")) {
            note_line(reader, node);
            start_row(reader);
            read_row(reader, node, covered);
            reader->table.lines_so_far = reader->lines->print->lines.len;
        }
        read_rows(reader, node, covered); // for a row, what stands between its cells
        reader->invisible = outer;
    }
}

static void read_as(HtmlReader *reader, const GumboNode *node, LineKind kind, uint8_t level) {
    const uint8_t outer_kind = reader->kind;
    const uint8_t outer_level = reader->level;
    reader->kind = (uint8_t)kind;
    reader->level = level;
    read_children(reader, node);
    reader->kind = outer_kind;
    reader->level = outer_level;
}

static void read_block(HtmlReader *reader, const GumboNode *node, Str name) {
    Lines *lines = reader->lines;
    if (str_in(name, "ul ol menu dir")) {
        read_list(reader, node);
    } else if (str_in(name, "li")) {
        read_item(reader, node);
    } else if (reader->in_cell) {
        read_children(reader, node);
    } else if (str_in(name, "h1 h2 h3 h4 h5 h6")) {
        read_as(reader, node, LINE_HEADING, (uint8_t)(name.p[1] - '0'));
    } else if (str_in(name, "caption figcaption")) {
        read_as(reader, node, LINE_CAPTION, 0);
    } else if (node_has_class(node, "footnote")) {
        read_as(reader, node, LINE_FOOTNOTE, 0);
    } else if (str_in(name, "hr")) {
        lines->next.source_line = reader->line;
        lines_divider(lines);
    } else if (str_in(name, "pre xmp listing plaintext")) {
        read_pre(reader, node);
    } else if (str_in(name, "table") && !node_is_layout(node)) {
        read_rows(reader, node, NEW_ARRAY(reader->scratch, uint32_t, LIMIT_TABLE_COLUMNS + 1));
    } else {
        const bool outer = lines->quoted;
        lines->quoted |= str_in(name, "blockquote aside");
        read_children(reader, node);
        lines_end(lines);
        lines->quoted = outer;
    }
}

// Icons and smileys are no pictures; one that stands for a word, such as a die's face, gives that word.
static void read_image(HtmlReader *reader, const GumboNode *node) {
    enum { LARGEST_ICON = 32 };
    Lines *lines = reader->lines;
    const Str description = decode_clean(reader->scratch, node_attribute(node, "alt"));
    if (node_number(node, "height", INT64_MAX) <= LARGEST_ICON || node_has_class(node, "emoji smilies smilie icon")) {
        add_words(reader, description);
    } else {
        lines->next.source_line = lines_has_text(lines) ? lines->next.source_line : reader->line;
        lines_picture(lines, picture_load(lines, node_attribute(node, "src")), description);
    }
}

// What follows a word with no space between would fuse with it.
static bool is_mark(const Lines *lines, const GumboNode *node) {
    const char last = str_last((Str){lines->text.p, lines->text.len});
    return !lines->space && last && !is_one_of(last, "\t([/+-") && node_may_be_mark(node);
}

static void read_element(HtmlReader *reader, const GumboNode *node) {
    Lines *lines = reader->lines;
    const Str name = node_name(node);
    const uint16_t outer_style = lines->style;
    const Link *outer_link = lines->link;
    const Str url = str_eq(name, S("a")) ? node_attribute(node, "href") : S("");
    const bool outer_invisible = reader->invisible;
    lines->style = node_style(&reader->page, node, outer_style) | (is_mark(lines, node) ? STYLE_SUPER : 0);
    reader->invisible = node_is_invisible(&reader->page, node, outer_invisible);
    if (url.len && url.p[0] != '#') {
        lines->link = lines_url(lines, url);
    }
    if (url.len && (lines->style & STYLE_SUPER || node_is(node_first(node), "sup"))) {
        lines_start_mark(lines);
    }
    if (str_eq(name, S("br"))) {
        break_line(reader);
    } else if (str_eq(name, S("img")) && !reader->invisible) {
        read_image(reader, node);
    } else if (str_eq(name, S("mathml"))) {
        const Str formula = formula_of_mathml(lines, reader->scratch, node);
        start_words(reader, formula);
        figures_add(lines, formula);
    } else if (str_eq(name, S("button"))) {
        read_children(reader, node);
        add_words(reader, S(" "));
    } else if (str_eq(name, S("q"))) {
        add_words(reader, S("“"));
        read_children(reader, node);
        add_words(reader, S("”"));
    } else if (tag_is_block(name)) {
        part(reader);
        read_block(reader, node, name);
        part(reader);
    } else {
        read_children(reader, node);
    }
    lines->style = outer_style;
    lines->link = outer_link;
    reader->invisible = outer_invisible;
}

static void read_node(HtmlReader *reader, const GumboNode *node) {
    Print *print = reader->lines->print;
    note_line(reader, node);
    if (node->type == GUMBO_NODE_COMMENT) {
        read_comment(reader, node);
    } else if (node->type != GUMBO_NODE_ELEMENT && node->type != GUMBO_NODE_TEMPLATE) {
        (reader->invisible ? leave_out : read_text_node)(reader, node);
    } else if (node_is(node, "title") && !print->title.len) {
        print->title = lines_squeeze(reader->lines, node_content(reader->scratch, node));
    } else if (node_is_furniture(node) || is_site_frame(reader, node) || node_is_hidden(&reader->page, node)) {
        leave_out(reader, node);
    } else {
        const bool outside = reader->outside_main;
        reader->outside_main &= !node_is(node, "main header footer aside");
        read_element(reader, node);
        reader->outside_main = outside;
    }
}

// `first` is the table, or the first node that was moved out of it.
static void read_table(HtmlReader *reader, const GumboNode *table, const GumboNode *first) {
    const HtmlTable outer = reader->table;
    reader->table = (HtmlTable){table, first, NOT_FOUND};
    read_node(reader, table);
    read_strays(reader, NULL);
    reader->table = outer;
}

static const GumboNode *table_from(const GumboNode *node) {
    while (node && !(node->type == GUMBO_NODE_ELEMENT && node->v.element.tag == GUMBO_TAG_TABLE)) {
        node = node_next(node);
    }
    return node;
}

static void read_children(HtmlReader *reader, const GumboNode *node) {
    const SignFont *outer = reader->font;
    const bool is_of_table = node_is(node, "table thead tbody tfoot tr");
    const GumboNode *table = table_from(node_first(node));
    reader->font = node_font(node, outer);
    if (++reader->depth > HTML_DEEPEST) {
        lines_limit(reader->lines, "levels of HTML elements", HTML_DEEPEST);
    }
    for (const GumboNode *child = node_first(node); child && !reader->lines->failed; child = node_next(child)) {
        if (is_of_table) {
            read_strays(reader, child);
        }
        if (table && node_start(child).offset >= node_start(table).offset) {
            read_table(reader, table, child);
            child = table;
            table = table_from(node_next(table));
        } else {
            read_node(reader, child);
        }
    }
    reader->font = outer;
    reader->depth--;
}

void read_html(Lines *lines, Str text, uint32_t first_line) {
    Arena scratch = {0};
    const GumboNode *page = html_parse(lines, &scratch, text);
    if (page) {
        HtmlReader reader = {lines, &scratch, page_facts(&scratch, page), .first_line = first_line, .line = first_line};
        reader.outside_main = reader.page.has_main;
        read_children(&reader, page);
        part(&reader);
    }
    arena_free(&scratch);
}

void read_html_formula(Lines *lines, Str text) {
    Arena scratch = {0};
    const GumboNode *page = html_parse(lines, &scratch, text);
    figures_add(lines, formula_of_mathml(lines, &scratch, page));
    arena_free(&scratch);
}
