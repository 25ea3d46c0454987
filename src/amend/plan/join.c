#include "amend/plan/join.h"

#include "amend/base/english.h"
#include "amend/base/prose.h"
#include "amend/base/vocabulary.h"
#include "amend/plan/fresh.h"
#include "amend/plan/strand.h"
#include "core/unicode.h"
#include "core/words.h"

enum { OPEN_SINGLE = 0x2018, CLOSE_SINGLE, OPEN_DOUBLE = 0x201C, CLOSE_DOUBLE, EN_DASH = 0x2013, EM_DASH };

// A seam being worked out. The text before and after the cut has no spaces at the cut.
typedef struct Joint {
    Job *job;
    const Edit *edit;
    const Flat *flat;
    Seam seam;
    Range cut;
    Str words;
    Str after_start; // what the first character after the cut becomes, if it changes its case
} Joint;

static Str before_cut(const Joint *joint) {
    const Str text = joint->flat->text;
    return range_text(
        text, range_trim(text, (Range){joint->cut.from >= joint->flat->body ? joint->flat->body : 0, joint->cut.from}));
}

static Str after_cut(const Joint *joint) { return str_trim(str_from(joint->flat->text, joint->cut.to)); }
static size_t offset_of(const Joint *joint, const char *p) { return (size_t)(p - joint->flat->text.p); }
static Str chop(Str text) { return str_trim(str_slice(text, 0, text.len - 1)); }

static Str with_first(Arena *arena, Str text, Rune (*change)(Rune)) {
    const size_t at = first_letter(text);
    size_t next = at;
    Buf out = {.arena = arena};
    buf_add(&out, str_slice(text, 0, at));
    buf_rune(&out, change(rune_next(text, &next)));
    buf_add(&out, str_from(text, next));
    return buf_str(&out);
}

// Whether a word's first letter is a capital only by its place: not "LTS", "d6" or "McKay".
static bool is_plain_word(Str text) {
    size_t at = first_letter(text);
    const Rune first = rune_next(text, &at);
    size_t letters = 1;
    Rune rune;
    while (rune_is_lower(rune = rune_next(text, &at))) {
        letters++;
    }
    return rune_is_letter(first) && !rune_is_word(rune) && (letters > 1 || rune_lower(first) == 'a');
}

static Str first_word(Str text) {
    text = str_from(text, first_letter(text));
    size_t end = 0;
    for (size_t next = 0; rune_is_word(rune_next(text, &next));) {
        end = next;
    }
    return str_slice(text, 0, end);
}

static void recase_after(Joint *joint, Rune (*change)(Rune)) {
    const Str after = after_cut(joint);
    size_t end = first_letter(after);
    rune_next(after, &end);
    joint->after_start = with_first(joint->job->arena, str_slice(after, 0, end), change);
}

static void keep_capital(Joint *joint) {
    const Str old = str_trim(str_from(joint->flat->text, joint->cut.from));
    const bool opens = opens_sentence(joint->flat, joint->cut.from) && begins_upper(old);
    const bool inserts = joint->cut.from == joint->cut.to;
    const Str words = joint->words;
    if (words.len == 0) {
        if (opens && begins_lower(after_cut(joint)) && is_plain_word(after_cut(joint))) {
            recase_after(joint, rune_upper);
        }
        return;
    }
    if (inserts && joint->seam.side != SIDE_BEFORE) {
        return;
    }
    const bool recases_only = !inserts && !joint->seam.recased &&
                              str_ieq(without_stop(words), without_stop(range_text(joint->flat->text, joint->cut)));
    if (begins_lower(words) && is_plain_word(words) && !recases_only &&
        (opens || (joint->seam.recased && !inserts && begins_upper(old)))) {
        joint->words = with_first(joint->job->arena, words, rune_upper);
    } else if (!opens && !inserts && joint->seam.recased && begins_lower(old) && begins_upper(words) &&
               is_plain_word(words) && !vocabulary_is_name(joint->job, first_word(words))) {
        joint->words = with_first(joint->job->arena, words, rune_lower);
    }
    // The old first word is first no longer.
    const bool runs_on = inserts && opens && !ends_sentence(words) && str_last(words) != ':';
    const bool after_clause = runs_on && str_last(words) == ',' && is_english(joint->job->arena, first_word(old));
    if (runs_on && is_plain_word(old) && (joint->seam.recased || after_clause || is_common_word(first_word(old)))) {
        recase_after(joint, rune_lower);
    }
}

