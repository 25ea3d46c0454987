#include "sheet/layout.h"

#include "core/unicode.h"
#include "core/words.h"
#include "doc/sentence.h"
#include "sheet/quotes.h"
#include "sheet/table.h"

#include <assert.h>

enum {
    MOST_AHEAD = 60, // passages in which to look for a closing mark, or for the new text after the old
    MOST_TITLES = 4, // above one entry
    ECHO_BYTES = 24, // of a passage of new text that show it to repeat the old
    LEAST_USUAL = 2, // instructions that make an opener the sheet's own
    MOST_HEADING_WORDS = 14,
    LEAST_ENTRY_WORDS = 4,
    LEAST_FULL_BYTES = 50, // of a line that may have been broken for its length
};

// Passages

static bool ends_open(Str text) {
    const Rune last = rune_before(text, text.len);
    return rune_is_word(last) || last == ',' || last == '-' || last == '(';
}

static bool has_figure_early(Str text) { return str_has_digit(str_slice(text, 0, strlen("pages xii-x"))); }

// Whether a line stops at a word that leads into a citation: "as explained in".
static bool leads_on(SheetReader *reader, Str line) {
    arena_reset(&reader->scratch);
    Chart chart = reader_chart(reader, str_trim_set(last_word(line), "("));
    return str_last(line) == ',' || (chart.tokens.len == 2 && chart_fits(&chart, GOAL_CITING, 0, NULL));
}

// Whether a line only says which sentence or paragraph the words under it are from.
static bool is_counted_place(SheetReader *reader, size_t first, size_t at) {
    const Str above = reader->text.lines[first].text;
    if (first + 1 != at || !str_in(last_word(above), "sentence paragraph line")) {
        return false;
    }
    const Look look = reader_look(reader, first, at);
    return look.cues & CUE_TITLE && look.cues & CUE_LISTED;
}

static bool adjoins(const Line *line) {
    const LineKind above = line[-1].kind;
    const bool stands_alone =
        above == LINE_ROW || above == LINE_HEADING || above == LINE_DIVIDER || above == LINE_PICTURE;
    return line->kind == LINE_TEXT && line->gap < GAP_BLOCK && !stands_alone;
}

// Whether a line starts an entry with its place, whatever the line above has left open.
static bool opens_firmly(const Line *line, Look look, bool is_led_to) {
    const bool heads = look.cues & CUE_TITLE && is_one_of(str_last(line->text), "~:");
    return look.cues & (CUE_ORDER | CUE_LABELLED) || heads || (look.cues & CUE_SET_OFF && !is_led_to);
}

// Whether a line after a whole sentence is more of the same paragraph.
static bool is_next_sentence(const Line *line, Look look) {
    const uint32_t starts = CUE_ORDER | CUE_QUESTION | CUE_ANSWER | CUE_PIVOT | CUE_LISTED | CUE_MASTHEAD | CUE_TITLE;
    const bool ends = look.cues & CUE_TITLE && ends_sentence(line->text);
    return (!(look.cues & starts) || ends) && !look.opener && str_last(line[-1].text) != ':';
}

// Whether the line carries on the sentence or the paragraph of the one above.
static bool carries_on(SheetReader *reader, size_t first, size_t at) {
    const Line *line = &reader->text.lines[at];
    const bool lower = rune_is_lower(rune_at(line->text, 0));
    const bool wraps = reader->text.wraps[at];
    const bool open = ends_open(line[-1].text) || (lower && wraps && !ends_statement(line[-1].text));
    const bool may_go_on = open || lower || wraps;
    if (!adjoins(line) || !may_go_on || is_counted_place(reader, first, at)) {
        return false;
    }
    if (open && lower && !has_figure_early(line->text)) {
        return true;
    }
    const Look look = reader_look(reader, at, at + 1);
    const bool leads = open && leads_on(reader, line[-1].text);
    if (look_is_placed(look) && look.opener != OPENER_TITLED) {
        const bool follows = open ? wraps || lower || leads : look.opener != OPENER_PAGE && !(look.cues & CUE_DEMAND);
        return follows && !opens_firmly(line, look, leads);
    }
    if (leads || !open) {
        return leads || is_next_sentence(line, look);
    }
    if (look.cues & (CUE_PIVOT | CUE_ANSWER | CUE_LISTED)) {
        return false;
    }
    if (lower || str_at(line->text, 0) == '(') {
        return true;
    }
    const bool ends_it = line[-1].text.len > LEAST_FULL_BYTES && ends_sentence(line->text) && look.cues & CUE_MASTHEAD;
    return (wraps || ends_it) && !(reader_look(reader, first, at).cues & (CUE_TITLE | CUE_MASTHEAD));
}

