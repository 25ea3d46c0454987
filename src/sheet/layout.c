#include "sheet/layout.h"

#include "core/unicode.h"
#include "core/words.h"
#include "doc/sentence.h"
#include "sheet/quotes.h"
#include "sheet/table.h"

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
    Chart chart =
        chart_new(&reader->scratch, lex(&reader->scratch, str_trim_set(last_word(line), "("), (LexOptions){0}));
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

// Whether the line carries on the sentence or the paragraph of the one above.
static bool carries_on(SheetReader *reader, size_t first, size_t at) {
    const Line *line = &reader->text.lines[at];
    const bool adjoins = line->kind == LINE_TEXT && line->gap < GAP_BLOCK && line[-1].kind != LINE_ROW &&
                         line[-1].kind != LINE_HEADING && line[-1].kind != LINE_DIVIDER &&
                         line[-1].kind != LINE_PICTURE;
    const bool lower = rune_is_lower(rune_at(line->text, 0));
    const bool open = ends_open(line[-1].text) || (lower && reader->text.wraps[at] && !ends_sentence(line[-1].text) &&
                                                   str_last(line[-1].text) != ':');
    if (!adjoins || !(open || lower || reader->text.wraps[at]) || is_counted_place(reader, first, at)) {
        return false;
    }
    if (open && lower && !has_figure_early(line->text)) {
        return true;
    }
    const Look look = reader_look(reader, at, at + 1);
    const bool leads = open && leads_on(reader, line[-1].text);
    if (look_is_placed(look) && look.opener != OPENER_TITLED) {
        const bool heads = look.cues & CUE_TITLE && is_one_of(str_last(line->text), "~:");
        const bool firm = look.cues & (CUE_ORDER | CUE_LABELLED) || heads || (look.cues & CUE_SET_OFF && !leads);
        const bool follows =
            open ? reader->text.wraps[at] || lower || leads : look.opener != OPENER_PAGE && !(look.cues & CUE_DEMAND);
        return !firm && follows;
    }
    if (leads) {
        return true;
    }
    if (!open) {
        const uint32_t starts =
            CUE_ORDER | CUE_QUESTION | CUE_ANSWER | CUE_PIVOT | CUE_LISTED | CUE_MASTHEAD | CUE_TITLE;
        const bool ends = look.cues & CUE_TITLE && ends_sentence(line->text);
        return (!(look.cues & starts) || ends) && !look.opener && str_last(line[-1].text) != ':';
    }
    const bool ends_it = line[-1].text.len > LEAST_FULL_BYTES && ends_sentence(line->text) && look.cues & CUE_MASTHEAD;
    if (look.cues & (CUE_PIVOT | CUE_ANSWER | CUE_LISTED) ||
        !(reader->text.wraps[at] || lower || ends_it || str_at(line->text, 0) == '(')) {
        return false;
    }
    const bool under_title = reader_look(reader, first, at).cues & (CUE_TITLE | CUE_MASTHEAD);
    return !under_title || lower || str_at(line->text, 0) == '(';
}

static Opener usual_opener(const Layout *layout) {
    size_t counts[OPENERS] = {0};
    Opener usual = OPENER_NONE;
    for (size_t at = 0; at < layout->passages.len; at++) {
        const Look look = layout->passages.at[at].look;
        const bool titles = look.cues & CUE_TITLE && passage_has(layout, at + 1, CUE_DEMAND);
        if (look_is_placed(look) && (look.cues & (CUE_DEMAND | CUE_LABELLED | CUE_AWAITS) || titles)) {
            usual = ++counts[look.opener] > counts[usual] ? look.opener : usual;
        }
    }
    return counts[usual] >= LEAST_USUAL ? usual : OPENER_NONE;
}

Layout layout_of(Arena *arena, SheetReader *reader, size_t from, size_t to) {
    Layout layout = {reader};
    for (size_t at = from, end = from; at < to; at = end) {
        for (end = at + 1; end < to && !reader_cut(reader, end).before && carries_on(reader, at, end);) {
            end++;
        }
        Look look = reader_look(reader, at, end);
        look.cues |= reader->text.lines[at].kind == LINE_BULLET ? CUE_LISTED : 0;
        PUSH(arena, &layout.passages, (Passage){at, end, look});
    }
    layout.usual = usual_opener(&layout);
    return layout;
}

