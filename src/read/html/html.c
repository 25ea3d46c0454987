#include "read/html/html.h"

#include "core/limits.h"
#include "core/xml.h"
#include "doc/number.h"
#include "read/decode.h"
#include "read/html/node.h"
#include "read/html/parse.h"
#include "read/picture.h"
#include "read/text/text.h"

typedef struct List {
    char style; // of its numbers, as lines_counter takes it; 0 for bullets
    int64_t next;
    uint8_t depth;
} List;

typedef struct Reader {
    Lines *lines;
    Arena *scratch;
    uint32_t first_line;
    uint32_t line; // in the file
    size_t depth;
    List list;
    Str marker;        // an item's number, until its text comes
    uint8_t kind;      // the LineKind of the text within this element
    uint8_t level;     // and its level
    bool in_cell;      // everything stays on one line
    bool keeps_lines;  // within <pre>
    bool outside_main; // the page has a <main>, and this is not in it
} Reader;

static void read_children(Reader *reader, const xmlNode *node);

// A page that says which part is its own has the site's header and footer outside that.
static bool is_site_frame(const Reader *reader, const xmlNode *node) {
    return reader->outside_main && str_in(node_name(node), "header footer aside") && !node_holds(node, "h1") &&
           !node_holds(node, "main");
}

// A boundary between blocks. What the coming line is to be stays as it is until that line has text.
static void part(Reader *reader) {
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
static void wrap(Reader *reader) {
    if (reader->in_cell || reader->kind == LINE_HEADING || has_only_number(reader->lines)) {
        lines_add(reader->lines, S(" "));
    } else if (lines_end(reader->lines)) {
        reader->lines->next.flags |= LINE_JOINS;
    }
}

// One <br> ends a line, and two a paragraph.
static void break_line(Reader *reader) {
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
    return number_scan(words, &number) &&
           (number.enclosed || number.stopped ||
            (str_find_char(number.bare, '.') != NOT_FOUND && !is_lower(str_at(words, number.length + 1))));
}

static void add_words(Reader *reader, Str words) {
    Lines *lines = reader->lines;
    if (!lines_has_text(lines) && !reader->in_cell && str_trim(words).len) {
        lines->next.source_line = reader->line;
        if (reader->kind != LINE_TEXT) {
            lines->next.kind = reader->kind;
            lines->next.level = reader->level;
        }
        const uint16_t style = lines->style;
        lines->style = 0;
        lines_add(lines, has_own_number(words) ? S("") : reader->marker);
        lines->style = style;
        reader->marker = (Str){0};
    }
    // Only a style sheet parts <span>2.3</span>Flanks.
    const bool is_word = is_upper(str_at(words, 0)) && (is_alpha(str_at(words, 1)) || str_at(words, 1) == ' ');
    if (is_word && has_only_number(lines) && memchr(lines->text.p, '.', lines->text.len)) {
        lines_add(lines, S(" "));
    }
    lines_add_typed(lines, words);
}

static void read_text_node(Reader *reader, const xmlNode *node) {
    for (Str rest = decode_clean(reader->scratch, str_of((const char *)node->content)); rest.len;) {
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

static void read_comment(Reader *reader, const xmlNode *node) {
    const Str comment = str_of((const char *)node->content);
    if (lines_is_marker(comment)) {
        wrap(reader);
        lines_marker(reader->lines, comment);
    }
}

// Old pages hold whole rulebooks as plain text in <pre>; only code is kept as it stands.
static void read_pre(Reader *reader, const xmlNode *node) {
    Lines *lines = reader->lines;
    const xmlNode *only = node->children && !node->children->next ? node->children : NULL;
    if (only && only->type == XML_TEXT_NODE) {
        read_text(lines, node_content(lines->ctx->arena, node), reader->line);
    } else if (only && xml_is(only, "code")) {
        lines_gap(lines, GAP_WIDE);
        for (Str rest = node_content(reader->scratch, node); rest.len; reader->line++) {
            lines->next.kind = LINE_VERBATIM;
            lines->next.source_line = reader->line;
            lines_add_verbatim(lines, str_cut(&rest, '\n'));
            lines_gap(lines, lines_end(lines) ? GAP_NONE : GAP_BLOCK);
        }
        lines->next.kind = LINE_TEXT;
    } else {
        const bool outer = reader->keeps_lines;
        reader->keeps_lines = true;
        read_children(reader, node);
        reader->keeps_lines = outer;
    }
}

static void read_list(Reader *reader, const xmlNode *node) {
    const List outer = reader->list;
    const bool numbered = xml_is(node, "ol") && !node_has_css(node, S("list-style-type"), "none") &&
                          !node_has_css(node, S("list-style"), "none");
    reader->list = (List){(char)(numbered ? node_list_style(node) : 0), node_number(node, "start", 1),
                          (uint8_t)MIN(outer.depth + 1, LIMIT_NESTING)};
    read_children(reader, node);
    reader->list = outer;
}

static void read_item(Reader *reader, const xmlNode *node) {
    List *list = &reader->list;
    Line *next = &reader->lines->next;
    next->level = MAX(list->depth, 1);
    next->kind = list->style ? LINE_TEXT : LINE_BULLET;
    if (list->style) {
        list->next = node_number(node, "value", list->next);
        const Str number = lines_counter(reader->scratch, list->next++, list->style);
        reader->marker = str_format(reader->scratch, "%.*s. ", FMT(number));
    }
    read_children(reader, node);
    lines_end(reader->lines);
    reader->marker = (Str){0};
    next->kind = next->level = 0;
}

// A cell that spans leaves the places that it covers empty. `covered` counts the rows to come for each column.
static void read_row(Reader *reader, const xmlNode *row, uint32_t *covered) {
    Lines *lines = reader->lines;
    size_t column = 0;
    size_t tabs = 0;
    bool header = true;
    reader->in_cell = true;
    lines->next.kind = LINE_ROW;
    for (size_t i = 0; i < MERGED_COLUMNS; i++) {
        lines->next.joins_up |= covered[i] ? lines_cells(i, i + 1) : 0;
    }
    for (const xmlNode *cell = row->children; cell && !lines->failed; cell = cell->next) {
        if (!str_in(node_name(cell), "td th")) {
            continue;
        }
        while (column < LIMIT_TABLE_COLUMNS && covered[column]) {
            column++;
        }
        for (; tabs < column; tabs++) {
            lines_next_cell(lines);
        }
        header &= xml_is(cell, "th") || xml_is(row->parent, "thead") || !cell->children;
        read_children(reader, cell);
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
}

static void note_line(Reader *reader, const xmlNode *element) {
    if (element->line > 0 && element->line < UINT16_MAX) {
        reader->line = reader->first_line + element->line - 1;
    }
}

static void read_node(Reader *reader, const xmlNode *node);

static void read_rows(Reader *reader, const xmlNode *parent, uint32_t *covered) {
    for (const xmlNode *node = parent->children; node; node = node->next) {
        if (xml_is(node, "tr")) {
            note_line(reader, node);
            reader->lines->next.source_line = reader->line;
            read_row(reader, node, covered);
        } else if (xml_is(parent, "table") && str_in(node_name(node), "thead tbody tfoot")) {
            read_rows(reader, node, covered);
        } else {
            read_node(reader, node);
        }
    }
}

static void read_as(Reader *reader, const xmlNode *node, LineKind kind, uint8_t level) {
    const uint8_t outer_kind = reader->kind;
    const uint8_t outer_level = reader->level;
    reader->kind = (uint8_t)kind;
    reader->level = level;
    read_children(reader, node);
    reader->kind = outer_kind;
    reader->level = outer_level;
}

static void read_block(Reader *reader, const xmlNode *node, Str name) {
    Lines *lines = reader->lines;
    if (name.len == 2 && name.p[0] == 'h' && is_digit(name.p[1])) {
        read_as(reader, node, LINE_HEADING, (uint8_t)(name.p[1] - '0'));
    } else if (str_in(name, "ul ol menu dir")) {
        read_list(reader, node);
    } else if (str_in(name, "li")) {
        read_item(reader, node);
    } else if (str_in(name, "caption figcaption")) {
        read_as(reader, node, LINE_CAPTION, 0);
    } else if (node_has_class(node, "footnote")) {
        read_as(reader, node, LINE_FOOTNOTE, 0);
    } else if (str_in(name, "hr")) {
        lines->next.source_line = reader->line;
        lines_divider(lines);
    } else if (str_in(name, "pre")) {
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
static void read_image(Reader *reader, const xmlNode *node) {
    enum { LARGEST_ICON = 32 };
    Lines *lines = reader->lines;
    const Str description = decode_clean(reader->scratch, xml_attribute(node, "alt"));
    if (node_number(node, "height", INT64_MAX) <= LARGEST_ICON || node_has_class(node, "emoji smilies smilie icon")) {
        add_words(reader, description);
    } else {
        lines->next.source_line = lines_has_text(lines) ? lines->next.source_line : reader->line;
        lines_picture(lines, picture_load(lines, xml_attribute(node, "src")), description);
    }
}

static void read_element(Reader *reader, const xmlNode *node) {
    Lines *lines = reader->lines;
    const Str name = node_name(node);
    const uint16_t outer_style = lines->style;
    const Link *outer_link = lines->link;
    note_line(reader, node);
    lines->style = node_style(node, name, outer_style);
    if (str_eq(name, S("a")) && xml_attribute(node, "href").len && xml_attribute(node, "href").p[0] != '#') {
        lines->link = lines_url(lines, xml_attribute(node, "href"));
    }
    if (str_eq(name, S("br"))) {
        break_line(reader);
    } else if (str_eq(name, S("img"))) {
        read_image(reader, node);
    } else if (str_eq(name, S("q"))) {
        add_words(reader, S("“"));
        read_children(reader, node);
        add_words(reader, S("”"));
    } else if (str_in(name,
                      "p div li td tr th h1 h2 h3 h4 h5 h6 ul ol dl dt dd menu dir table caption hr pre blockquote "
                      "center section article aside header footer main figure figcaption details summary address "
                      "fieldset legend form body")) {
        part(reader);
        if (reader->in_cell) {
            read_children(reader, node);
        } else {
            read_block(reader, node, name);
        }
        part(reader);
    } else {
        read_children(reader, node);
    }
    lines->style = outer_style;
    lines->link = outer_link;
}

static void read_node(Reader *reader, const xmlNode *node) {
    Print *print = reader->lines->print;
    if (node->type == XML_TEXT_NODE || node->type == XML_CDATA_SECTION_NODE) {
        read_text_node(reader, node);
    } else if (node->type == XML_COMMENT_NODE) {
        read_comment(reader, node);
    } else if (xml_is(node, "title") && !print->title.len) {
        Arena *arena = reader->lines->ctx->arena;
        Strs words = {0};
        for (Str rest = node_content(arena, node), word; (word = str_next_word(&rest)).len;) {
            PUSH(arena, &words, word);
        }
        print->title = str_join(arena, &words, S(" "));
    } else if (node->type == XML_ELEMENT_NODE && !node_is_furniture(node, node_name(node)) &&
               !is_site_frame(reader, node)) {
        const bool outside = reader->outside_main;
        reader->outside_main &= !str_in(node_name(node), "main header footer aside");
        read_element(reader, node);
        reader->outside_main = outside;
    }
}

static void read_children(Reader *reader, const xmlNode *node) {
    if (++reader->depth > HTML_DEEPEST) {
        lines_limit(reader->lines, "levels of HTML elements", HTML_DEEPEST);
    }
    for (const xmlNode *child = node->children; child && !reader->lines->failed; child = child->next) {
        read_node(reader, child);
    }
    reader->depth--;
}

void read_html(Lines *lines, Str text, uint32_t first_line) {
    Arena scratch = {0};
    xmlDoc *page = html_parse(lines, &scratch, text);
    if (page) {
        Reader reader = {.lines = lines, .scratch = &scratch, .first_line = first_line, .line = first_line};
        reader.outside_main = node_holds((const xmlNode *)page, "main");
        read_children(&reader, (const xmlNode *)page);
        part(&reader);
        xmlFreeDoc(page);
    }
    arena_free(&scratch);
}
