#include "read/html/parse.h"

#include "core/pattern.h"
#include "read/html/html.h"

#include <cmark.h>
#include <libxml/HTMLparser.h>
#include <stdlib.h>

enum { MOST_ATTRIBUTES = 1000, BUCKETS = 256 };

// libxml2 takes quadratic time over deep nesting and long lists of attributes, so both are measured first.
typedef struct Scan {
    Lines *lines;
    Str text;
    uint32_t open[BUCKETS]; // by a hash of the name
    size_t depth;
} Scan;

static void count_tag(Scan *scan, Str name, bool closes) {
    if (str_in(name, "p br li td tr th dd dt hr img input meta link option col area base wbr source param")) {
        return;
    }
    size_t hash = 0;
    for (size_t i = 0; i < name.len; i++) {
        hash = hash * 31 + (size_t)to_lower(name.p[i]);
    }
    uint32_t *open = &scan->open[hash % BUCKETS];
    if (!closes) {
        ++*open;
        scan->depth++;
    } else if (*open) {
        --*open;
        scan->depth--;
    }
    if (scan->depth > HTML_DEEPEST * 10) {
        lines_limit(scan->lines, "unclosed HTML elements", HTML_DEEPEST * 10);
    }
}

// Where the tag, comment or script that starts at `at` ends.
static size_t tag_end(Scan *scan, size_t at) {
    const Str text = scan->text;
    const Str name = html_tag_name(str_from(text, at + 1));
    const bool closes = str_at(text, at + 1) == '/';
    const Str stop = str_starts(str_from(text, at), S("<!--")) ? S("-->")
                     : closes                                  ? S("")
                     : str_ieq(name, S("script"))              ? S("</script")
                     : str_ieq(name, S("style"))               ? S("</style")
                                                               : S("");
    if (stop.len) {
        const size_t length = str_ifind(str_from(text, at), stop);
        return length == NOT_FOUND ? text.len : at + length + stop.len;
    }
    size_t attributes = 0;
    for (at++; at < text.len && text.p[at] != '>'; at++) {
        attributes += is_space(text.p[at]) && !is_space(text.p[at - 1]);
        if (text.p[at - 1] == '=' && is_one_of(text.p[at], "\"'")) {
            const size_t length = str_find_char(str_from(text, at + 1), text.p[at]);
            at = length == NOT_FOUND ? text.len - 1 : at + 1 + length;
            attributes++;
        }
    }
    if (attributes > MOST_ATTRIBUTES * 2) {
        lines_limit(scan->lines, "attributes of an HTML element", MOST_ATTRIBUTES);
    }
    if (name.len && str_at(text, at - 1) != '/') {
        count_tag(scan, name, closes);
    }
    return at;
}

// Older libxml2 knows only HTML 4's entities, cmark all. Appends the one that starts `text`; returns its length.
static size_t add_entity(Buf *out, Str text) {
    enum { LONGEST_NAME = 32 };
    size_t length = 0;
    while (length < LONGEST_NAME && is_alnum(str_at(text, length + 1))) {
        length++;
    }
    const Str name = str_slice(text, 1, length + 1);
    const bool is_common = is_lower(str_at(name, 0)) && str_in(name, "amp lt gt quot nbsp rsquo ldquo rdquo");
    if (!length || str_at(text, length + 1) != ';' || is_common) {
        buf_char(out, '&');
        return 1;
    }
    char *html = cmark_markdown_to_html(text.p, length + 2, CMARK_OPT_DEFAULT);
    const Str paragraph = str_of(html);
    buf_add(out, str_slice(paragraph, strlen("<p>"), paragraph.len - strlen("</p>\n")));
    free(html);
    return length + 2;
}

static void add_text(Buf *out, Str text) {
    for (size_t at; (at = str_find_char(text, '&')) != NOT_FOUND;) {
        buf_add(out, str_slice(text, 0, at));
        text = str_from(text, at + add_entity(out, str_from(text, at)));
    }
    buf_add(out, text);
}

// Also escapes the "<" of "range < 4" and drops Word's "<![if ...]>", as browsers do and some versions of libxml2 do
// not.
static Str prepare(Lines *lines, Arena *scratch, Str text) {
    Scan scan = {.lines = lines, .text = text};
    Buf out = {.arena = scratch};
    buf_reserve(&out, text.len);
    for (size_t at = 0; at < text.len && !lines->failed;) {
        const char next = str_at(text, at + 1);
        size_t end = at + 1;
        if (text.p[at] != '<') {
            end = at + MIN(str_find_char(str_from(text, at), '<'), text.len);
            add_text(&out, str_slice(text, at, end));
        } else if (!is_alpha(next) && !is_one_of(next, "/!?")) {
            buf_add(&out, S("&lt;"));
        } else if (next == '!' && str_at(text, at + 2) == '[') {
            end = tag_end(&scan, at) + 1;
        } else {
            end = tag_end(&scan, at);
            buf_add(&out, str_slice(text, at, end));
        }
        at = end;
    }
    return buf_str(&out);
}

xmlDoc *html_parse(Lines *lines, Arena *scratch, Str text) {
    text = prepare(lines, scratch, text);
    const int options = HTML_PARSE_RECOVER | HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING | HTML_PARSE_NONET |
                        HTML_PARSE_IGNORE_ENC | XML_PARSE_HUGE;
    return lines->failed ? NULL : htmlReadMemory(text.p, (int)text.len, NULL, "UTF-8", options);
}

Str html_declared_charset(Str bytes) {
    PATTERN(DECLARATION, "(?i)<!--|<(?:meta\\s(?![^>]*?\\bname\\s*=)[^<>]*?\\bcharset|\\?xml\\s[^<>]*?\\bencoding)"
                         "\\s*=[\\s\"']*+([\\w:.-]+)");
    Groups found;
    while (pattern_find(&DECLARATION, bytes, 0, &found)) {
        // Pages say UTF-8 from habit, and Latin-1 when they mean Windows-1252.
        const Str name = found.at[1];
        if (name.len && !str_istarts(name, S("utf"))) {
            return str_in(name, "iso-8859-1 latin1 us-ascii ascii unicode") ? S("") : name;
        }
        bytes = str_from(bytes, found.to);
        bytes = str_from(bytes, name.len ? 0 : str_find(bytes, S("-->")));
    }
    return S("");
}
