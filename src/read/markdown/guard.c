// The pre-pass that keeps cmark from eating a rulebook's text, or taking long over it.
#include "core/unicode.h"
#include "read/html/html.h"
#include "read/markdown/markdown.h"

enum { DEEPEST_BRACKETS = 8, LONGEST_TICKS = 16, LONGEST_LABEL = 200, MOST_DELIMITERS = 4000, LONGEST_TAG = 1000 };

typedef struct Guard {
    Str text;
    const Map *links;
    Buf out;
    Buf definitions;                  // of the links that the text uses
    size_t open[DEEPEST_BRACKETS];    // where each unclosed "[" is in `out`, after the backslash that guards it
    size_t open_at[DEEPEST_BRACKETS]; // and in `text`
    size_t depth;
    size_t delimiters;
    bool no_closer[LONGEST_TICKS + 1];
    bool struck;
    Map defined;
} Guard;

// Takes the place of a backslash that turned out not to be needed.
#define UNGUARDED '\x1E'

static size_t plain_length(Str text) {
    static const bool special[256] = {['*'] = true,  ['_'] = true, ['`'] = true, ['<'] = true, ['&'] = true,
                                      ['\\'] = true, ['~'] = true, ['['] = true, [']'] = true};
    const unsigned char *bytes = (const unsigned char *)text.p;
    size_t at = 0;
    while (at + 4 <= text.len &&
           !(special[bytes[at]] | special[bytes[at + 1]] | special[bytes[at + 2]] | special[bytes[at + 3]])) {
        at += 4;
    }
    while (at < text.len && !special[bytes[at]]) {
        at++;
    }
    return at;
}

bool markdown_has_markup(Str text, const Map *links) {
    for (size_t at = plain_length(text); at < text.len; at += 1 + plain_length(str_from(text, at + 1))) {
        const char c = text.p[at];
        const char next = str_at(text, at + 1);
        if (c == '[' ? next == '^' : c != ']' || links->len || next == '(') {
            return true;
        }
    }
    return false;
}

static size_t run_length(Str text, size_t at) {
    size_t end = at;
    while (str_at(text, end) == text.p[at]) {
        end++;
    }
    return end - at;
}

static size_t copy(Guard *guard, size_t at, size_t length) {
    buf_add(&guard->out, str_slice(guard->text, at, at + length));
    return at + length;
}

static size_t escape(Guard *guard, size_t at, size_t length) {
    for (size_t i = 0; i < length; i++) {
        buf_char(&guard->out, '\\');
        buf_char(&guard->out, guard->text.p[at + i]);
    }
    return at + length;
}

// A tick that opens a quotation, as in `this', or stands for an apostrophe, opens no code.
static size_t guard_code(Guard *guard, size_t at) {
    const Str text = guard->text;
    const size_t ticks = run_length(text, at);
    if (ticks > LONGEST_TICKS || guard->no_closer[ticks]) {
        return escape(guard, at, ticks);
    }
    for (size_t i = at + ticks; i < text.len; i++) {
        if (text.p[i] == '`') {
            const size_t closing = run_length(text, i);
            if (closing == ticks) {
                const bool is_quote = text.p[i - 1] != '`' && is_alpha(str_at(text, i + ticks)) &&
                                      (text.p[i - 1] == ' ' || is_alpha(str_at(text, at - 1)));
                return is_quote ? escape(guard, at, ticks) : copy(guard, at, i + ticks - at);
            }
            i += closing;
        }
    }
    guard->no_closer[ticks] = true;
    return escape(guard, at, ticks);
}

// Only the tags of HTML's text styles and whole addresses are markup: <Player> is text.
static size_t guard_angle(Guard *guard, size_t at) {
    const Str rest = str_from(guard->text, at + 1);
    const size_t comment =
        str_starts(rest, S("!--")) ? str_find(str_slice(rest, 0, LONGEST_LABEL), S("-->")) : NOT_FOUND;
    if (comment != NOT_FOUND &&
        str_find_char(str_slice(rest, 0, comment), MARKDOWN_LINE_END) == NOT_FOUND) { // in a table's cell
        return at + 1 + comment + strlen("-->");
    }
    const size_t reach = str_starts(rest, S("img ")) ? rest.len : MIN(rest.len, (size_t)LONGEST_TAG);
    size_t end = 0;
    while (end < reach && rest.p[end] != '>' && rest.p[end] != '<' && rest.p[end] != MARKDOWN_LINE_END) {
        end++;
    }
    const Str inside = str_slice(rest, 0, end);
    const bool is_address = str_find_char(inside, ' ') == NOT_FOUND &&
                            (str_find(inside, S("://")) != NOT_FOUND || str_find_char(inside, '@') != NOT_FOUND);
    if (str_at(rest, end) == '>' && (is_address || html_is_inline_tag(inside))) {
        return copy(guard, at, end + 2);
    }
    return escape(guard, at, 1);
}

// The length of "(address "title")" at `at`, or 0. "[9.19](a)" is no link, but any word can name a picture.
static size_t target_length(Str text, size_t at, bool picture) {
    const Str rest = str_from(text, at);
    if (str_at(rest, 0) != '(') {
        return 0;
    }
    size_t depth = 0;
    size_t end = 0;
    for (; end < rest.len && rest.p[end] != MARKDOWN_LINE_END && !str_starts(str_from(rest, end), S("](")); end++) {
        end += rest.p[end] == '\\';
        depth += str_at(rest, end) == '(' && rest.p[end - 1 + !end] != '\\';
        if (str_at(rest, end) == ')' && rest.p[end - 1] != '\\' && --depth == 0) {
            break;
        }
    }
    if (str_at(rest, end) != ')') {
        return 0;
    }
    Str title = str_trim(str_slice(rest, 1, end));
    if (str_at(title, 0) == '<' && str_find_char(title, '>') != NOT_FOUND) {
        return end + 1;
    }
    const Str address = str_next_word(&title);
    title = str_trim(title);
    bool has_letter = false;
    bool has_sign = picture;
    for (size_t i = 0; i < address.len; i++) {
        has_letter |= is_alpha(address.p[i]) || address.p[i] == '#';
        has_sign |= is_one_of(address.p[i], "/:#") || (address.p[i] == '.' && is_alpha(str_at(address, i + 2)));
    }
    const bool fits = !title.len || (is_one_of(title.p[0], "\"'") && str_last(title) == title.p[0]);
    return has_letter && has_sign && fits ? end + 1 : 0;
}