Str passages_text(const Layout *layout, size_t from, size_t to) {
    return text_of_lines(&layout->reader->text, layout->passages.at[from].from, layout->passages.at[to - 1].to);
}

static Look look_in(const Layout *layout, size_t at) { return layout->passages.at[at].look; }

bool passage_is_furniture(const Layout *layout, size_t at) {
    const Line *line = passage_line(layout, at);
    const Str text = passages_text(layout, at, at + 1);
    for (size_t i = 0; i < text.len;) {
        if (rune_is_word(rune_next(text, &i))) {
            return line->kind == LINE_PICTURE;
        }
    }
    return line->kind != LINE_ROW;
}

static bool is_apart(const Layout *layout, size_t at) {
    const Line *line = passage_line(layout, at);
    return line->gap >= GAP_BLOCK || line->kind != LINE_TEXT || line[-1].kind == LINE_HEADING;
}

// Titles

bool passage_is_title(const Layout *layout, size_t at) {
    if (at >= layout->passages.len || passage_line(layout, at)->kind == LINE_ROW) {
        return false;
    }
    const Look look = look_in(layout, at);
    if (passage_line(layout, at)->kind == LINE_HEADING) {
        return !(look.cues & (CUE_DEMAND | CUE_QUESTION | CUE_PIVOT));
    }
    // It may quote the words that the order under it is about.
    if (look.cues & CUE_QUOTES && (!passage_has(layout, at + 1, CUE_ORDER | CUE_PIVOT) ||
                                   look_in(layout, at + 1).opener || passage_has(layout, at + 1, CUE_LISTED))) {
        return false;
    }
    const Str text = passages_text(layout, at, at + 1);
    const bool placed = look_is_placed(look) || look.opener == OPENER_INNER;
    const bool named = !rune_is_lower(rune_at(text, 0)) && !is_one_of(str_last(text), ",;") &&
                       (!ends_sentence(text) || passage_has(layout, at + 1, CUE_ORDER)) &&
                       word_count(text, MOST_HEADING_WORDS) <= MOST_HEADING_WORDS;
    // A page with a few words and nothing under it is an entry.
    const bool is_last = at + 1 == layout->passages.len;
    const bool heads_nothing = look.opener == OPENER_PAGE && (is_last || look_in(layout, at + 1).opener == OPENER_PAGE);
    const bool has_words = word_count(text, LEAST_ENTRY_WORDS) >= LEAST_ENTRY_WORDS;
    // So is a name with a value: "Languages: Common, Giant".
    if (is_last && at > 0 && str_find(text, S(": ")) != NOT_FOUND && !(look.cues & (CUE_CLUTTER | CUE_SECTION))) {
        return false;
    }
    return look.cues & CUE_TITLE && (placed || named || look.cues & CUE_SECTION) &&
           !(has_words && (heads_nothing || (is_last && placed)));
}

// Whether the passage starts an entry wherever it stands.
static bool is_entry_start(const Layout *layout, size_t at) {
    const Look look = look_in(layout, at);
    const bool titles = look.cues & CUE_TITLE && passage_has(layout, at + 1, CUE_ORDER);
    return look_is_placed(look) && (look.cues & (CUE_ORDER | CUE_LABELLED) || titles ||
                                    (look.cues & CUE_DEMAND && (look.opener == layout->usual || !layout->usual)));
}

static bool stands_alone(const Layout *layout, size_t at) {
    return at >= layout->passages.len || passage_is_furniture(layout, at) ||
           passage_has(layout, at, CUE_MASTHEAD | CUE_SECTION) ||
           reader_cut(layout->reader, layout->passages.at[at].from).before;
}

