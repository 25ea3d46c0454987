// The pre-pass that keeps cmark from eating a rulebook's text, or taking long over it.
#include "core/pattern.h"
#include "read/html/html.h"
#include "read/markdown/markdown.h"

enum { DEEPEST_BRACKETS = 8, LONGEST_TICKS = 16, LONGEST_LABEL = 200, MOST_DELIMITERS = 4000 };

typedef struct MarkupGuard {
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
} MarkupGuard;

// Takes the place of a backslash that turned out not to be needed.
#define UNGUARDED '\x1E'

// "<a or b>" is text: after its name, a tag has only attributes with values, or `hidden`.
static bool is_tag_among(Str tag, const char *names) {
    PATTERN(TAG, "/?([A-Za-z\\d-]++)(?:(?: hidden)?[ /]*+(?:>|$)| [^>=]*+=)");
    Groups found;
    return pattern_at(&TAG, tag, 0, &found) && str_in(found.at[1], names);
}

bool markdown_is_inline_tag(Str tag) {
    const Str name = html_tag_name(tag);
    const bool is_key = name.len == 1 && is_upper(name.p[0]); // "press <B>"
    return !is_key && is_tag_among(tag, "a b i u s em strong sup sub del ins strike code kbd tt span font small big "
                                        "mark abbr cite br img wbr");
}

bool markdown_is_block_tag(Str tag) {
    const Str name = html_tag_name(tag);
    const bool capitalised = name.len > 1 && is_upper(name.p[0]) && is_lower(name.p[1]); // "<Table>" is a placeholder
    return !capitalised && is_tag_among(tag, "table tr td th div p ul ol li dl h1 h2 h3 h4 h5 h6 hr pre blockquote "
                                             "center figure details summary section aside style script dialog");
}