static bool is_furniture(const Line *line, Str text) {
    for (size_t i = 0; i < text.len;) {
        if (rune_is_word(rune_next(text, &i))) {
            return line->kind == LINE_PICTURE;
        }
    }
    return line->kind != LINE_ROW;
}

static ListPassage passage_at(SheetReader *reader, size_t from, size_t to) {
    const Line *line = &reader->text.lines[from];
    const Look look = reader_look(reader, from, to);
    const Str text = text_of_lines(&reader->text, from, to);
    const uint32_t cues = look.cues | (line->kind == LINE_BULLET ? CUE_LISTED : 0);
    ListPassage passage = {from, to, line, text, cues, look.opener, reader_cut(reader, from), look_is_placed(look)};
    passage.is_apart = from == 0 || line->gap >= GAP_BLOCK || line->kind != LINE_TEXT || line[-1].kind == LINE_HEADING;
    passage.is_furniture = is_furniture(line, text);
    return passage;
}

static bool is_title(const ListPassage *at, bool is_first) {
    const ListPassage *next = at + 1;
    if (at->line->kind == LINE_HEADING) {
        return !(at->cues & (CUE_DEMAND | CUE_QUESTION | CUE_PIVOT));
    }
    // It may quote the words that the order under it is about.
    const bool heads_order = next->cues & (CUE_ORDER | CUE_PIVOT) && !next->opener && !(next->cues & CUE_LISTED);
    if (at->line->kind == LINE_ROW || !(at->cues & CUE_TITLE) || (at->cues & CUE_QUOTES && !heads_order)) {
        return false;
    }
    // A page with a few words and nothing under it is an entry. So is a name with a value: "Languages: Common, Giant".
    const size_t words = word_count(at->text, MOST_HEADING_WORDS);
    const bool placed = at->placed || at->opener == OPENER_INNER;
    const bool heads_nothing = next->line ? at->opener == OPENER_PAGE && next->opener == OPENER_PAGE : placed;
    const bool has_value = str_find(at->text, S(": ")) != NOT_FOUND && !(at->cues & (CUE_CLUTTER | CUE_SECTION));
    const bool ends_sheet = !next->line && !is_first;
    if ((words >= LEAST_ENTRY_WORDS && heads_nothing) || (ends_sheet && has_value)) {
        return false;
    }
    const bool is_phrase =
        !rune_is_lower(rune_at(at->text, 0)) && !is_one_of(str_last(at->text), ",;") && words <= MOST_HEADING_WORDS;
    const bool named = is_phrase && (!ends_sentence(at->text) || next->cues & CUE_ORDER);
    return placed || named || at->cues & CUE_SECTION;
}

SheetLayout layout_of(Arena *arena, SheetReader *reader, size_t from, size_t to) {
    SheetLayout layout = {reader};
    for (size_t at = from, end = from; at < to; at = end) {
        for (end = at + 1; end < to && !reader_cut(reader, end).before && carries_on(reader, at, end);) {
            end++;
        }
        PUSH(arena, &layout.passages, passage_at(reader, at, end));
    }
    PUSH(arena, &layout.passages, (ListPassage){to, to, .is_furniture = true});
    size_t counts[OPENERS] = {0};
    Opener usual = OPENER_NONE;
    for (ListPassage *at = layout.passages.at; at->line; at++) {
        at->is_title = is_title(at, at == layout.passages.at);
        const bool titles = at->cues & CUE_TITLE && at[1].cues & CUE_DEMAND;
        if (at->placed && (at->cues & (CUE_DEMAND | CUE_LABELLED | CUE_AWAITS) || titles)) {
            usual = ++counts[at->opener] > counts[usual] ? at->opener : usual;
        }
    }
    layout.usual = counts[usual] >= LEAST_USUAL ? usual : OPENER_NONE;
    return layout;
}