size_t titles_end(const Layout *layout, size_t at) {
    size_t end = at;
    bool placed = false;
    for (; passage_is_title(layout, end) && end - at < MOST_TITLES; end++) {
        const Look look = look_in(layout, end);
        const bool follows_name =
            end > at && look.opener != OPENER_INNER && !placed && str_at(passage_line(layout, end)->text, 0) != '(';
        const bool heads_item = end > at && passage_has(layout, end, CUE_LISTED);
        if (look.cues & (CUE_MASTHEAD | CUE_SECTION) ||
            (end > at && (look_is_placed(look) || stands_alone(layout, end))) || follows_name || heads_item) {
            return at;
        }
        placed = placed || look_is_placed(look);
    }
    if (end == at || stands_alone(layout, end) || passage_line(layout, end)->kind == LINE_HEADING) {
        return at;
    }
    const Look body = look_in(layout, end);
    const bool cites = !(body.cues & (CUE_SET_OFF | CUE_DEMAND));
    const bool restates = placed && !(body.cues & CUE_DEMAND) && passage_has(layout, end + 1, CUE_PIVOT);
    const bool has_own_place = look_is_placed(body) && !cites && !restates;
    const bool is_table = passage_line(layout, end)->kind == LINE_ROW &&
                          starts_entry_table(layout->reader, layout->passages.at[end].from);
    return has_own_place || is_table || (!placed && body.opener == OPENER_NAME && body.cues & CUE_ORDER) ? at : end;
}

// Entries

typedef enum State {
    STATE_AWAITING, // its text is still to come
    STATE_BLOCK,    // in text without quotation marks
    STATE_PROSE,    // no instruction so far
    STATE_DONE,     // after a whole instruction
} State;

// The entry whose end is sought.
typedef struct Cut {
    const Layout *layout;
    size_t from, body;
    State state;
    Opening opening;
    size_t block;  // the passage that the block starts in
    bool own_line; // and starts
    size_t pivot;  // the passage that parts old text from new, or 0
    bool asks;
} Cut;

static void restudy(Cut *cut, size_t end) {
    const Layout *layout = cut->layout;
    const bool awaited = cut->state == STATE_AWAITING;
    arena_reset(&layout->reader->scratch);
    cut->opening = entry_opening(&layout->reader->builder, passages_text(layout, cut->from, end));
    const bool is_whole = cut->opening.instructs && !cut->opening.in_block && !cut->opening.deletes;
    const bool is_text = awaited && !passage_has(layout, end - 1, CUE_DEMAND | CUE_PIVOT);
    if (passage_has(layout, end - 1, CUE_AWAITS) && !is_text && !is_whole) {
        cut->state = STATE_AWAITING;
        return;
    }
    cut->block = end - 1;
    cut->own_line = awaited;
    if (cut->opening.in_block || (awaited && !cut->opening.instructs)) {
        cut->state = STATE_BLOCK;
    } else {
        cut->state = cut->opening.instructs ? STATE_DONE : STATE_PROSE;
    }
}

// The passage after the one that closes the quotation which is open at `at`, or `at` if none does.
static size_t past_quotation(const Layout *layout, size_t at) {
    for (size_t i = at; i < MIN(layout->passages.len, at + MOST_AHEAD) && !is_entry_start(layout, i); i++) {
        if (closes_quotation(passages_text(layout, i, i + 1))) {
            // Each paragraph of a quotation may open it again.
            return i + 1;
        }
    }
    return at;
}

// Whether a passage cannot be more of an entry's old text.
static bool ends_old_text(const Cut *cut, size_t at, bool announced) {
    const Layout *layout = cut->layout;
    const Look look = look_in(layout, at);
    const Look own = look_in(layout, cut->from);
    if (look.cues & CUE_DEMAND || reader_cut(layout->reader, layout->passages.at[at].from).before) {
        return true;
    }
    if (announced) {
        return look.cues & CUE_ANNOUNCES && look_is_placed(look);
    }
    const bool in_text = cut->state == STATE_AWAITING || cut->state == STATE_BLOCK;
    const bool is_first = at > 0 && passage_has(layout, at - 1, CUE_AWAITS);
    // An order that gives no place is for the rules that it goes on to quote.
    if (cut->state != STATE_PROSE && own.cues & CUE_AWAITS && !own.opener && look.opener == OPENER_RULE) {
        return false;
    }
    const bool is_peer = look_is_placed(look) && (look.opener == own.opener || look.cues & CUE_SET_OFF) &&
                         (!in_text || !is_first || look.cues & (CUE_TITLE | CUE_AWAITS));
    const bool heads =
        passage_is_title(layout, at) && (!in_text || (look_is_placed(look) && look.opener == layout->usual));
    return look.cues & (CUE_MASTHEAD | CUE_QUESTION) || is_peer ||
           (heads && (look_is_placed(look) || !look_is_placed(own)));
}

