#include "desk/pieces.h"

#include "core/words.h"
#include "diff/align.h"
#include "doc/flat.h"

enum {
    AROUND = 8,       // words that stay, on either side of a change
    OF_CHANGE = 60,   // words at either end of a long one
    MOST_BLOCKS = 12, // that are shown of one edit
};

static bool is_earlier(const Change *change, const Change *other) {
    const Stage stage = change->layer->stage;
    return stage == other->layer->stage ? change->id < other->id : stage < other->layer->stage;
}

// Whether what has this history was there just before a change, or just after it.
static bool lives_by(const Change *born, const Change *died, const Change *change, bool after) {
    if (born == change || died == change) {
        return after == (died != change) && (after || born != change);
    }
    return (!born || is_earlier(born, change)) && !(died && is_earlier(died, change));
}

// As block_text has it.
static void add_text_by(Buf *out, const Block *block, const Change *change, bool after) {
    if (!lives_by(block->born, block->died, change, after)) {
        return;
    }
    for (const Span *span = block->spans; span; span = span->next) {
        buf_add(out, lives_by(span->born, span->died, change, after) ? span->text : S(""));
    }
    for (const Block *child = block->first; child; child = child->next) {
        add_text_by(out, child, change, after);
        buf_repeat(out, child->kind == BLOCK_ROW ? '\n' : '\t', child->next != NULL);
    }
}

static void note_change(Arena *arena, Rewrites *all, const Block *block, const Change *change) {
    Rewrites *own = change ? &all[change->id] : NULL;
    if (!own || (own->len && LAST(own).block == block) || own->len > MOST_BLOCKS) {
        return;
    }
    Buf before = {.arena = arena};
    Buf after = {.arena = arena};
    add_text_by(&before, block, change, false);
    add_text_by(&after, block, change, true);
    PUSH(arena, own, (Rewrite){block, buf_str(&before), buf_str(&after)});
}

const Rewrites *rewrites_by_change(Arena *arena, const Doc *doc) {
    Rewrites *all = NEW_ARRAY(arena, Rewrites, doc->changes.len + 1);
    for (const Block *block = doc->first; block; block = block_walk(block)) {
        note_change(arena, all, block, block->born);
        note_change(arena, all, block, block->died);
        for (const Span *span = block->spans; span; span = span->next) {
            note_change(arena, all, block, span->born);
            note_change(arena, all, block, span->died);
        }
    }
    return all;
}

typedef struct Shown {
    json_t *pieces;
    Buf same; // that waits for the next change, or for the end
} Shown;

static void add_piece(const Shown *shown, const char *kind, Str text) {
    if (text.len) {
        json_t *piece = json_push_object(shown->pieces);
        json_put(piece, "kind", str_of(kind));
        json_put(piece, "text", text);
    }
}

// A table has a line for each row, and bars between its cells.
static Strs words_of(Arena *arena, Str text) {
    Strs words = {0};
    for (text = str_trim(text); text.len;) {
        const Str word = str_next_word(&text);
        const Str gap = str_slice(text, 0, run_length(text, 0, is_space));
        PUSH(arena, &words, word);
        if (char_count(gap, '\t') || char_count(gap, '\n')) {
            PUSH(arena, &words, char_count(gap, '\n') ? S("\n") : S("|"));
        }
    }
    return words;
}

// The words [from, to), with "…" for all but the first `head` and the last `tail`.
static Str abridged(Arena *arena, const Strs *words, size_t from, size_t to, size_t head, size_t tail) {
    Buf out = {.arena = arena};
    for (size_t i = from; i < MIN(to, words->len); i++) {
        const bool cuts = i == from + head && to - i > tail + 1;
        const Str word = cuts ? S("…") : words->at[i];
        buf_repeat(&out, ' ', out.len && out.p[out.len - 1] != '\n' && word.p[0] != '\n');
        buf_add(&out, word);
        i = cuts ? to - tail - 1 : i;
    }
    return buf_str(&out);
}

static Keys keys_of(Arena *arena, const Strs *words) {
    Keys keys = {0};
    for (size_t i = 0; i < words->len; i++) {
        PUSH(arena, &keys, str_hash(words->at[i]));
    }
    return keys;
}

// A lone word that stays between two changes is easier to read as a part of them.
static Hunks changes_between(Arena *arena, const Strs *old, const Strs *new) {
    const Keys a = keys_of(arena, old);
    const Keys b = keys_of(arena, new);
    Hunks hunks = align_hunks(arena, align(arena, &a, &b), a.len, b.len);
    size_t kept = 0;
    for (size_t i = 0; i < hunks.len; i++) {
        if (kept && hunks.at[i].old_from <= hunks.at[kept - 1].old_to + 1) {
            hunks.at[kept - 1].old_to = hunks.at[i].old_to;
            hunks.at[kept - 1].new_to = hunks.at[i].new_to;
        } else {
            hunks.at[kept++] = hunks.at[i];
        }
    }
    hunks.len = kept;
    return hunks;
}

static void add_rewrite(Arena *arena, Shown *shown, const Rewrite *rewrite) {
    const Block *block = rewrite->block;
    if (block && block->kind == BLOCK_CELL && block->prev) {
        const Str label = block_text(arena, block->parent->first, STAGE_NOW);
        buf_format(&shown->same, "%.*s%s", FMT(label), label.len ? " | " : "");
    }
    const Strs old = words_of(arena, rewrite->before);
    const Strs new = words_of(arena, rewrite->after);
    const Hunks hunks = changes_between(arena, &old, &new);
    size_t done = 0;
    for (size_t i = 0; i < hunks.len; i++) {
        const Hunk hunk = hunks.at[i];
        buf_add(&shown->same, abridged(arena, &old, done, hunk.old_from, i ? AROUND : 0, AROUND));
        buf_repeat(&shown->same, ' ', hunk.old_from > done);
        add_piece(shown, "same", buf_str(&shown->same));
        add_piece(shown, "old", abridged(arena, &old, hunk.old_from, hunk.old_to, OF_CHANGE, OF_CHANGE));
        add_piece(shown, "new", abridged(arena, &new, hunk.new_from, hunk.new_to, OF_CHANGE, OF_CHANGE));
        done = hunk.old_to;
        shown->same.len = 0;
        buf_repeat(&shown->same, ' ', done < old.len);
    }
    buf_add(&shown->same, abridged(arena, &old, done, old.len, AROUND, 0));
}

json_t *json_pieces(Arena *arena, const Rewrites *rewrites) {
    Shown shown = {json_array(), {.arena = arena}};
    for (size_t i = 0; i < MIN(rewrites->len, MOST_BLOCKS); i++) {
        buf_repeat(&shown.same, '\n', i > 0);
        add_rewrite(arena, &shown, &rewrites->at[i]);
    }
    buf_add(&shown.same, rewrites->len > MOST_BLOCKS ? S("\n…") : S(""));
    add_piece(&shown, "same", buf_str(&shown.same));
    return shown.pieces;
}
