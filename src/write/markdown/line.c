#include "write/markdown/line.h"

#include "core/pattern.h"
#include "core/unicode.h"
#include "doc/footnote.h"

typedef struct Escaper {
    Buf *out;
    size_t start; // of the line
    bool numbered;
    bool in_link;
} Escaper;

static Str line_so_far(const Escaper *escaper) {
    return str_from((Str){escaper->out->p, escaper->out->len}, escaper->start);
}
static char last_char(const Escaper *escaper) { return str_last(line_so_far(escaper)); }

static bool needs_escape(const Escaper *escaper, Str text, size_t at) {
    PATTERN(LIST_NUMBER, "\\d{1,9}");
    const char before = last_char(escaper);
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
        return escaper->in_link;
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
        return !escaper->numbered && (after == ' ' || !after) && pattern_is(&LIST_NUMBER, line_so_far(escaper), NULL);
    default:
        return false;
    }
}

static bool is_quote_or_ellipsis(Rune rune) { return (rune >= 0x2018 && rune <= 0x201F) || rune == U'…'; }

static void add_escaped(Escaper *escaper, Str text) {
    Buf *out = escaper->out;
    for (size_t at = 0; at < text.len;) {
        const size_t from = at;
        if (is_alnum(str_at(text, at))) {
            buf_char(out, str_at(text, at++));
            continue;
        }
        const Rune rune = rune_next(text, &at);
        const bool is_sign =
            rune >= 0x80 && !rune_is_word(rune) && !rune_is_raised(rune) && !is_quote_or_ellipsis(rune);
        if (is_space(text.p[from])) {
            buf_repeat(out, ' ', last_char(escaper) && last_char(escaper) != ' ');
        } else if (is_sign && !last_char(escaper)) { // it could pass for a bullet
            buf_format(out, "&#%d;", rune);
        } else {
            buf_repeat(out, '\\', needs_escape(escaper, text, from));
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

static void open_mark(Buf *out, const MdRun *run) {
    if (run->source.len == 0) {
        buf_format(out, "<%s>", run->tag);
        return;
    }
    buf_format(out, "<%s title=\"", run->tag);
    for (size_t i = 0; i < run->source.len; i++) {
        const char c = run->source.p[i];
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

// Raised characters alone would be read back as a power.
static void add_footnote_mark(Escaper *escaper, Str mark) {
    buf_add(escaper->out, S("<sup class=\"note\">"));
    for (size_t at = 0; at < mark.len;) {
        const size_t from = at;
        const Rune rune = rune_next(mark, &at);
        if (rune_is_raised(rune)) {
            buf_rune(escaper->out, rune_unraised(rune));
        } else {
            add_escaped(escaper, str_slice(mark, from, at));
        }
    }
    buf_add(escaper->out, S("</sup>"));
}

static void add_styled(Escaper *escaper, Str text, uint16_t style, Rune after) {
    static const struct {
        Style style;
        const char *tag;
    } tags[] = {{STYLE_BOLD, "b"},    {STYLE_ITALIC, "i"}, {STYLE_STRUCK, "s"}, {STYLE_UNDERLINE, "u"},
                {STYLE_SUPER, "sup"}, {STYLE_SUB, "sub"},  {STYLE_CODE, "code"}};
    Buf *out = escaper->out;
    const Str line = line_so_far(escaper);
    const bool is_evident = runes_end(text, 0, rune_is_raised) == text.len && mark_is_evident(line, text);
    const bool is_declared = style & STYLE_MARK && !is_evident;
    style &= (uint16_t) ~(is_declared ? STYLE_SUPER : 0);
    const bool starred = is_edge(rune_before(line, line.len)) && is_edge(after);
    const size_t stars = starred ? 2 * (size_t) !!(style & STYLE_BOLD) + !!(style & STYLE_ITALIC) : 0;
    style &= (uint16_t) ~(starred ? STYLE_BOLD | STYLE_ITALIC : 0);
    buf_repeat(out, '*', stars);
    for (size_t i = 0; i < COUNT_OF(tags); i++) {
        if (style & tags[i].style) {
            buf_format(out, "<%s>", tags[i].tag);
        }
    }
    (is_declared ? add_footnote_mark : add_escaped)(escaper, text);
    for (size_t i = COUNT_OF(tags); i-- > 0;) {
        if (style & tags[i].style) {
            buf_format(out, "</%s>", tags[i].tag);
        }
    }
    buf_repeat(out, '*', stars);
}

static void add_run(Escaper *escaper, const MdRun *run, Rune after) {
    Buf *out = escaper->out;
    const Str words = str_trim(run->text);
    const bool linked = run->link && markdown_is_safe_address(run->link->url);
    if (!words.len || (!run->style && !linked && !run->tag)) {
        add_escaped(escaper, run->text);
        return;
    }
    const Str tail = str_from(run->text, (size_t)(words.p - run->text.p) + words.len);
    add_escaped(escaper, str_slice(run->text, 0, (size_t)(words.p - run->text.p)));
    if (run->tag) {
        open_mark(out, run);
    }
    if (linked && last_char(escaper) == '!') {
        out->len--;
        buf_add(out, S("\\!"));
    }
    buf_repeat(out, '[', linked);
    escaper->in_link = linked;
    add_styled(escaper, words, run->style, tail.len || linked || run->tag ? ' ' : after);
    escaper->in_link = false;
    if (linked) {
        buf_char(out, ']');
        markdown_address(out, run->link->url);
    }
    if (run->tag) {
        buf_format(out, "</%s>", run->tag);
    }
    add_escaped(escaper, tail);
}

static bool look_alike(const MdRun *a, const MdRun *b) {
    return a->style == b->style && a->link == b->link && a->tag == b->tag && str_eq(a->source, b->source);
}

void markdown_line(Arena *scratch, Buf *out, const MdRuns *runs, bool numbered) {
    Escaper escaper = {out, out->len, numbered};
    for (size_t i = 0, end = 0; i < runs->len; i = end) {
        MdRun run = runs->at[i];
        Buf text = {.arena = scratch};
        for (end = i; end < runs->len && look_alike(&run, &runs->at[end]); end++) {
            buf_add(&text, runs->at[end].text);
        }
        run.text = buf_str(&text);
        add_run(&escaper, &run, end < runs->len ? rune_at(runs->at[end].text, 0) : 0);
    }
    out->len -= last_char(&escaper) == ' ';
}

void markdown_text(Buf *out, Str text) {
    Escaper escaper = {out, out->len, .in_link = str_last((Str){out->p, out->len}) == '['};
    add_escaped(&escaper, str_trim(text));
}
