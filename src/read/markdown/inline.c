// The styles, links and pictures within a paragraph of Markdown, as cmark reads them.
#include "read/decode.h"
#include "read/html/html.h"
#include "read/markdown/markdown.h"
#include "read/picture.h"

#include <cmark.h>

enum { STYLE_BITS = 8 };

typedef struct Inline {
    Lines *lines;
    LineEnd *line_end;
    void *state;
    uint32_t open[STYLE_BITS]; // how many times each style is
    cmark_node *image;         // whose description is being read
    Buf description;
} Inline;

static void restyle(Inline *reader, uint16_t style, bool opens) {
    reader->lines->style = 0;
    for (size_t bit = 0; bit < STYLE_BITS; bit++) {
        if (style & (1U << bit)) {
            reader->open[bit] = opens ? reader->open[bit] + 1 : reader->open[bit] - (reader->open[bit] > 0);
        }
        reader->lines->style |= (uint16_t)(reader->open[bit] ? 1U << bit : 0);
    }
}

static void add_text(Inline *reader, Str text) {
    for (;;) {
        const size_t end = str_find_char(text, MARKDOWN_LINE_END);
        const Str words = decode_clean(reader->description.arena, str_slice(text, 0, end));
        if (reader->image) {
            buf_add(&reader->description, words);
        } else {
            lines_add(reader->lines, words);
        }
        if (end == NOT_FOUND) {
            return;
        }
        if (reader->line_end) {
            reader->line_end(reader->state);
        }
        text = str_from(text, end + 1);
    }
}

static void add_tag(Inline *reader, Str tag) {
    Lines *lines = reader->lines;
    const bool opens = str_at(tag, 1) != '/';
    const Str name = html_tag_name(str_from(tag, 1));
    if (str_ieq(name, S("br"))) {
        lines_add(lines, S(" "));
        if (reader->line_end && lines->next.kind != LINE_HEADING) {
            const Line ended = lines->next;
            if (lines_end(lines)) {
                lines_break(lines);
                lines->next.source_line = ended.source_line;
            }
        }
    } else if (str_ieq(name, S("img")) && opens) {
        lines_picture(lines, picture_load(lines, html_tag_attribute(tag, S("src"))), html_tag_attribute(tag, S("alt")));
    } else if (str_ieq(name, S("a"))) {
        const Str url = html_tag_attribute(tag, S("href"));
        lines->link = url.len ? lines_url(lines, url) : NULL;
    } else {
        restyle(reader, html_style(name), opens);
    }
}

static void add_node(Inline *reader, cmark_node *node, bool enters) {
    Lines *lines = reader->lines;
    switch (cmark_node_get_type(node)) {
    case CMARK_NODE_TEXT:
        add_text(reader, str_of(cmark_node_get_literal(node)));
        break;
    case CMARK_NODE_CODE:
        restyle(reader, STYLE_CODE, true);
        add_text(reader, str_of(cmark_node_get_literal(node)));
        restyle(reader, STYLE_CODE, false);
        break;
    case CMARK_NODE_HTML_INLINE:
        add_tag(reader, str_of(cmark_node_get_literal(node)));
        break;
    case CMARK_NODE_EMPH:
        restyle(reader, STYLE_ITALIC, enters);
        break;
    case CMARK_NODE_STRONG:
        restyle(reader, STYLE_BOLD, enters);
        break;
    case CMARK_NODE_LINK:
        lines->link = enters ? lines_url(lines, str_of(cmark_node_get_url(node))) : NULL;
        break;
    case CMARK_NODE_IMAGE:
        if (!reader->image) {
            reader->image = node;
            reader->description.len = 0;
        } else if (reader->image == node) {
            reader->image = NULL;
            lines_picture(lines, picture_load(lines, str_of(cmark_node_get_url(node))), buf_str(&reader->description));
        }
        break;
    default:
        break;
    }
}

void markdown_inline(Lines *lines, Arena *scratch, Str text, const Map *links, LineEnd *line_end, void *state) {
    Inline reader = {.lines = lines, .line_end = line_end, .state = state, .description.arena = scratch};
    if (!markdown_has_markup(text, links)) {
        add_text(&reader, text);
        return;
    }
    const Str guarded = markdown_guard(scratch, text, links);
    cmark_node *root = cmark_parse_document(guarded.p, guarded.len, CMARK_OPT_DEFAULT);
    cmark_iter *walk = cmark_iter_new(cmark_node_first_child(root));
    for (cmark_event_type event; walk && (event = cmark_iter_next(walk)) != CMARK_EVENT_DONE;) {
        add_node(&reader, cmark_iter_get_node(walk), event == CMARK_EVENT_ENTER);
    }
    if (walk) { // cmark does not take NULL here
        cmark_iter_free(walk);
    }
    cmark_node_free(root);
    lines->style = 0;
    lines->link = NULL;
}
