#include "desk/selection.h"

#include "amend/base/prose.h"
#include "core/pattern.h"
#include "core/words.h"

#include <assert.h>

static bool is_blank(Rune rune) { return rune_is_space(rune) || rune == 0xAD || rune == 0x200B || rune == 0xFEFF; }
static bool is_mark(Rune rune) { return rune_is_raised(rune) || rune_in(rune, U"†‡*"); }

// Moves `*at` past the part of the text that reads as `words`. Either may have marks that the other lacks.
static bool pass_words(Str text, size_t *at, Str words) {
    for (size_t done = runes_end(words, 0, is_blank); done < words.len; done = runes_end(words, done, is_blank)) {
        size_t next = runes_end(text, *at, is_blank);
        size_t past = done;
        const Rune has = rune_next(text, &next);
        const Rune wants = rune_next(words, &past);
        if (has && rune_unraised(has) == rune_unraised(wants)) {
            *at = next;
            done = past;
        } else if (is_mark(has)) {
            *at = next;
        } else if (is_mark(wants)) {
            done = past;
        } else {
            return false;
        }
    }
    return true;
}

// Where `after` starts, if it is the end of the text.
static size_t start_of_tail(Str text, Str after) {
    size_t at = text.len;
    for (size_t left = runes_start(after, after.len, is_blank); left > 0; left = runes_start(after, left, is_blank)) {
        at = runes_start(text, at, is_blank);
        size_t before = left;
        const Rune has = rune_prev(text, &at);
        const Rune wants = rune_prev(after, &before);
        if (has && rune_unraised(has) == rune_unraised(wants)) {
            left = before;
        } else if (!is_mark(has)) {
            return NOT_FOUND;
        }
    }
    return runes_start(text, at, is_blank);
}

static bool find_last(Arena *arena, const Selected *selected, Selection *selection) {
    const Block *block = selected->block;
    while (block && block != selected->last_block) {
        block = block_walk(block);
    }
    if (!block || !block_is_worded(block, STAGE_NOW)) {
        return false;
    }
    selection->last = block;
    selection->to = start_of_tail(flat_of(arena, block, STAGE_NOW).text, selected->after);
    return selection->to != NOT_FOUND;
}

bool selection_find(Arena *arena, const Selected *selected, Selection *selection) {
    const Block *block = selected->block;
    const Str text = block_is_worded(block, STAGE_NOW) ? flat_of(arena, block, STAGE_NOW).text : S("");
    size_t at = 0;
    if (!str_trim(text).len || !pass_words(text, &at, selected->before)) {
        return false;
    }
    *selection = (Selection){block, block, runes_end(text, at, is_blank), .stage = STAGE_NOW};
    if (selected->last_block && selected->last_block != block) {
        return find_last(arena, selected, selection);
    }
    // A selection of words leaves the spaces around them alone.
    if (runes_end(selected->old, 0, is_blank) < selected->old.len) {
        selection->to = selection->from;
        return pass_words(text, &selection->to, selected->old);
    }
    const bool follows_space = is_blank(rune_before(selected->before, selected->before.len));
    selection->to = selected->old.len || follows_space ? selection->from : at;
    selection->from = selected->old.len ? at : selection->to;
    return true;
}

// Where a byte of a block's text now was at a stage; NOT_FOUND if it is inside later words. Where others have gone
// from that point, the start of a selection lies after them and its end before them.
static size_t offset_at(const Block *block, size_t offset, Stage stage, bool is_end) {
    size_t now = 0;
    size_t then = 0;
    for (const Span *span = block->spans; span && !(is_end && now == offset); span = span->next) {
        const size_t has = span_lives(span, STAGE_NOW) ? span->text.len : 0;
        const size_t had = span_lives(span, stage) ? span->text.len : 0;
        if (offset < now + has) {
            return had || offset == now ? then + offset - now : NOT_FOUND;
        }
        now += has;
        then += had;
    }
    return then;
}

static Str selected_text(Arena *arena, const Selection *selection) {
    Buf out = {.arena = arena};
    for (const Block *block = selection->first;; block = block_walk(block)) {
        const Str text = block_lives(block, selection->stage) ? flat_of(arena, block, selection->stage).text : S("");
        buf_add(&out, str_slice(text, block == selection->first ? selection->from : 0,
                                block == selection->last ? selection->to : text.len));
        if (block == selection->last) {
            return buf_str(&out);
        }
    }
}

bool selection_at(Arena *arena, const Selection *now, Stage stage, Selection *then) {
    const bool is_point = now->first == now->last && now->from == now->to;
    *then = (Selection){now->first, now->last, offset_at(now->first, now->from, stage, is_point),
                        offset_at(now->last, now->to, stage, true), stage};
    const bool had_words = block_text(arena, now->first, stage).len && block_text(arena, now->last, stage).len;
    return had_words && block_lives(now->first, stage) && block_lives(now->last, stage) && then->from != NOT_FOUND &&
           then->to != NOT_FOUND && str_eq(selected_text(arena, now), selected_text(arena, then));
}

// `block` may be NULL.
static void add_line(Buf *out, const Block *block, Str text, bool columns) {
    size_t column = 0;
    for (const Block *cell = columns && block && block->kind == BLOCK_CELL ? block : NULL; cell; cell = cell->prev) {
        column++;
    }
    bool opens = true;
    for (Str word = str_next_word(&text); word.len; word = str_next_word(&text), opens = false) {
        buf_repeat(out, opens ? '\n' : ' ', out->len > 0);
        if (opens && column) {
            buf_format(out, "%zu\t", column);
        }
        buf_add(out, word);
    }
}

static void add_leaves(Buf *out, const Leaves *leaves, size_t from, size_t to, bool columns) {
    for (size_t i = from; i < to; i++) {
        add_line(out, leaves->at[i].block, leaves->at[i].text, columns);
    }
}