static size_t plain_length(Str text) {
    static const bool special[256] = {['*'] = true,  ['_'] = true, ['`'] = true, ['<'] = true, ['&'] = true,
                                      ['\\'] = true, ['~'] = true, ['['] = true, [']'] = true};
    size_t at = 0;
    while (at < text.len && !special[(unsigned char)text.p[at]]) {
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

static size_t repeats(Str text, size_t at) {
    size_t end = at;
    while (str_at(text, end) == text.p[at]) {
        end++;
    }
    return end - at;
}

static size_t copy(MarkupGuard *guard, size_t at, size_t length) {
    buf_add(&guard->out, str_slice(guard->text, at, at + length));
    return at + length;
}

static size_t escape(MarkupGuard *guard, size_t at, size_t length) {
    for (size_t i = 0; i < length; i++) {
        buf_char(&guard->out, '\\');
        buf_char(&guard->out, guard->text.p[at + i]);
    }
    return at + length;
}

// A tick that opens a quotation, as in `this', or stands for an apostrophe, opens no code.
static size_t guard_code(MarkupGuard *guard, size_t at) {
    const Str text = guard->text;
    const size_t ticks = repeats(text, at);
    if (ticks > LONGEST_TICKS || guard->no_closer[ticks]) {
        return escape(guard, at, ticks);
    }
    for (size_t i = at + ticks; i < text.len; i++) {
        if (text.p[i] == '`') {
            const size_t closing = repeats(text, i);
            if (closing == ticks) {
                const bool before_word = text.p[i - 1] != '`' && is_alpha(str_at(text, i + ticks));
                const bool is_quote = before_word && (text.p[i - 1] == ' ' || is_alpha(str_at(text, at - 1)));
                return is_quote ? escape(guard, at, ticks) : copy(guard, at, i + ticks - at);
            }
            i += closing;
        }
    }
    guard->no_closer[ticks] = true;
    return escape(guard, at, ticks);
}

// Only the tags of HTML's text styles and whole addresses are markup: <Player> is text.
static size_t guard_angle(MarkupGuard *guard, size_t at) {
    PATTERN(COMMENT, "<!--[^\\x1F]{0,194}?-->"); // in a table's cell
    PATTERN(FORMULA, "<math[ >](?:[^<]++|<(?!/?math))*+</math>");
    PATTERN(TAG, "<(img [^<>\\x1F]*+|[^<>\\x1F]{0,1000}+)>");
    PATTERN(ADDRESS, "[^ ]*(?:://|@)[^ ]*");
    Groups found;
    if (pattern_at(&COMMENT, guard->text, at, &found)) {
        return found.to;
    }
    if (pattern_at(&FORMULA, guard->text, at, &found)) { // which cmark hands on whole in this form
        buf_format(&guard->out, "<?%.*s?>", FMT(found.at[0]));
        return found.to;
    }
    const bool is_markup = pattern_at(&TAG, guard->text, at, &found) &&
                           (markdown_is_inline_tag(found.at[1]) || pattern_is(&ADDRESS, found.at[1], NULL));
    return is_markup ? copy(guard, at, found.to - at) : escape(guard, at, 1);
}

// The length of "(address "title")" at `at`, or 0. "[9.19](a)" is no link, but any word can name a picture.
static size_t target_length(Str text, size_t at, bool picture) {
    PATTERN(TARGET, "(\\((?:[^()\\\\\\]\\x1F]++|\\\\[^\\x1F]|\\](?!\\()|(?1))*+\\))");
    PATTERN(ENCLOSED, "\\(\\s*+<[^>]*+>");
    PATTERN(PARTS, "\\(\\s*+((?=[^\\s]*[A-Za-z#])[^\\s]+)(?:\\s++(?:\".*\"|'.*'))?\\s*\\)");
    PATTERN(SIGN_OF_ADDRESS, "[/:#]|\\..[A-Za-z]");
    const Str target = str_slice(text, at, at + pattern_length(&TARGET, str_from(text, at)));
    Groups parts;
    const bool is_address =
        pattern_is(&PARTS, target, &parts) && (picture || pattern_find(&SIGN_OF_ADDRESS, parts.at[1], 0, NULL));
    return is_address || pattern_length(&ENCLOSED, target) ? target.len : 0;
}

// Whether a link of this label is defined. Its definition then follows the paragraph.
static bool use_definition(MarkupGuard *guard, Str label) {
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
static size_t reference_length(MarkupGuard *guard, size_t at, Str words) {
    const Str rest = str_slice(guard->text, at, at + LONGEST_LABEL);
    const size_t end = str_at(rest, 0) == '[' ? str_find_char(rest, ']') : NOT_FOUND;
    const Str label = end == 1 ? words : str_slice(rest, 1, end);
    return end != NOT_FOUND && use_definition(guard, label) ? end + 1 : 0;
}

// Every "[" is escaped until its "]" shows it to be a link's.
static size_t guard_open(MarkupGuard *guard, size_t at) {
    PATTERN(FOOTNOTE, "\\[(\\^[^\\s\\[\\]\\x1F]{1,200}+)\\]");
    PATTERN(SHORT_LABEL, "\\^[A-Za-z\\d].{0,8}");
    Groups note;
    if (pattern_at(&FOOTNOTE, guard->text, at, &note)) {
        const Str *number = map_get(guard->links, str_lower(guard->out.arena, note.at[1]));
        if (number || pattern_is(&SHORT_LABEL, note.at[1], NULL)) {
            const Str mark = number ? *number : str_from(note.at[1], 1);
            buf_format(&guard->out, "<sup class=note>%.*s</sup>", FMT(mark));
            return note.to;
        }
    }
    if (guard->depth == DEEPEST_BRACKETS) {
        guard->depth = 0;
    }
    guard->open[guard->depth] = guard->out.len;
    guard->open_at[guard->depth++] = at;
    return escape(guard, at, 1);
}

static size_t guard_close(MarkupGuard *guard, size_t at) {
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
static size_t guard_emphasis(MarkupGuard *guard, size_t at) {
    const size_t length = repeats(guard->text, at);
    const bool multiplies =
        length == 1 && is_digit(str_at(guard->text, at - 1)) && is_alnum(str_at(guard->text, at + 1));
    guard->delimiters += length;
    return multiplies || guard->delimiters > MOST_DELIMITERS ? escape(guard, at, length) : copy(guard, at, length);
}

static size_t guard_tildes(MarkupGuard *guard, size_t at) {
    const size_t length = repeats(guard->text, at);
    const Str rest = str_from(guard->text, at + length);
    if (length != 2 || (!guard->struck && (is_space(str_at(rest, 0)) || str_find(rest, S("~~")) == NOT_FOUND))) {
        return copy(guard, at, length);
    }
    guard->struck = !guard->struck;
    buf_add(&guard->out, guard->struck ? S("<s>") : S("</s>"));
    return at + length;
}

static size_t guard_next(MarkupGuard *guard, size_t at) {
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
    MarkupGuard guard = {.text = text, .links = links, .out.arena = arena, .definitions.arena = arena};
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