// Titles

// Whether the passage starts an entry wherever it stands.
static bool is_entry_start(const SheetLayout *layout, const ListPassage *at) {
    const bool titles = at->cues & CUE_TITLE && at[1].cues & CUE_ORDER;
    const bool demands = at->cues & CUE_DEMAND && (at->opener == layout->usual || !layout->usual);
    return at->placed && (at->cues & (CUE_ORDER | CUE_LABELLED) || titles || demands);
}

static bool stands_alone(const ListPassage *at) {
    return at->is_furniture || at->cues & (CUE_MASTHEAD | CUE_SECTION) || at->cut.before;
}

static bool is_by_title_or_page(const ListPassage *at) {
    return at->opener == OPENER_TITLED || at->opener == OPENER_PAGE;
}

// Whether a title is a part of the one above it. `placed` is whether any of those above gives a place.
static bool is_subtitle(const ListPassage *at, bool placed) {
    const bool narrows = placed || at->opener == OPENER_INNER || str_at(at->text, 0) == '(';
    return narrows && !at->placed && !stands_alone(at) && !(at->cues & CUE_LISTED);
}

const ListPassage *titles_end(const SheetLayout *layout, const ListPassage *at) {
    const ListPassage *body = at;
    for (; body->is_title && body - at < MOST_TITLES; body++) {
        if (body->cues & (CUE_MASTHEAD | CUE_SECTION) || (body > at && !is_subtitle(body, at->placed))) {
            return at;
        }
    }
    if (body == at || stands_alone(body) || body->line->kind == LINE_HEADING) {
        return at;
    }
    const bool cites = !(body->cues & (CUE_SET_OFF | CUE_DEMAND));
    const bool restates = at->placed && !(body->cues & CUE_DEMAND) && body[1].cues & CUE_PIVOT;
    const bool has_own_place = body->placed && !cites && !restates;
    const bool has_own_name = !at->placed && body->opener == OPENER_NAME && body->cues & CUE_ORDER;
    return has_own_place || has_own_name || starts_entry_table(layout->reader, body->from) ? at : body;
}

// Entries

typedef enum ExtentState {
    STATE_AWAITING, // its text is still to come
    STATE_BLOCK,    // in text without quotation marks
    STATE_PROSE,    // no instruction so far
    STATE_DONE,     // after a whole instruction
} ExtentState;

// The entry whose end is sought.
typedef struct EntryExtent {
    const SheetLayout *layout;
    const ListPassage *from, *body;
    const ListPassage *block; // that its text without marks starts in
    const ListPassage *pivot; // that parts old text from new, or NULL
    ExtentState state;
    Opening opening;
    bool own_line; // the block starts its passage
    bool asks;
} EntryExtent;

static void restudy(EntryExtent *entry, const ListPassage *end) {
    const bool awaited = entry->state == STATE_AWAITING;
    const Opening opening = entry->opening = reader_opening(entry->layout->reader, entry->from->from, end->from);
    const bool is_whole = opening.instructs && !opening.in_block && !opening.deletes;
    const bool is_text = awaited && !(end[-1].cues & (CUE_DEMAND | CUE_PIVOT));
    if (end[-1].cues & CUE_AWAITS && !is_text && !is_whole) {
        entry->state = STATE_AWAITING;
        return;
    }
    entry->block = end - 1;
    entry->own_line = awaited;
    if (opening.in_block || (awaited && !opening.instructs)) {
        entry->state = STATE_BLOCK;
    } else {
        entry->state = opening.instructs ? STATE_DONE : STATE_PROSE;
    }
}

