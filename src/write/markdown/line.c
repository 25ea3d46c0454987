#include "write/markdown/line.h"

#include "core/unicode.h"

typedef struct Writer {
    Buf *out;
    size_t start; // of the line
    bool numbered;
    bool in_link;
} Writer;

static char last_char(const Writer *writer) {
    return (char)(writer->out->len > writer->start ? writer->out->p[writer->out->len - 1] : '\0');
}

static bool has_only_digits(const Writer *writer) {
    enum { LONGEST_LIST_NUMBER = 9 };
    const size_t length = writer->out->len - writer->start;
    bool digits = length > 0 && length <= LONGEST_LIST_NUMBER;
    for (size_t i = 0; digits && i < length; i++) {
        digits = is_digit(writer->out->p[writer->start + i]);
    }
    return digits;
}

static bool needs_escape(const Writer *writer, Str text, size_t at) {
    const char before = last_char(writer);
    const char after = str_at(text, at + 1);
    switch (text.p[at]) {
    case '\\':
    case '*':
    case '`':
    case '|':
    case '~':
        return true;
    case '_':
        return !is_alnum(before) || !is_alnum(after);
    case '<':
        return after != ' ';
    case '&':
        return after != ' ' && (!is_alpha(after) || !is_upper(before) || str_at(text, at + 2) != ' ');
    case '[':
    case ']':
        return writer->in_link;
    case '(':
    case ':':
        return before == ']';
    case '^':
        return before == '[';
    case '#':
        return is_one_of(before, "{ ") ? !is_alnum(after) || before == '{' : !before;
    case '>':
        return !before;
    case '-':
    case '+':
    case '=':
        return !before && !is_alnum(after) && (after || text.p[at] == '=');
    case '.':
    case ')':
        return !writer->numbered && (after == ' ' || !after) && has_only_digits(writer);
    default:
        return false;
    }
}

static void add_escaped(Writer *writer, Str text) {
    Buf *out = writer->out;
    for (size_t at = 0; at < text.len;) {
        const size_t from = at;
        if (is_alnum(str_at(text, at))) {
            buf_char(out, str_at(text, at++));
            continue;
        }
        const Rune rune = rune_next(text, &at);
        const bool is_sign =
            rune >= 0x80 && !rune_is_word(rune) && !rune_is_raised(rune) && !(rune >= 0x2018 && rune <= 0x201F);
        if (is_space(text.p[from])) {
            buf_repeat(out, ' ', last_char(writer) && last_char(writer) != ' ');
        } else if (is_sign && !last_char(writer)) { // it could pass for a bullet
            buf_format(out, "&#%d;", rune);
        } else {
            buf_repeat(out, '\\', needs_escape(writer, text, from));
            buf_printable(out, str_slice(text, from, at));
        }
    }
}

bool markdown_is_safe_address(Str url) {
    size_t end = 0;
    while (end < url.len && !is_one_of(url.p[end], ":/?#")) {
        end++;
    }
    return url.len && (str_at(url, end) != ':' || str_in(str_slice(url, 0, end), "http https mailto ftp"));
}

void markdown_address(Buf *out, Str url) {
    const bool is_plain = str_find_char(url, '/') != NOT_FOUND && is_alpha(str_at(url, 0));
    buf_add(out, is_plain ? S("(") : S("(<"));
    for (size_t i = 0; i < url.len; i++) {
        if ((unsigned char)url.p[i] <= ' ' || is_one_of(url.p[i], "<>()[]|\\\"`\x7F")) {
            buf_format(out, "%%%02X", (unsigned)url.p[i]);
        } else {
            buf_add(out, url.p[i] == '&' ? S("&amp;") : str_slice(url, i, i + 1));
        }
    }
    buf_add(out, is_plain ? S(")") : S(">)"));
}

static void open_mark(Buf *out, const Stretch *stretch) {
    buf_format(out, "<%s title=\"", stretch->tag);
    for (size_t i = 0; i < stretch->source.len; i++) {
        const char c = stretch->source.p[i];
        if ((unsigned char)c < ' ' || is_one_of(c, "\"&<>|`\x7F")) {
            buf_format(out, "&#%d;", c);
        } else {
            buf_char(out, c);
        }
    }
    buf_add(out, S("\">"));
}

