#include "read/html/parse.h"

#include "core/pattern.h"
#include "read/html/html.h"
#include "read/html/tags.h"

#include <setjmp.h>

enum { MOST_MEGABYTES = 2048 };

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
    text = tags_mended(lines, scratch, text);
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