// The passage after the one that closes the quotation which is open at `from`, or `from` if none does.
static const ListPassage *past_quotation(const SheetLayout *layout, const ListPassage *from) {
    for (const ListPassage *at = from; at->line && at - from < MOST_AHEAD && !is_entry_start(layout, at); at++) {
        if (closes_quotation(at->text)) {
            return at + 1;
        }
    }
    return from;
}

// Whether a passage cannot be more of an entry's old text.
static bool ends_old_text(const EntryExtent *entry, const ListPassage *at, bool announced) {
    const ListPassage *own = entry->from;
    if (at->cues & CUE_DEMAND || at->cut.before) {
        return true;
    }
    if (announced) {
        return at->cues & CUE_ANNOUNCES && at->placed;
    }
    // An order that gives no place is for the rules that it goes on to quote.
    if (entry->state != STATE_PROSE && own->cues & CUE_AWAITS && !own->opener && at->opener == OPENER_RULE) {
        return false;
    }
    const bool in_text = entry->state == STATE_AWAITING || entry->state == STATE_BLOCK;
    const bool is_awaited = in_text && at[-1].cues & CUE_AWAITS && !(at->cues & (CUE_TITLE | CUE_AWAITS));
    const bool is_peer = at->placed && (at->opener == own->opener || at->cues & CUE_SET_OFF) && !is_awaited;
    const bool may_head = in_text ? at->placed && at->opener == entry->layout->usual : at->placed || !own->placed;
    return at->cues & (CUE_MASTHEAD | CUE_QUESTION) || is_peer || (at->is_title && may_head);
}

// The passage that parts what the entry has so far, as old text, from its new text; or NULL.
static const ListPassage *pivot_ahead(const EntryExtent *entry, const ListPassage *from) {
    for (const ListPassage *at = from; at->line && at - from < MOST_AHEAD; at++) {
        if (at->cues & CUE_PIVOT && !at->placed) {
            return at;
        }
        if (ends_old_text(entry, at, from[-1].cues & CUE_ANNOUNCES)) {
            break;
        }
    }
    return NULL;
}

// New text that starts as a passage of the old did is more of the same.
static bool echoes_old_text(const EntryExtent *entry, const ListPassage *at) {
    Str start = str_slice(at->line->text, 0, ECHO_BYTES);
    if (at->opener == OPENER_RULE && !(at->cues & CUE_DEMAND) && is_digit(str_at(start, 0))) {
        // Its number, with the space after it.
        start = str_slice(start, 0, str_next_word(&(Str){start.p, start.len}).len + 1);
    }
    for (const ListPassage *old = entry->body; entry->pivot && old < entry->pivot; old++) {
        if (str_starts(old->line->text, start)) {
            return true;
        }
    }
    return false;
}

// A heading in a block is a part of it, if the sheet opens its entries otherwise and plain text follows.
static bool heads_part_of_block(const EntryExtent *entry, const ListPassage *at) {
    const Line *own = entry->from->line;
    if (at->line->kind == LINE_HEADING && (own->kind != LINE_HEADING || at->line->level <= own->level)) {
        return false;
    }
    const ListPassage *next = at + 1;
    const bool text_follows =
        !stands_alone(next) && !next->is_title && !next->placed && !(next->cues & (CUE_DEMAND | CUE_QUESTION));
    return text_follows && entry->own_line && entry->from->placed && !entry->opening.single;
}

// Whether a passage is more of the block whatever its cues.
static bool is_bound_to_block(const EntryExtent *entry, const ListPassage *at) {
    const Str above = at->line[-1].text;
    const bool announced = str_last(above) == ':' && !(at->cues & CUE_ORDER);
    const bool adds_up =
        entry->layout->reader->text.wraps[at->from] && ends_open(above) && str_starts(at->line->text, S("+ "));
    // New text may have as many lines as the old.
    const bool within_old = entry->pivot && !at->is_apart && at - entry->pivot < entry->pivot - entry->body;
    const bool mirrors_old = echoes_old_text(entry, at) || (within_old && !(at->cues & CUE_DEMAND) && !at->placed);
    return at->line->kind == LINE_ROW || announced || adds_up || mirrors_old;
}