// Whether a link of this label is defined. Its definition then follows the paragraph.
static bool use_definition(Guard *guard, Str label) {
    if (!guard->links->len || label.len > LONGEST_LABEL) {
        return false;
    }
    const Str key = str_lower(guard->out.arena, label);
    Str *definition = map_get(guard->links, key);
    if (definition && !map_get(&guard->defined, key)) {
        *map_slot(guard->out.arena, &guard->defined, key) = definition;
        buf_format(&guard->definitions, "\n%.*s", FMT(*definition));
    }
    return definition != NULL;
}

// The length of "[label]" or "[]" at `at`, if that makes a link of `words`; else 0.
static size_t reference_length(Guard *guard, size_t at, Str words) {
    const Str rest = str_slice(guard->text, at, at + LONGEST_LABEL);
    const size_t end = str_at(rest, 0) == '[' ? str_find_char(rest, ']') : NOT_FOUND;
    return end != NOT_FOUND && use_definition(guard, end == 1 ? words : str_slice(rest, 1, end)) ? end + 1 : 0;
}

// Every "[" is escaped until its "]" shows it to be a link's.
static size_t guard_open(Guard *guard, size_t at) {
    const Str rest = str_slice(guard->text, at, at + 12);
    const size_t close = str_find_char(rest, ']');
    if (str_at(rest, 1) == '^' && close != NOT_FOUND && close > 2 && is_alnum(rest.p[2])) {
        buf_format(&guard->out, "<sup>%.*s</sup>", FMT(str_slice(rest, 2, close)));
        return at + close + 1;
    }
    if (guard->depth == DEEPEST_BRACKETS) {
        guard->depth = 0;
    }
    guard->open[guard->depth] = guard->out.len;
    guard->open_at[guard->depth++] = at;
    return escape(guard, at, 1);
}

static size_t guard_close(Guard *guard, size_t at) {
    if (!guard->depth) {
        return escape(guard, at, 1);
    }
    const size_t open_at = guard->open_at[--guard->depth];
    const Str words = str_slice(guard->text, open_at + 1, at);
    size_t length = target_length(guard->text, at + 1, str_at(guard->text, open_at - 1) == '!');
    length = length ? length : reference_length(guard, at + 1, words);
    if (!length && (is_digit(str_at(words, 0)) || !use_definition(guard, words))) {
        return escape(guard, at, 1);
    }
    guard->out.p[guard->open[guard->depth]] = UNGUARDED;
    return copy(guard, at, 1 + length);
}

// A star between figures multiplies.
static size_t guard_emphasis(Guard *guard, size_t at) {
    const size_t length = run_length(guard->text, at);
    const bool multiplies =
        length == 1 && is_digit(str_at(guard->text, at - 1)) && is_alnum(str_at(guard->text, at + 1));
    guard->delimiters += length;
    return multiplies || guard->delimiters > MOST_DELIMITERS ? escape(guard, at, length) : copy(guard, at, length);
}

static size_t guard_tildes(Guard *guard, size_t at) {
    const size_t length = run_length(guard->text, at);
    const Str rest = str_from(guard->text, at + length);
    if (length != 2 || (!guard->struck && (is_space(str_at(rest, 0)) || str_find(rest, S("~~")) == NOT_FOUND))) {
        return copy(guard, at, length);
    }
    guard->struck = !guard->struck;
    buf_add(&guard->out, guard->struck ? S("<s>") : S("</s>"));
    return at + length;
}

static size_t guard_next(Guard *guard, size_t at) {
    switch (guard->text.p[at]) {
    case '\\':
        return copy(guard, at, str_at(guard->text, at + 1) == MARKDOWN_LINE_END ? 1 : 2);
    case '`':
        return guard_code(guard, at);
    case '<':
        return guard_angle(guard, at);
    case '[':
        return guard_open(guard, at);
    case ']':
        return guard_close(guard, at);
    case '*':
    case '_':
        return guard_emphasis(guard, at);
    case '~':
        return guard_tildes(guard, at);
    default:
        return copy(guard, at, 1 + plain_length(str_from(guard->text, at + 1)));
    }
}

Str markdown_guard(Arena *arena, Str text, const Map *links) {
    Guard guard = {.text = text, .links = links, .out.arena = arena, .definitions.arena = arena};
    buf_reserve(&guard.out, text.len + text.len / 8 + 16);
    buf_add(&guard.out, S("\x01 ")); // no block starts so, and the character is dropped with the spaces
    for (size_t at = 0; at < text.len;) {
        at = guard_next(&guard, at);
    }
    size_t kept = 0;
    for (size_t i = 0; i < guard.out.len; i++) {
        guard.out.p[kept] = guard.out.p[i];
        kept += guard.out.p[i] != UNGUARDED;
    }
    guard.out.len = kept;
    buf_char(&guard.out, '\n');
    buf_add(&guard.out, buf_str(&guard.definitions));
    return buf_str(&guard.out);
}