// A last stop or comma inside quotation marks is the sheet's own, unless the rule needs it there.
static void drop_sheets_stop(Joint *joint) {
    const Str old = range_text(joint->flat->text, joint->cut);
    const Str after = after_cut(joint);
    const Str words = joint->words;
    const bool inserts = old.len == 0;
    if (joint->edit->quoting != QUOTED_MARKS || without_stop(words).len == words.len ||
        (!inserts && same_words(joint->job->arena, old, words) && !is_one_of(str_at(after, 0), ".,"))) {
        return;
    }
    bool own;
    if (str_last(words) == '.') {
        const bool stands_alone = inserts && is_sentence(words) && opens_sentence(joint->flat, joint->cut.from);
        const bool ends_here =
            after.len == 0 && (ends_sentence(before_cut(joint)) || str_find(words, S(". ")) != NOT_FOUND);
        const bool took_stop = (ends_sentence(old) || (str_last(old) == ':' && after.len == 0)) && !begins_lower(after);
        own = !stands_alone && !ends_here && !took_stop && !ends_abbreviation(words);
    } else {
        own = after.len == 0 || (joint->edit->goes_on && str_last(old) != ',' && str_at(words, 0) != ',');
    }
    if (own) {
        joint->words = chop(words);
        joint->cut.to -= str_last(old) == ',' && str_last(words) == '.';
    }
}

// Old words may take in the stop after them, which stays unless the whole sentence goes or new words end it.
static void keep_books_stop(Joint *joint) {
    const Str old = range_text(joint->flat->text, joint->cut);
    const Str words = joint->words;
    if (ends_abbreviation(old) && ends_abbreviation(str_format(joint->job->arena, "%.*s.", FMT(words)))) {
        joint->cut.to -= !str_eq(chop(old), words);
        return;
    }
    if (old.len < 2 || stop_before(joint->flat, joint->cut.to) != joint->cut.to - 1 || begins_lower(after_cut(joint))) {
        return;
    }
    const bool whole = words.len == 0 && opens_sentence(joint->flat, joint->cut.from);
    const bool closed = ends_sentence(words) || is_one_of(str_last(words), ",;:");
    const bool is_the_point = words.len && str_eq(fold(joint->job->arena, chop(old)), fold(joint->job->arena, words));
    joint->cut.to -= !whole && !closed && !is_the_point;
}

// Where an insertion goes that meets the end of a sentence.
static void settle_insertion(Joint *joint) {
    const Str text = joint->flat->text;
    const size_t at = joint->cut.from;
    const Str words = joint->words;
    const bool long_enough =
        joint->edit->quoting != QUOTED_MARKS ||
        (count_words(words) > 1 && !begins_upper(str_from(words, str_rfind_char(words, ' ') + 1))) ||
        count_words(words) > 2;
    const bool unclosed = begins_upper(words) && count_words(words) > 3 && is_common_word(first_word(words));
    if (joint->seam.side == SIDE_AFTER && ((is_sentence(words) && long_enough) || unclosed)) {
        const Ranges sentences = sentences_of(joint->job->arena, text, joint->flat->body);
        for (size_t i = 0; i < sentences.len; i++) {
            const Range sentence = sentences.at[i];
            if (sentence.from < at && at <= sentence.to && count_words(str_slice(text, at, sentence.to)) == 0 &&
                ends_sentence(range_text(text, sentence))) {
                joint->cut = (Range){sentence.to, sentence.to};
                joint->words = ends_sentence(words) ? words : str_format(joint->job->arena, "%.*s.", FMT(words));
            }
        }
        return;
    }
    // "After 'the edge.' insert 'or river'": the stop was the sheet's.
    const size_t stop = stop_before(joint->flat, at);
    const bool by_stop = count_words(joint->edit->anchor) == 0;
    if (joint->seam.side == SIDE_AFTER && stop != NOT_FOUND && is_continuation(words) &&
        !begins_lower(after_cut(joint)) &&
        (str_at(words, 0) == ',' || (!by_stop && joint->edit->quoting == QUOTED_MARKS))) {
        joint->cut = (Range){stop, stop};
    }
}

// No mark is doubled where new words meet the old.
static void tidy_marks(Joint *joint) {
    const Str before = before_cut(joint);
    const Str after = after_cut(joint);
    const char right = (char)(str_at(after, 0) == '.' && is_digit(str_at(after, 1)) ? '\0' : str_at(after, 0));
    const char first = joint->words.p[0];
    const char last = str_last(joint->words);
    if (joint->words.len > 1 && ((last == '.' && right == '.') || (last == ',' && is_one_of(right, ".,;:)")))) {
        joint->words = chop(joint->words);
    } else if (is_one_of(last, ",;:") && last == right) {
        joint->cut.to = offset_of(joint, after.p) + 1;
    }
    if (first == ',' && (str_last(before) == ',' || stop_before(joint->flat, joint->cut.from) != NOT_FOUND)) {
        joint->cut.from = offset_of(joint, before.p) + before.len - 1;
    }
}