static bool block_goes_on(const EntryExtent *entry, const ListPassage *at) {
    const Opening *opening = &entry->opening;
    const Opener usual = entry->layout->usual;
    const bool demands = at->cues & CUE_DEMAND;
    assert(entry->block);
    if (is_bound_to_block(entry, at)) {
        return true;
    }
    if (at->cues & (CUE_ORDER | CUE_QUESTION | CUE_CLUTTER) || (at->opener && demands)) {
        return false;
    }
    if (at->placed && at->cues & CUE_SET_OFF) {
        const bool of_rules = entry->own_line && at->opener == entry->block->opener && !is_by_title_or_page(at);
        return of_rules && (opening->several || (usual && usual != at->opener));
    }
    const bool in_list = entry->own_line && at[-1].cues & CUE_LISTED;
    if (at->cues & CUE_LISTED && (in_list || !(entry->from->cues & CUE_LISTED))) {
        const bool heads_order = at->cues & CUE_TITLE && at[1].cues & CUE_ORDER && !at[1].placed;
        return !opening->small && !demands && !heads_order;
    }
    if (at->cues & CUE_LISTED || demands || at->opener == OPENER_LABEL) {
        return at->opener == OPENER_LABEL && !at->is_apart && !demands;
    }
    if (at->is_title) {
        return !opening->small && heads_part_of_block(entry, at);
    }
    if (!at->is_apart) {
        return !(opening->small && at->opener == OPENER_NAME && ends_sentence(at->line[-1].text));
    }
    const bool set_in = at->line->indent > entry->from->line->indent && at->line->indent == entry->block->line->indent;
    const bool has_room = !opening->small && (!opening->single || entry->pivot || set_in);
    return opening->several || (has_room && at->line->gap < GAP_WIDE);
}

static bool starts_afresh(const ListPassage *at) {
    const bool cites = at->placed && !(at->cues & (CUE_SET_OFF | CUE_DEMAND)) && !at->is_apart;
    return (at->opener >= OPENER_INNER && !cites) || at->cues & (CUE_ORDER | CUE_QUESTION) || at->is_title;
}

static bool prose_goes_on(const EntryExtent *entry, const ListPassage *at) {
    const ListPassage *own = entry->from;
    const char above = str_last(at->line[-1].text);
    const bool answers = at->cues & CUE_ANSWER || (above == '?' && !starts_afresh(at));
    if (at->line->kind == LINE_ROW || (entry->asks && answers)) {
        return true;
    }
    if (at->cues & CUE_LISTED) {
        const bool owns_list = above == ':' || (at > entry->body + 1 && at[-1].cues & CUE_LISTED);
        return owns_list && !(at->cues & CUE_DEMAND) && !at->placed;
    }
    if (starts_afresh(at) || at->cues & CUE_CLUTTER) {
        return false;
    }
    if (at->opener == OPENER_LABEL || at->opener == OPENER_NAME) {
        const bool is_inner = own->placed && own->opener == entry->layout->usual;
        return !(at->cues & CUE_DEMAND) && !at->is_apart && (is_inner || at->cues & CUE_REASON);
    }
    // Each of two paragraphs that asks for a change is an entry.
    const bool both_ask = entry->body->cues & (CUE_DEMAND | CUE_COMPLAINT) && at->cues & (CUE_DEMAND | CUE_COMPLAINT);
    const bool has_head = own->opener || entry->body > own || entry->asks;
    return !at->is_apart || (!both_ask && has_head && at->line->gap < GAP_WIDE);
}

