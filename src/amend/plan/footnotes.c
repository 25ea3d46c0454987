#include "amend/plan/footnotes.h"

#include "amend/locate/subject.h"
#include "core/words.h"
#include "doc/footnote.h"

typedef struct MarkedWord {
    Str text; // without the stops and brackets around it
    size_t end;
    bool is_figure;
} MarkedWord;

typedef VEC(MarkedWord) MarkedWords;

// A mixed number is one word.
static MarkedWords words_in(Arena *arena, Str text) {
    MarkedWords words = {0};
    for (Str rest = text, word; (word = str_next_word(&rest)).len;) {
        word = str_trim_set(word, ".,;:!?()\"");
        const Range range = word.len ? range_of(text, word) : (Range){0};
        if (words.len && word.len && splits_mixed_number(text, range.from)) {
            LAST(&words).text.len += range.to - LAST(&words).end;
            LAST(&words).end = range.to;
        } else if (word.len) {
            PUSH(arena, &words, (MarkedWord){word, range.to, has_figure(word)});
        }
    }
    return words;
}

static Str word_at(const MarkedWords *words, size_t i) { return i < words->len ? words->at[i].text : S(""); }

// A sign that the new word `k` has the place of the old word `i`.
typedef bool Kinship(const MarkedWords *old, size_t i, const MarkedWords *new, size_t k);

static bool are_same_word(const MarkedWords *old, size_t i, const MarkedWords *new, size_t k) {
    return !old->at[i].is_figure && str_ieq(old->at[i].text, new->at[k].text);
}

static bool are_figures(const MarkedWords *old, size_t i, const MarkedWords *new, size_t k) {
    return old->at[i].is_figure && new->at[k].is_figure;
}

// Whether the words are the same from there to the start (a step of -1) or to the end.
static bool run_alike(const MarkedWords *old, size_t i, const MarkedWords *new, size_t k, size_t step) {
    while (i < old->len && str_ieq(word_at(old, i), word_at(new, k))) {
        i += step;
        k += step;
    }
    return i >= old->len && k >= new->len;
}

// All the words on one side are the same, and the nearest on the other.
static bool stand_alike(const MarkedWords *old, size_t i, const MarkedWords *new, size_t k) {
    const bool stays_last = i + 1 == old->len && str_ieq(old->at[i].text, new->at[k].text);
    const bool same_next = stays_last || str_ieq(word_at(old, i + 1), word_at(new, k + 1));
    return same_next && str_ieq(word_at(old, i - 1), word_at(new, k - 1)) &&
           (run_alike(old, i - 1, new, k - 1, (size_t)-1) || run_alike(old, i + 1, new, k + 1, 1));
}

static size_t sole_kin(Kinship *kin, const MarkedWords *old, size_t i, const MarkedWords *new) {
    size_t found = NOT_FOUND;
    size_t count = 0;
    for (size_t k = 0; k < new->len; k++) {
        if (kin(old, i, new, k)) {
            found = k;
            count++;
        }
    }
    return count == 1 ? found : NOT_FOUND;
}

// Where the mark goes in `new` that stands at `at` of `old`, or NOT_FOUND.
static size_t place_of_mark(Arena *arena, Str old, size_t at, Str new) {
    Kinship *const signs[] = {are_same_word, are_figures, stand_alike};
    const MarkedWords olds = words_in(arena, old);
    const MarkedWords news = words_in(arena, new);
    size_t count = 0;
    while (count < olds.len && olds.at[count].end <= at) {
        count++;
    }
    for (size_t i = 0; count && i < COUNT_OF(signs); i++) {
        const size_t heir = sole_kin(signs[i], &olds, count - 1, &news);
        if (heir != NOT_FOUND && sole_kin(signs[i], &olds, count - 1, &olds) != NOT_FOUND) {
            const Str close = str_slice(old, olds.at[count - 1].end, at);
            const size_t end = news.at[heir].end;
            return end + (str_starts(str_from(new, end), close) ? close.len : 0);
        }
    }
    const bool ends_phrase = at == old.len && !(count && olds.at[count - 1].is_figure && has_figure(new));
    return ends_phrase ? new.len : NOT_FOUND;
}

// Those inside the range or straight after it, each with any space before it, but for any that the edit quotes and
// takes away.
static Ranges marks_passed(const Flat *flat, const Edit *edit, Range range) {
    Ranges marks = {0};
    for (size_t at = range.from; at <= range.to && at < flat->text.len; rune_next(flat->text, &at)) {
        const Range mark = {at, flat_mark_end(flat, at)};
        const Str text = range_text(flat->text, mark);
        const bool goes = text.len && at < range.to && str_find(edit->old_text, text) != NOT_FOUND &&
                          str_find(edit->new_text, text) == NOT_FOUND;
        const size_t from = range_trim(flat->text, (Range){range.from, at}).to;
        const bool is_beyond = at == range.to && from < at;
        if (text.len && !goes && !is_beyond && at > range.from) {
            PUSH(flat->arena, &marks, (Range){from, mark.to});
        }
        at = mark.to;
    }
    return marks;
}

void splice_around_marks(Job *job, Plan *plan, Action splice) {
    const Flat *flat = job_text(job, splice.block);
    const Range whole = splice.range;
    const Str new = splice.text;
    const Ranges marks = marks_passed(flat, plan->edit, whole);
    Buf old = {.arena = job->arena};
    for (size_t i = 0; marks.len && i <= marks.len; i++) {
        const size_t from = i ? marks.at[i - 1].to : whole.from;
        buf_add(&old, str_slice(flat->text, from, i < marks.len ? marks.at[i].from : MAX(from, whole.to)));
    }
    size_t in_old = 0;
    size_t done = 0;
    for (size_t i = 0; i < marks.len; i++) {
        const Str mark = str_trim(range_text(flat->text, marks.at[i]));
        in_old += marks.at[i].from - splice.range.from;
        size_t place = place_of_mark(job->arena, buf_str(&old), in_old, new);
        // New words that write the mark out say where it goes.
        const size_t written = str_find(str_from(new, done), mark);
        const bool is_quoted = str_find(plan->edit->old_text, mark) != NOT_FOUND;
        const bool is_written = written != NOT_FOUND && (is_quoted || place == done + written + mark.len);
        place = is_written ? done + written : place;
        if (place == NOT_FOUND || place < done) {
            if (!plan->edit->confirmed) {
                plan->at = splice.block;
                plan_manual(plan, CAUSE_MARK_ADRIFT, FMT(mark));
                return;
            }
            place = MAX(done, range_trim(new, (Range){0, new.len}).to);
        }
        splice.range.to = marks.at[i].from;
        splice.text = str_slice(new, done, place);
        plan_add(plan, splice);
        splice.range.from = marks.at[i].to;
        done = place + (is_written ? mark.len : 0);
    }
    splice.range.to = MAX(whole.to, splice.range.from);
    splice.text = str_from(new, done);
    plan_add(plan, splice);
}