Str leaves_text(Arena *arena, const Leaves *leaves, bool columns) {
    Buf out = {.arena = arena};
    add_leaves(&out, leaves, 0, leaves->len, columns);
    return buf_str(&out);
}

// There is always one, and the first and the last may be empty.
static Strs typed_paragraphs(Arena *arena, Str typed) {
    PATTERN(BLANK_LINE, "\\n[ \\t\\r]*\\n\\s*");
    char *clean = str_c(arena, typed);
    for (size_t i = 0; i < typed.len; i++) {
        clean[i] = (char)((unsigned char)clean[i] < ' ' && clean[i] != '\n' ? ' ' : clean[i]);
    }
    typed.p = clean;
    Strs paragraphs = {0};
    for (Groups gap; pattern_find(&BLANK_LINE, typed, 0, &gap); typed = str_from(typed, gap.to)) {
        PUSH(arena, &paragraphs, str_slice(typed, 0, gap.from));
    }
    PUSH(arena, &paragraphs, typed);
    return paragraphs;
}

static bool clings_back(Str text) {
    PATTERN(CLOSER, "[)\\]”]|[,;:!?]|\\.(?![.\\d])|’(?:s\\b|(?!\\p{L}))");
    return pattern_length(&CLOSER, text) > 0;
}

static bool clings_on(Str text) { return rune_opens(rune_before(text, text.len)); }

// Whether two texts that were not typed together want a space between them.
static bool stand_apart(Str left, Str right) {
    const bool has_dash = rune_in(rune_before(left, left.len), U"-—/") || rune_in(rune_at(right, 0), U"-—/");
    return !clings_on(left) && !clings_back(right) && !has_dash;
}

// `was_apart` says whether there is a space at the joint already, or one is due.
static Str joined(Arena *arena, Str left, Str right, bool was_apart) {
    const bool is_typed_apart = is_space(str_last(left)) || is_space(str_at(right, 0));
    return str_format(arena, "%.*s%s%.*s", FMT(left), was_apart && !is_typed_apart ? " " : "", FMT(right));
}

// The words around a selection, and whether each side is to stand apart from what is typed.
typedef struct Surround {
    Str head, tail;
    bool head_apart, tail_apart;
} Surround;

static Surround surround_of(Str head, Str tail, const Strs *typed, bool inserts) {
    const Str first = str_trim(typed->at[0]);
    const Str last = str_trim(LAST(typed));
    Surround around = {str_trim(head), str_trim(tail), is_space(str_last(head)), is_space(str_at(tail, 0))};
    if (typed->len == 1 && !first.len) {
        const bool had_space = around.head_apart || around.tail_apart;
        const bool had_two = around.head_apart && around.tail_apart;
        around.head_apart = had_two || (had_space && !clings_on(around.head) && !clings_back(around.tail));
        around.tail_apart = false;
    } else if (inserts) {
        const bool had_space = around.head_apart || around.tail_apart;
        const bool is_in_word = !had_space && ends_in_word(head) && rune_is_word(rune_at(tail, 0));
        around.head_apart = !is_in_word && (had_space ? !clings_back(first) : stand_apart(around.head, first));
        around.tail_apart = !is_in_word && (had_space ? !clings_on(last) : stand_apart(last, around.tail));
    } else {
        around.head_apart = around.head_apart && !clings_back(first);
    }
    return around;
}

// Cells neither part nor join: each takes one typed paragraph, and the last takes all that are left.
static Strs fit_to_cells(Arena *arena, const Strs *typed, size_t cells) {
    assert(cells > 0);
    Strs fitted = {0};
    for (size_t i = 0; i < MAX(cells, typed->len); i++) {
        const Str paragraph = i < typed->len ? typed->at[i] : S("");
        if (i < cells) {
            PUSH(arena, &fitted, paragraph);
        } else {
            LAST(&fitted) = joined(arena, LAST(&fitted), paragraph, true);
        }
    }
    return fitted;
}

static size_t leaf_index(const Leaves *leaves, const Block *block) {
    size_t index = 0;
    while (index < leaves->len && leaves->at[index].block != block) {
        index++;
    }
    assert(index < leaves->len);
    return index;
}

Leaves leaves_selected(const Leaves *leaves, const Selection *selection) {
    const size_t first = leaf_index(leaves, selection->first);
    return (Leaves){leaves->at + first, leaf_index(leaves, selection->last) + 1 - first};
}

Str leaves_retyped(Arena *arena, const Leaves *leaves, const Selection *selection, Str typed, bool columns) {
    const size_t first = leaf_index(leaves, selection->first);
    const size_t last = leaf_index(leaves, selection->last);
    const bool in_cells = selection->first->kind == BLOCK_CELL || selection->last->kind == BLOCK_CELL;
    Strs texts = typed_paragraphs(arena, typed);
    texts = in_cells ? fit_to_cells(arena, &texts, last + 1 - first) : texts;
    const Surround around = surround_of(str_slice(leaves->at[first].text, 0, selection->from),
                                        str_from(leaves->at[last].text, selection->to), &texts,
                                        first == last && selection->from == selection->to);
    texts.at[0] = joined(arena, around.head, texts.at[0], around.head_apart);
    LAST(&texts) = joined(arena, LAST(&texts), around.tail, around.tail_apart);
    Buf out = {.arena = arena};
    add_leaves(&out, leaves, 0, first, columns);
    for (size_t i = 0; i < texts.len; i++) {
        add_line(&out, in_cells ? leaves->at[first + i].block : NULL, texts.at[i], columns);
    }
    add_leaves(&out, leaves, last + 1, leaves->len, columns);
    return buf_str(&out);
}