// The passage that parts what the entry has so far, as old text, from its new text; or 0.
static size_t pivot_ahead(const Cut *cut, size_t at) {
    const Layout *layout = cut->layout;
    const bool announced = passage_has(layout, at - 1, CUE_ANNOUNCES);
    for (size_t i = at; i < MIN(layout->passages.len, at + MOST_AHEAD) && !cut->pivot && !cut->asks; i++) {
        if (passage_has(layout, i, CUE_PIVOT) && !look_is_placed(look_in(layout, i))) {
            return i;
        }
        if (ends_old_text(cut, i, announced)) {
            break;
        }
    }
    return 0;
}

// New text that starts as a passage of the old did is more of the same.
static bool echoes_old_text(const Cut *cut, size_t at) {
    Str start = str_slice(passage_line(cut->layout, at)->text, 0, ECHO_BYTES);
    const Look look = look_in(cut->layout, at);
    if (look.opener == OPENER_RULE && !(look.cues & CUE_DEMAND) && is_digit(str_at(start, 0))) {
        // Its number, with the space after it.
        start = str_slice(start, 0, str_next_word(&(Str){start.p, start.len}).len + 1);
    }
    for (size_t i = cut->body; i < cut->pivot; i++) {
        if (str_starts(passage_line(cut->layout, i)->text, start)) {
            return true;
        }
    }
    return false;
}

// A heading in a block is a part of it, if the sheet opens its entries otherwise and plain text follows.
static bool heads_part_of_block(const Cut *cut, size_t at) {
    const Layout *layout = cut->layout;
    const Line *own = passage_line(layout, cut->from);
    const Line *line = passage_line(layout, at);
    if (line->kind == LINE_HEADING && (own->kind != LINE_HEADING || line->level <= own->level)) {
        return false;
    }
    const size_t next = at + 1;
    const bool text_follows = !stands_alone(layout, next) && !passage_is_title(layout, next) &&
                              !look_is_placed(look_in(layout, next)) &&
                              !passage_has(layout, next, CUE_DEMAND | CUE_QUESTION);
    return text_follows && cut->own_line && look_is_placed(look_in(layout, cut->from)) && !cut->opening.single;
}

static bool block_goes_on(const Cut *cut, size_t at) {
    const Layout *layout = cut->layout;
    const Look look = look_in(layout, at);
    const Look start = look_in(layout, cut->block);
    const Line *line = passage_line(layout, at);
    if (line->kind == LINE_ROW || (str_last(line[-1].text) == ':' && !(look.cues & CUE_ORDER)) ||
        echoes_old_text(cut, at)) {
        return true;
    }
    if (layout->reader->text.wraps[layout->passages.at[at].from] && ends_open(line[-1].text) &&
        str_starts(line->text, S("+ "))) {
        return true;
    }
    // New text may have as many lines as the old, whatever they look like.
    const bool within_old = cut->pivot && !is_apart(layout, at) && at - cut->pivot < cut->pivot - cut->body;
    if (within_old && !(look.cues & CUE_DEMAND) && !look_is_placed(look)) {
        return true;
    }
    if (look.cues & (CUE_ORDER | CUE_QUESTION | CUE_CLUTTER) || (look.opener && look.cues & CUE_DEMAND)) {
        return false;
    }
    if (look_is_placed(look) && look.cues & CUE_SET_OFF) {
        const bool of_rules =
            cut->own_line && look.opener == start.opener && look.opener != OPENER_PAGE && look.opener != OPENER_TITLED;
        return of_rules && (cut->opening.several || (layout->usual != look.opener && layout->usual));
    }
    const bool in_list = cut->own_line && passage_has(layout, at - 1, CUE_LISTED);
    if (look.cues & CUE_LISTED && (in_list || !passage_has(layout, cut->from, CUE_LISTED))) {
        const bool heads_order =
            look.cues & CUE_TITLE && passage_has(layout, at + 1, CUE_ORDER) && !look_is_placed(look_in(layout, at + 1));
        return !cut->opening.small && !(look.cues & CUE_DEMAND) && !heads_order;
    }
    if (look.cues & (CUE_LISTED | CUE_DEMAND) || look.opener == OPENER_LABEL) {
        return look.opener == OPENER_LABEL && !is_apart(layout, at) && !(look.cues & CUE_DEMAND);
    }
    if (passage_is_title(layout, at)) {
        return !cut->opening.small && heads_part_of_block(cut, at);
    }
    if (!is_apart(layout, at)) {
        return !(cut->opening.small && look.opener == OPENER_NAME && ends_sentence(line[-1].text));
    }
    const bool set_in = line->indent > passage_line(layout, cut->from)->indent &&
                        line->indent == passage_line(layout, cut->block)->indent;
    const bool has_room = !cut->opening.small && (!cut->opening.single || cut->pivot || set_in);
    return cut->opening.several || (has_room && line->gap < GAP_WIDE);
}