// Stars are emphasis only at the edge of a word.
static bool is_edge(Rune rune) {
    return rune != '*' && (rune < 0x80 ? !is_alnum((char)rune) : rune >= 0x2010 && rune <= 0x2027);
}

static void add_styled(Writer *writer, Str text, uint16_t style, Rune after) {
    static const struct {
        Style style;
        const char *tag;
    } tags[] = {{STYLE_BOLD, "b"},    {STYLE_ITALIC, "i"}, {STYLE_STRUCK, "s"}, {STYLE_UNDERLINE, "u"},
                {STYLE_SUPER, "sup"}, {STYLE_SUB, "sub"},  {STYLE_CODE, "code"}};
    Buf *out = writer->out;
    const Str line = str_from((Str){out->p, out->len}, writer->start);
    const bool starred = is_edge(rune_before(line, line.len)) && is_edge(after);
    const size_t stars = !starred ? 0 : (style & STYLE_BOLD ? 2 : 0) + (style & STYLE_ITALIC ? 1 : 0);
    style &= (uint16_t) ~(starred ? STYLE_BOLD | STYLE_ITALIC : 0);
    buf_repeat(out, '*', stars);
    for (size_t i = 0; i < COUNT_OF(tags); i++) {
        if (style & tags[i].style) {
            buf_format(out, "<%s>", tags[i].tag);
        }
    }
    add_escaped(writer, text);
    for (size_t i = COUNT_OF(tags); i-- > 0;) {
        if (style & tags[i].style) {
            buf_format(out, "</%s>", tags[i].tag);
        }
    }
    buf_repeat(out, '*', stars);
}

static void add_stretch(Writer *writer, const Stretch *stretch, Rune after) {
    Buf *out = writer->out;
    const Str words = str_trim(stretch->text);
    const bool linked = stretch->link && markdown_is_safe_address(stretch->link->url);
    if (!words.len || (!stretch->style && !linked && !stretch->tag)) {
        add_escaped(writer, stretch->text);
        return;
    }
    const Str tail = str_from(stretch->text, (size_t)(words.p - stretch->text.p) + words.len);
    add_escaped(writer, str_slice(stretch->text, 0, (size_t)(words.p - stretch->text.p)));
    if (stretch->tag) {
        open_mark(out, stretch);
    }
    if (linked && last_char(writer) == '!') {
        out->len--;
        buf_add(out, S("\\!"));
    }
    buf_repeat(out, '[', linked);
    writer->in_link = linked;
    add_styled(writer, words, stretch->style, tail.len || linked || stretch->tag ? ' ' : after);
    writer->in_link = false;
    if (linked) {
        buf_char(out, ']');
        markdown_address(out, stretch->link->url);
    }
    if (stretch->tag) {
        buf_format(out, "</%s>", stretch->tag);
    }
    add_escaped(writer, tail);
}

static bool look_alike(const Stretch *a, const Stretch *b) {
    return a->style == b->style && a->link == b->link && a->tag == b->tag && str_eq(a->source, b->source);
}

void markdown_line(Buf *out, const Stretches *stretches, bool numbered) {
    Writer writer = {out, out->len, numbered};
    for (size_t i = 0, end = 0; i < stretches->len; i = end) {
        Stretch stretch = stretches->at[i];
        Buf text = {.arena = out->arena};
        for (end = i; end < stretches->len && look_alike(&stretch, &stretches->at[end]); end++) {
            buf_add(&text, stretches->at[end].text);
        }
        stretch.text = buf_str(&text);
        add_stretch(&writer, &stretch, end < stretches->len ? rune_at(stretches->at[end].text, 0) : 0);
    }
    out->len -= last_char(&writer) == ' ';
}

void markdown_text(Buf *out, Str text) {
    Writer writer = {out, out->len, .in_link = str_last((Str){out->p, out->len}) == '['};
    add_escaped(&writer, str_trim(text));
}
