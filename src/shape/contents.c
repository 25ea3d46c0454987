// Contents lists and indexes, whose entries show rule numbers but are no rules.
#include "core/unicode.h"
#include "doc/sentence.h"
#include "shape/shaper.h"

enum { LONGEST_ENTRY = 140, FEWEST_ENTRIES = 4 };

// Where the dots and the page number that end an entry start; the text's length if it has none.
static size_t page_start(Str text, bool *dotted) {
    size_t end = text.len;
    while (is_digit(str_at(text, end - 1))) {
        end--;
    }
    const size_t digits = text.len - end;
    size_t dots = 0;
    for (;;) {
        const bool ellipsis = str_ends(str_slice(text, 0, end), S("…"));
        if (!ellipsis && !is_one_of(str_at(text, end - 1), ". \t_")) {
            break;
        }
        dots += ellipsis ? 3 : text.p[end - 1] == '.' || text.p[end - 1] == '_';
        end -= ellipsis ? strlen("…") : 1;
    }
    *dotted = digits && dots >= 4;
    return digits && digits <= 4 && end && end + digits < text.len && (dots != 1 || !is_digit(text.p[end - 1]))
               ? end
               : text.len;
}

static bool has_leader(const Line *line) {
    bool dotted = false;
    return is_digit(str_last(line->text)) && page_start(line->text, &dotted) && dotted;
}

static bool has_page(const Line *line) {
    bool dotted = false;
    return page_start(line->text, &dotted) < line->text.len;
}

static bool is_contents_title(const Line *line) {
    enum { LONGEST = 20 };
    if (line->text.len > LONGEST || (line->kind != LINE_TEXT && line->kind != LINE_HEADING)) {
        return false;
    }
    const Str text = str_trim_set(line->text, ":");
    return !starts_lower(text) && (str_in(text, "contents index") || str_ieq(text, S("table of contents")));
}

static bool could_be_entry(const Line *line) {
    if (line->kind == LINE_HEADING) {
        return has_leader(line) || (has_page(line) && lead_of(line, true).kind == LEAD_NUMBER);
    }
    return (line->kind == LINE_TEXT || line->kind == LINE_BULLET) &&
           (has_leader(line) || (line->text.len <= LONGEST_ENTRY && str_last(line->text) != '.' &&
                                 (!ends_sentence(line->text) || reads_as_title(line->text))));
}

static Str entry_name(Shaper *shaper, const Line *line) {
    bool dotted = false;
    const size_t end = page_start(line->text, &dotted);
    const bool keeps_figure = !dotted && word_count(str_slice(line->text, 0, end), 1) == 1 &&
                              line->text.len - end < 3 && lead_of(line, true).kind == LEAD_NUMBER; // "Chapter 3"
    return fold_name(shaper->scratch, str_slice(line->text, 0, keeps_figure ? line->text.len : end));
}

// The list ends before prose, or where the book starts by repeating an entry. Returns the line after it.
static size_t list_under_title(Shaper *shaper, size_t from) {
    const Line *lines = shaper->lines;
    Map seen = {0};
    size_t end = from;
    size_t paged = 0;
    bool repeats = false;
    for (; end < shaper->count && !repeats && could_be_entry(&lines[end]); end += !repeats) {
        void **slot = map_slot(shaper->scratch, &seen, entry_name(shaper, &lines[end]));
        repeats = *slot == shaper && !has_leader(&lines[end]) && lines[end].gap != GAP_NONE;
        *slot = *slot ? *slot : end < from + 3 || lead_of(&lines[end], true).kind ? (void *)shaper : (void *)&seen;
        paged += has_page(&lines[end]);
    }
    if (paged * 2 > end - from) {
        while (!has_page(&lines[end - 1])) {
            end--;
        }
    } else if (!repeats && end < shaper->count && lines[end].kind == LINE_TEXT) {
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
    if (line->text.len > LONGEST_ENTRY || str_last(line->text) == '.' ||
        (line->kind != LINE_TEXT && line->kind != LINE_BULLET)) {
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
        Str words = str_from(shaper->lines[i].text, lead.length);
        recurring += later && later >= &shaper->lines[to] &&
                     str_istarts(str_from(later->text, lead_of(later, true).length), str_next_word(&words));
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