static bool starts_afresh(const Layout *layout, size_t at) {
    const Look look = look_in(layout, at);
    const bool cites = look_is_placed(look) && !(look.cues & (CUE_SET_OFF | CUE_DEMAND)) && !is_apart(layout, at);
    const bool opens = look.opener >= OPENER_INNER && !cites;
    return opens || look.cues & (CUE_ORDER | CUE_QUESTION) || passage_is_title(layout, at);
}

static bool prose_goes_on(const Cut *cut, size_t at) {
    const Layout *layout = cut->layout;
    const Look look = look_in(layout, at);
    const Look own = look_in(layout, cut->from);
    const Line *line = passage_line(layout, at);
    const bool apart = is_apart(layout, at);
    if (line->kind == LINE_ROW) {
        return true;
    }
    if (cut->asks && (look.cues & CUE_ANSWER || (str_last(line[-1].text) == '?' && !starts_afresh(layout, at)))) {
        return true;
    }
    if (look.cues & CUE_LISTED) {
        const bool owns_list =
            str_last(line[-1].text) == ':' || (at > cut->body + 1 && passage_has(layout, at - 1, CUE_LISTED));
        return owns_list && !(look.cues & CUE_DEMAND) && !look_is_placed(look);
    }
    if (starts_afresh(layout, at) || look.cues & CUE_CLUTTER) {
        return false;
    }
    if (look.opener == OPENER_LABEL || look.opener == OPENER_NAME) {
        const bool is_inner = look_is_placed(own) && own.opener == layout->usual && !apart;
        return !(look.cues & CUE_DEMAND) && (is_inner || (look.cues & CUE_REASON && !apart));
    }
    // Each of two paragraphs that asks for a change is an entry.
    if (apart && passage_has(layout, cut->body, CUE_DEMAND | CUE_COMPLAINT) &&
        look.cues & (CUE_DEMAND | CUE_COMPLAINT)) {
        return false;
    }
    const bool has_head = own.opener || cut->body > cut->from || cut->asks;
    return !apart || (has_head && line->gap < GAP_WIDE);
}

static bool remark_follows(const Cut *cut, size_t at) {
    const Look look = look_in(cut->layout, at);
    if (look.cues & CUE_REASON && !look_is_placed(look)) {
        return !(look.cues & CUE_CLUTTER && is_apart(cut->layout, at));
    }
    const bool plain = !look.opener && !(look.cues & (CUE_DEMAND | CUE_LISTED | CUE_CLUTTER));
    return plain && !starts_afresh(cut->layout, at) && !is_apart(cut->layout, at);
}