static bool closes(Str text) {
    const Rune first = rune_at(text, 0);
    if (first == '.') {
        return !is_digit(str_at(text, 1)) && str_at(text, 1) != '.';
    }
    const Str suffix = str_from(text, first == '\'' ? 1 : first == CLOSE_SINGLE ? strlen("’") : 0);
    const bool lone_s = str_at(suffix, 0) == 's' && !rune_is_word(rune_at(suffix, 1));
    return lone_s || is_one_of(str_at(text, 0), ",;:)]!?%") || first == CLOSE_DOUBLE || first == CLOSE_SINGLE;
}

static bool opens(Str text) {
    const Rune last = rune_before(text, text.len);
    return last == '(' || last == '[' || last == OPEN_DOUBLE || last == OPEN_SINGLE;
}

// Whether a space goes between two texts that did not meet before.
static bool wants_space(Str left, Str right) {
    const bool prefix = is_one_of(str_last(left), "/-") && rune_is_word(rune_before(left, left.len - 1));
    const bool suffix = is_one_of(str_at(right, 0), "/-") && is_alpha(str_at(right, 1));
    return left.len && right.len && !closes(right) && !opens(left) && !prefix && !suffix && str_last(left) != '\n' &&
           right.p[0] != '\n';
}

// The same where one side is the book's and the other new. What was joined to a word stays joined to the new one.
static bool space_at(const Joint *joint, Str left, Str right, size_t at, bool book_is_left) {
    const Str text = joint->flat->text;
    const bool spaced = str_at(text, at - 1) == ' ' || str_at(text, at) == ' ';
    const bool anchored = joint->cut.from == joint->cut.to && (joint->seam.side == SIDE_AFTER) == book_is_left;
    if (spaced || anchored) {
        const bool list_dash = spaced && !anchored && book_is_left && is_one_of(str_last(left), "/-");
        return list_dash || wants_space(left, right);
    }
    const Rune inside = book_is_left ? rune_at(text, at) : rune_before(text, at);
    const Rune outside = book_is_left ? rune_before(text, at) : rune_at(text, at);
    const Rune fresh = book_is_left ? rune_at(right, 0) : rune_before(left, left.len);
    const bool was_joined = rune_is_word(inside) || !rune_is_word(outside) || !rune_is_word(fresh);
    return !was_joined && wants_space(left, right);
}

static Action splice_of(const Joint *joint) {
    const Str text = joint->flat->text;
    Range range = joint->cut;
    while (str_at(text, range.from - 1) == ' ') {
        range.from--;
    }
    while (str_at(text, range.to) == ' ') {
        range.to++;
    }
    const Str left = str_slice(text, 0, range.from);
    const Str right = str_from(text, range.to);
    Buf out = {.arena = joint->job->arena};
    if (joint->words.len) {
        buf_repeat(&out, ' ', space_at(joint, left, joint->words, joint->cut.from, true));
        buf_add(&out, joint->words);
        buf_repeat(&out, ' ', space_at(joint, joint->words, right, joint->cut.to, false));
    } else {
        const bool left_spaced = range.from < joint->cut.from;
        const bool right_spaced = range.to > joint->cut.to;
        const bool words_meet = rune_is_word(rune_before(text, range.from)) && rune_is_word(rune_at(text, range.to));
        const bool joined =
            (!left_spaced && is_one_of(str_last(left), "\"'")) || (!right_spaced && is_one_of(str_at(right, 0), "\"'"));
        const bool hyphen =
            !left_spaced && !right_spaced && joint->cut.to - joint->cut.from == 1 && text.p[joint->cut.from] == '-';
        const bool spaced = ((left_spaced || right_spaced) && !joined) ||
                            (words_meet && !hyphen && !is_digit(str_last(left)) && !closes(right));
        buf_repeat(&out, ' ',
                   (spaced && wants_space(left, right)) || (joint->cut.from == joint->flat->body && left_spaced));
        range.from -= str_last(left) == '\n' && (right.len == 0 || right.p[0] == '\n');
    }
    if (joint->after_start.len) {
        const Str after = after_cut(joint);
        size_t end = first_letter(after);
        rune_next(after, &end);
        buf_add(&out, joint->after_start);
        range.to = offset_of(joint, after.p) + end;
    }
    return (Action){ACTION_SPLICE,
                    joint->flat->block,
                    range,
                    buf_str(&out),
                    .leans_forward = joint->seam.side == SIDE_BEFORE,
                    .any_line = !joint->seam.quoted};
}

