// Contents lists and indexes, whose entries show rule numbers but are no rules.
#include "shape/shaper.h"

#include "core/pattern.h"

enum { LONGEST_ENTRY = 140, FEWEST_ENTRIES = 4 };

PATTERN(PAGE_AT_END, "(?<![ \\t._…])([ \\t._…]++)(\\d++)$");

// How an entry ends.
typedef struct PageRef {
    size_t from; // where its dots and page number start; the text's length if it has none
    bool dotted;
} PageRef;

static PageRef page_ref(Str text) {
    Groups found;
    if (!is_digit(str_last(text)) || !pattern_find(&PAGE_AT_END, text, 0, &found)) {
        return (PageRef){text.len};
    }
    const Str gap = found.at[1];
    const size_t dots = gap.len - char_count(gap, ' ') - char_count(gap, '\t'); // "…" has three bytes
    const bool is_decimal = dots == 1 && is_digit(str_at(text, found.from - 1));
    const bool is_page = found.from > 0 && found.at[2].len <= 4 && !is_decimal;
    return (PageRef){is_page ? found.from : text.len, dots >= 4};
}

static bool has_leader(const Line *line) { return page_ref(line->text).dotted; }
static bool has_page(const Line *line) { return page_ref(line->text).from < line->text.len; }
static bool is_text(const Line *line) { return line->kind == LINE_TEXT || line->kind == LINE_BULLET; }
static bool is_short_and_open(const Line *line) {
    return line->text.len <= LONGEST_ENTRY && str_last(line->text) != '.';
}

static bool is_contents_title(const Line *line) {
    enum { LONGEST = 20 };
    return line->text.len <= LONGEST && (line->kind == LINE_TEXT || line->kind == LINE_HEADING) &&
           names_contents(str_trim_set(line->text, ":"));
}

static bool could_be_entry(const Line *line) {
    if (line->kind == LINE_HEADING) {
        return has_leader(line) || (has_page(line) && lead_of(line, true).kind == LEAD_NUMBER);
    }
    const bool is_title = is_short_and_open(line) && (!ends_sentence(line->text) || reads_as_title(line->text));
    return is_text(line) && (is_title || has_leader(line));
}

static Str entry_name(Shaper *shaper, const Line *line) {
    const PageRef page = page_ref(line->text);
    const Str name = str_slice(line->text, 0, page.from);
    const bool keeps_figure = !page.dotted && word_count(name, 1) == 1 && line->text.len - name.len < 3 &&
                              lead_of(line, true).kind == LEAD_NUMBER; // "Chapter 3"
    return fold_name(shaper->scratch, keeps_figure ? line->text : name);
}

// The list ends before prose, or where the book starts by repeating an entry. Returns the line after it.
static size_t list_under_title(Shaper *shaper, size_t from) {
    const Line *lines = shaper->lines;
    Map seen = {0};
    size_t end = from;
    size_t paged = 0;
    for (; end < shaper->count && could_be_entry(&lines[end]); end++) {
        const Line *line = &lines[end];
        const Line **first = (const Line **)map_slot(shaper->scratch, &seen, entry_name(shaper, line));
        const bool may_open_book = *first && (*first < &lines[from] + 3 || lead_of(*first, true).kind);
        *first = *first ? *first : line;
        paged += has_page(line);
        if (may_open_book && !has_leader(line) && line->gap != GAP_NONE) {
            break;
        }
    }
    if (paged * 2 > end - from) {
        while (!has_page(&lines[end - 1])) {
            end--;
        }
    } else if (end < shaper->count && lines[end].kind == LINE_TEXT && !could_be_entry(&lines[end])) {
        // Give back the first lines of the paragraph that stopped the list, and the heading above it.
        size_t start = end;
        while (start > from && lines[start].gap == GAP_NONE && lines[start].kind == LINE_TEXT) {
            start--;
        }
        end = start > from ? start : end;
        end -= end > from + 1 && lines[end - 1].gap != GAP_NONE && lines[end - 1].kind == LINE_TEXT &&
               (lines[end - 1].flags & LINE_PLAIN);
    }
    return end - from >= 2 ? end : from;
}

static bool is_numbered_title(const Line *line, Lead *lead) {
    if (!is_text(line) || !is_short_and_open(line)) {
        return false;
    }
    *lead = lead_of(line, true);
    return lead->kind == LEAD_NUMBER && reads_as_title(str_from(line->text, lead->length));
}

// Whether most of these lines are there again further on, by their number and first word.
static bool recur_later(Shaper *shaper, Map *last, size_t from, size_t to) {
    for (size_t i = last->len ? shaper->count : 0; i < shaper->count; i++) {
        const Lead lead = lead_of(&shaper->lines[i], true);
        if (lead.kind == LEAD_NUMBER) {
            *map_slot(shaper->scratch, last, lead.bare) = (void *)&shaper->lines[i];
        }
    }
    size_t recurring = 0;
    for (size_t i = from; i < to; i++) {
        const Lead lead = lead_of(&shaper->lines[i], true);
        const Line *later = map_get(last, lead.bare);
        const Str word = opening_word(str_from(shaper->lines[i].text, lead.length));
        recurring += later && later >= &shaper->lines[to] &&
                     str_istarts(str_from(later->text, lead_of(later, true).length), word);
    }
    return recurring * 3 >= (to - from) * 2;
}

// Numbered titles, one after another, that the book goes on to repeat. Returns the line after them.
static size_t numbered_titles_end(const Shaper *shaper, size_t from, size_t *dotted) {
    Lead first = {0};
    Lead lead = {0};
    size_t end = from;
    for (; end < shaper->count && is_numbered_title(&shaper->lines[end], &lead); end++) {
        if (end > from && str_eq(lead.bare, first.bare)) {
            break;
        }
        first = end == from ? lead : first;
        *dotted += lead.parts > 1;
    }
    return end;
}

void find_contents(Shaper *shaper) {
    Map last = {0};
    for (size_t at = 0; at < shaper->count;) {
        size_t from = at;
        size_t end = 0;
        size_t dotted = 0;
        if (is_contents_title(&shaper->lines[at])) {
            end = list_under_title(shaper, ++from);
        } else if (has_leader(&shaper->lines[at]) && lead_of(&shaper->lines[at], true).parts > 1) {
            end = at + 1;
        } else {
            end = numbered_titles_end(shaper, at, &dotted);
            const bool enough = end - at >= FEWEST_ENTRIES ||
                                (end - at > 1 && has_page(&shaper->lines[at]) && has_page(&shaper->lines[end - 1]));
            from = enough && dotted && recur_later(shaper, &last, at, end) ? at : end;
        }
        for (size_t i = from; i < end; i++) {
            shaper->listed[i] = true;
        }
        at = MAX(end, at + 1);
    }
}