// Words that make no sentence may say where the order under them is for: "Page 45 - Remove Casualties".
static bool is_under_caption(const Cut *cut, size_t at) {
    const Layout *layout = cut->layout;
    const Look look = look_in(layout, at);
    const Str above = passage_line(layout, at)[-1].text;
    const bool is_caption = at == cut->body + 1 && look_is_placed(look_in(layout, cut->from)) &&
                            rune_is_word(rune_before(above, above.len));
    const bool says_little =
        cut->state == STATE_PROSE || (cut->opening.deletes && !cut->opening.small && !cut->opening.single);
    return is_caption && says_little && look.cues & CUE_ORDER && !look.opener && !is_apart(layout, at);
}

static bool goes_on(const Cut *cut, size_t at) {
    const Layout *layout = cut->layout;
    const Look look = look_in(layout, at);
    if (cut->state == STATE_AWAITING) {
        const bool is_item =
            look.cues & CUE_LISTED && (look.cues & CUE_ORDER || (look.opener && look.cues & CUE_DEMAND));
        return !is_entry_start(layout, at) && !is_item && !(look.cues & CUE_QUESTION && look.opener);
    }
    if (stands_alone(layout, at) && !(look.cues & CUE_REASON) && !echoes_old_text(cut, at)) {
        return false;
    }
    if (look.cues & CUE_SEQUEL) {
        return true;
    }
    const bool is_peer =
        look.cues & CUE_TITLE && look_is_placed(look) && look.opener == look_in(layout, cut->from).opener;
    if (is_peer && (look.opener == OPENER_TITLED || look.opener == OPENER_PAGE) && !echoes_old_text(cut, at)) {
        return false;
    }
    if (is_under_caption(cut, at)) {
        return true;
    }
    if (cut->state == STATE_BLOCK) {
        return (look.cues & CUE_REASON && !look_is_placed(look)) || block_goes_on(cut, at);
    }
    return cut->state == STATE_PROSE ? prose_goes_on(cut, at) : remark_follows(cut, at);
}

// The passage after those that join the entry together with the one at `at`; `at` if it does not join.
static size_t take(Cut *cut, size_t at) {
    const Layout *layout = cut->layout;
    const bool has_new_text = cut->state == STATE_DONE && !cut->opening.deletes;
    const bool may_be_old =
        !has_new_text && !(cut->state == STATE_BLOCK && cut->opening.instructs && !cut->opening.deletes);
    const size_t pivot =
        may_be_old && (cut->state != STATE_DONE || passage_has(layout, at, CUE_PIVOT)) ? pivot_ahead(cut, at) : 0;
    if (pivot) {
        cut->pivot = pivot;
        cut->state = STATE_PROSE;
        return pivot + 1;
    }
    return !passage_is_furniture(layout, at) && goes_on(cut, at) ? at + 1 : at;
}

size_t entry_end(const Layout *layout, size_t from, size_t body) {
    const size_t forced = reader_cut(layout->reader, layout->passages.at[from].from).end;
    Cut cut = {layout, from, body, STATE_PROSE, .asks = passage_has(layout, body, CUE_QUESTION)};
    size_t end = body + 1;
    while (forced && end < layout->passages.len && layout->passages.at[end].from < forced) {
        end++;
    }
    for (bool studied = false; !forced && end < layout->passages.len;) {
        const size_t closed = passage_has(layout, end - 1, CUE_UNCLOSED) ? past_quotation(layout, end) : end;
        if (closed == layout->passages.len) {
            return closed;
        }
        if (is_entry_start(layout, closed) && !passage_has(layout, end - 1, CUE_AWAITS)) {
            return closed;
        }
        const bool changes = cut.state == STATE_AWAITING || passage_has(layout, end - 1, CUE_DEMAND | CUE_PIVOT);
        if (!cut.asks && (!studied || changes || closed > end)) {
            restudy(&cut, closed);
        }
        studied = true;
        cut.state = end > body + 1 && passage_has(layout, end - 1, CUE_REASON) && cut.state == STATE_BLOCK ? STATE_PROSE
                                                                                                           : cut.state;
        end = reader_cut(layout->reader, layout->passages.at[closed].from).before ? closed : take(&cut, closed);
        if (end == closed) {
            break;
        }
    }
    return end;
}