// New text of several paragraphs: the first joins the block, and the others follow with the rest of its text.
static Blocks split_off(Joint *joint) {
    Job *job = joint->job;
    const size_t cut = str_find_char(joint->words, '\n');
    if (cut == NOT_FOUND || cut == 0) {
        return (Blocks){0};
    }
    if (joint->flat->block->parent) {
        joint->words = fold(job->arena, joint->words);
        return (Blocks){0};
    }
    Str rest = str_from(joint->words, cut + 1);
    const Str tail = after_cut(joint);
    Blocks more = fresh_blocks(job, joint->edit);
    if (more.len > 1 && tail.len == 0 && str_eq(joint->words, joint->edit->new_text)) {
        more = (Blocks){more.at + 1, more.len - 1, more.len - 1};
    } else {
        more = fresh_from_text(
            job, str_format(job->arena, "%.*s%s%.*s", FMT(rest), wants_space(rest, tail) ? " " : "", FMT(tail)));
    }
    joint->words = str_slice(joint->words, 0, cut);
    joint->cut.to = joint->flat->text.len;
    joint->after_start = S("");
    fresh_unnumber(&more);
    return more;
}

// Where a mark goes in new words: after the word that had it, or else after as many words as stood before it.
static size_t place_of_mark(Str words, Str before) {
    const size_t count = count_words(before);
    size_t counted = words.len;
    for (Str rest = words, word; (word = str_next_word(&rest)).len;) {
        const size_t end = (size_t)(word.p - words.p) + word.len;
        if (str_eq(str_trim_set(word, ".,;:"), last_word(before)) || str_eq(word, last_word(before))) {
            return end - word.len + last_word(before).len;
        }
        counted = counted == words.len && count_words(str_slice(words, 0, end)) == count ? end : counted;
    }
    return counted;
}

// A footnote mark stays with its word, though a quotation passes over it.
static void keep_footnote_marks(Joint *joint) {
    const Str text = joint->flat->text;
    if (joint->cut.from == joint->cut.to) {
        joint->cut.from = joint->cut.to =
            joint->seam.side == SIDE_AFTER ? runes_end(text, joint->cut.to, rune_is_raised) : joint->cut.to;
    } else if (!joint->words.len) {
        joint->cut.to = runes_end(text, joint->cut.to, rune_is_raised);
    }
    for (size_t at = joint->cut.from; joint->seam.quoted && joint->words.len && at < joint->cut.to;) {
        const Str mark = str_slice(text, at, runes_end(text, at, rune_is_raised));
        if (mark.len && str_find(joint->edit->old_text, mark) == NOT_FOUND &&
            str_find(joint->words, mark) == NOT_FOUND) {
            const size_t place = place_of_mark(joint->words, str_slice(text, joint->cut.from, at));
            joint->words = str_format(joint->job->arena, "%.*s%.*s%.*s", FMT(str_slice(joint->words, 0, place)),
                                      FMT(mark), FMT(str_from(joint->words, place)));
        }
        at += mark.len;
        rune_next(text, &at);
    }
}

void join_words(Job *job, Plan *plan, Block *block, Seam seam) {
    Joint joint = {job, plan->edit, job_text(job, block), seam, seam.cut, seam.words};
    if (!seam.exact && seam.cut.from == seam.cut.to) {
        settle_insertion(&joint);
    }
    if (!seam.exact) {
        drop_sheets_stop(&joint);
        keep_books_stop(&joint);
    }
    keep_footnote_marks(&joint);
    if (joint.words.len) {
        tidy_marks(&joint);
    } else {
        joint.cut = strand_widen(joint.flat, joint.cut);
    }
    if (!seam.exact) {
        keep_capital(&joint);
    }
    const Blocks more = split_off(&joint);
    const bool emptied = joint.words.len == 0 && after_cut(&joint).len == 0 &&
                         str_trim(str_slice(joint.flat->text, joint.flat->title, joint.cut.from)).len == 0;
    if (emptied && !block->parent && (block->number.len == 0 || !block->next || block->next->owner != block)) {
        plan_kill(plan, block);
        return;
    }
    Action action = splice_of(&joint);
    action.quoted = seam.quoted ? seam.cut : (Range){0, 0};
    if (plan->edit->line_count && joint.words.len) {
        const Blocks styled = fresh_blocks(job, plan->edit);
        action.styled = styled.len ? styled.at[0] : NULL;
    }
    plan_add(plan, action);
    plan_insert(plan, NULL, block, more);
}