static bool remark_follows(const ListPassage *at) {
    if (at->cues & CUE_REASON && !at->placed) {
        return !(at->cues & CUE_CLUTTER && at->is_apart);
    }
    const bool plain = !at->opener && !(at->cues & (CUE_DEMAND | CUE_LISTED | CUE_CLUTTER));
    return plain && !starts_afresh(at) && !at->is_apart;
}

// Words that make no sentence may say where the order under them is for: "Page 45 - Remove Casualties".
static bool is_under_caption(const EntryExtent *entry, const ListPassage *at) {
    const Opening *opening = &entry->opening;
    const Str above = at->line[-1].text;
    const bool is_caption = at == entry->body + 1 && entry->from->placed && rune_is_word(rune_before(above, above.len));
    const bool says_little = entry->state == STATE_PROSE || (opening->deletes && !opening->small && !opening->single);
    const bool is_bare_order = at->cues & CUE_ORDER && !at->opener && !at->is_apart;
    return is_caption && says_little && is_bare_order;
}

static bool goes_on(const EntryExtent *entry, const ListPassage *at) {
    if (entry->state == STATE_AWAITING) {
        const bool is_item = at->cues & CUE_LISTED && (at->cues & CUE_ORDER || (at->opener && at->cues & CUE_DEMAND));
        return !is_entry_start(entry->layout, at) && !is_item && !(at->cues & CUE_QUESTION && at->opener);
    }
    if (stands_alone(at) && !(at->cues & CUE_REASON) && !echoes_old_text(entry, at)) {
        return false;
    }
    if (at->cues & CUE_SEQUEL || is_under_caption(entry, at)) {
        return true;
    }
    const bool is_peer = at->cues & CUE_TITLE && at->opener == entry->from->opener && is_by_title_or_page(at);
    if (is_peer && !echoes_old_text(entry, at)) {
        return false;
    }
    if (entry->state == STATE_BLOCK) {
        return (at->cues & CUE_REASON && !at->placed) || block_goes_on(entry, at);
    }
    return entry->state == STATE_PROSE ? prose_goes_on(entry, at) : remark_follows(at);
}

// Whether what the entry has so far may be its old text.
static bool may_be_old(const EntryExtent *entry, const ListPassage *at) {
    if (entry->state == STATE_DONE) {
        return entry->opening.deletes && at->cues & CUE_PIVOT;
    }
    return entry->state != STATE_BLOCK || !entry->opening.instructs || entry->opening.deletes;
}

// The passage after those that join the entry together with `at`; `at` if it does not join.
static const ListPassage *take(EntryExtent *entry, const ListPassage *at) {
    if (!entry->pivot && !entry->asks && may_be_old(entry, at)) {
        entry->pivot = pivot_ahead(entry, at);
        if (entry->pivot) {
            entry->state = STATE_PROSE;
            return entry->pivot + 1;
        }
    }
    return !at->is_furniture && goes_on(entry, at) ? at + 1 : at;
}

const ListPassage *entry_end(const SheetLayout *layout, const ListPassage *from, const ListPassage *body) {
    assert(body->line);
    EntryExtent entry = {layout, from, body, .state = STATE_PROSE, .asks = body->cues & CUE_QUESTION};
    const ListPassage *end = body + 1;
    while (end->line && end->from < from->cut.end) {
        end++;
    }
    while (end->line && !from->cut.end) {
        const uint32_t last = end[-1].cues;
        const bool is_first = end == body + 1;
        const ListPassage *closed = last & CUE_UNCLOSED ? past_quotation(layout, end) : end;
        if (!closed->line || (is_entry_start(layout, closed) && !(last & CUE_AWAITS))) {
            return closed;
        }
        const bool changes = entry.state == STATE_AWAITING || last & (CUE_DEMAND | CUE_PIVOT) || closed > end;
        if (!entry.asks && (is_first || changes)) {
            restudy(&entry, closed);
        }
        if (!is_first && last & CUE_REASON && entry.state == STATE_BLOCK) {
            entry.state = STATE_PROSE;
        }
        end = closed->cut.before ? closed : take(&entry, closed);
        if (end == closed) {
            break;
        }
    }
    return end;
}
