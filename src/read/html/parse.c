#include "read/html/parse.h"

#include "core/pattern.h"
#include "read/html/html.h"

#include <setjmp.h>

enum { MOST_OPEN_STYLES = 12, MOST_UNCLOSED = 20000, MOST_ATTRIBUTES = 1000, MOST_MEGABYTES = 2048 };

typedef struct OpenTags {
    Lines *lines;
    size_t of[GUMBO_TAG_LAST + 1];
    size_t all;
    uint64_t steps; // through elements deeper than HTML_DEEPEST, were all the unclosed ones nested
} OpenTags;

// Gumbo takes quadratic time over deep nesting and long lists of attributes, so both are measured first.
static void count_attributes(Lines *lines, Str attributes) {
    PATTERN(ATTRIBUTE, "[\\s/]*+[^\\s/][^\\s/=]*+(?:\\s*+=\\s*+(?:\"[^\"]*+\"|'[^']*+'|[^\\s]*+))?");
    size_t count = 0;
    while (count <= MOST_ATTRIBUTES && attributes.len > MOST_ATTRIBUTES - count &&
           pattern_take(&ATTRIBUTE, &attributes, NULL)) {
        count++;
    }
    if (count > MOST_ATTRIBUTES) {
        lines_limit(lines, "attributes of an HTML element", MOST_ATTRIBUTES);
    }
}

// Counts a tag, and the text before it.
static void count_steps(OpenTags *open, size_t text_bytes) {
    enum { MOST_STEPS = 200000000, BYTES_PER_STEP = 16 };
    open->steps += (uint64_t)(open->all - MIN(open->all, (size_t)HTML_DEEPEST)) * (1 + text_bytes / BYTES_PER_STEP);
    if (open->all > MOST_UNCLOSED || open->steps > MOST_STEPS) {
        lines_limit(open->lines, "unclosed HTML elements", open->all > MOST_UNCLOSED ? MOST_UNCLOSED : HTML_DEEPEST);
    }
}

// Adds a tag, in a form from which Gumbo loses no text.
static void add_tag(Buf *out, OpenTags *open, Str name, Str attributes, bool closes) {
    const bool is_empty = str_last(attributes) == '/' && !str_in(name, "br") &&
                          (attributes.len == 1 || is_one_of(attributes.p[attributes.len - 2], "\"' "));
    size_t *count = &open->of[gumbo_tagn_enum(name.p, (unsigned)name.len)];
    if (!is_empty &&
        !str_in(name, "p br li td tr th dd dt hr img input meta link option col area base wbr source param")) {
        const size_t change = closes ? -(size_t)(*count > 0) : 1;
        *count += change;
        open->all += change;
    }
    count_attributes(open->lines, attributes);
    if (str_in(name, "td th tr") && !open->of[GUMBO_TAG_TABLE]) { // would be dropped, and their words fused
        name = S("p");
    } else if (str_in(name, "dialog")) { // is unknown to Gumbo, so its end tag would not close a paragraph
        name = S("nav");
    } else if (str_in(name, "svg math")) { // Gumbo aborts on some misplaced tags within these
        name = str_in(name, "svg") ? S("object") : S("mathml");
    } else if (*count > MOST_OPEN_STYLES && str_in(name, "font b i u s em strong big small tt code strike")) {
        // Each that is left open would nest deeper, and be copied into every later paragraph.
        buf_format(out, "</%.*s>", FMT(name));
        --*count;
        open->all--;
    }
    buf_add(out, closes ? S("</") : S("<"));
    buf_add(out, name);
    buf_add(out, attributes);
    buf_char(out, '>');
    if (is_empty) { // as XHTML means it: <script/> would swallow the page
        buf_format(out, "</%.*s>", FMT(name));
    }
}

static Str with_tags_mended(Lines *lines, Arena *scratch, Str text) {
    PATTERN(TAG, "<!--|<(/?)([A-Za-z][\\w:-]*+)((?:[^>=]++|=\\s*+(?:\"[^\"]*+\"|'[^']*+')?+)*+)>?");
    OpenTags open = {lines};
    Buf out = {.arena = scratch};
    size_t copied = 0;
    Groups tag;
    for (size_t at = 0; at < text.len && !lines->failed && pattern_find(&TAG, text, at, &tag);) {
        const Str name = tag.at[2];
        at = tag.to;
        if (!name.len) {
            at += MIN(str_find(str_from(text, at - strlen("--")), S("-->")), text.len);
            continue;
        }
        buf_add(&out, str_slice(text, copied, tag.from));
        count_steps(&open, tag.from - copied);
        add_tag(&out, &open, name, tag.at[3], tag.at[1].len);
        copied = at;
        if (str_in(name, "script") && !tag.at[1].len && str_last(tag.at[3]) != '/') {
            at += MIN(str_ifind(str_from(text, at), S("</script")), text.len);
        }
    }
    buf_add(&out, str_from(text, copied));
    count_steps(&open, text.len - copied);
    return buf_str(&out);
}

// Gumbo copies open styles with all their attributes, and can be stopped only by its allocator.
typedef struct ParseBudget {
    Lines *lines;
    Arena *arena;
    size_t bytes;
    jmp_buf stop;
} ParseBudget;

static void *allocate(void *data, size_t size) {
    ParseBudget *budget = data;
    budget->bytes += size;
    if (budget->bytes >> 20 >= MOST_MEGABYTES) {
        lines_limit(budget->lines, "megabytes of a page's elements", MOST_MEGABYTES);
        longjmp(budget->stop, 1);
    }
    return arena_alloc(budget->arena, size);
}

static void keep(void *data, void *memory) { (void)data, (void)memory; }

static const GumboNode *parse_within(ParseBudget *budget, Str text) {
    GumboOptions options = kGumboDefaultOptions;
    options.allocator = allocate;
    options.deallocator = keep;
    options.userdata = budget;
    options.max_errors = 0;
    if (setjmp(budget->stop)) {
        return NULL;
    }
    return gumbo_parse_with_options(&options, text.p, text.len)->document;
}

const GumboNode *html_parse(Lines *lines, Arena *scratch, Str text) {
    text = with_tags_mended(lines, scratch, text);
    return lines->failed ? NULL : parse_within(&(ParseBudget){lines, scratch}, text);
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
