#include "amend/plan/join.h"

#include "amend/base/blocks.h"
#include "amend/base/english.h"
#include "amend/base/vocabulary.h"
#include "amend/plan/footnotes.h"
#include "amend/plan/fresh.h"
#include "amend/plan/strand.h"
#include "core/words.h"
#include "doc/footnote.h"

// A seam being worked out.
typedef struct Joint {
    Job *job;
    const Edit *edit;
    const Flat *flat;
    Seam seam;
    Range cut;
    Str words;
    Rune (*recase)(Rune); // for the first letter after the cut, if it changes its case
} Joint;

static Sides sides_of(const Joint *joint) { return sides_at(joint->flat, joint->cut); }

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

static Str first_word(Str text) {
    const size_t start = first_letter(text);
    return str_slice(text, start, runes_end(text, start, rune_is_word));
}

// Whether a word's first letter is a capital only by its place: not "LTS", "d6" or "McKay".
static bool is_plain_word(Str text) {
    const Str word = first_word(text);
    size_t second = 0;
    const Rune first = rune_next(word, &second);
    const bool is_word = second < word.len || rune_lower(first) == 'a';
    return rune_is_letter(first) && is_word && runes_end(word, second, rune_is_lower) == word.len;
}

static void keep_capital(Joint *joint) {
    Arena *arena = joint->job->arena;
    const Str old = str_trim(str_from(joint->flat->text, joint->cut.from));
    const Str after = sides_of(joint).after;
    const Str words = joint->words;
    const bool opens = opens_sentence(joint->flat, joint->cut.from) && begins_upper(old);
    const bool recased = joint->seam.recased;
    const bool is_small = begins_lower(words) && is_plain_word(words);
    if (words.len == 0) {
        joint->recase = opens && begins_lower(after) && is_plain_word(after) ? rune_upper : NULL;
    } else if (joint->cut.from != joint->cut.to) {
        const Str gone = range_text(joint->flat->text, joint->cut);
        const bool recases_only = !recased && str_ieq(without_stop(words), without_stop(gone));
        const bool needs_capital = opens || (recased && begins_upper(old));
        const bool has_sheets_capital = recased && begins_lower(old) && begins_upper(words) && is_plain_word(words);
        if (is_small && needs_capital && !recases_only) {
            joint->words = with_first(arena, words, rune_upper);
        } else if (has_sheets_capital && !vocabulary_is_name(joint->job, first_word(words))) {
            joint->words = with_first(arena, words, rune_lower);
        }
    } else if (joint->seam.side == SIDE_BEFORE && opens) {
        joint->words = is_small ? with_first(arena, words, rune_upper) : words;
        // The old first word is first no longer.
        const bool after_clause = str_last(words) == ',' && is_english(arena, first_word(old));
        const bool is_no_name = recased || after_clause || is_common_word(first_word(old));
        joint->recase = !ends_statement(words) && is_plain_word(old) && is_no_name ? rune_lower : NULL;
    }
}

static bool needs_stop(const Joint *joint, Str old) {
    const Sides sides = sides_of(joint);
    const Str words = joint->words;
    const bool is_last = sides.after.len == 0;
    const bool stands_alone = old.len == 0 && is_sentence(words) && opens_sentence(joint->flat, joint->cut.from);
    const bool ends_here = is_last && (ends_sentence(sides.before) || str_find(words, S(". ")) != NOT_FOUND);
    const bool took_stop = (is_last ? ends_statement : ends_sentence)(old) && !begins_lower(sides.after);
    return stands_alone || ends_here || took_stop || ends_abbreviation(words);
}

// A last stop or comma inside quotation marks is the sheet's own, unless the rule needs it there.
static void drop_sheets_stop(Joint *joint) {
    const Str old = range_text(joint->flat->text, joint->cut);
    const Str after = sides_of(joint).after;
    const Str words = joint->words;
    if (joint->edit->quoting != QUOTED_MARKS || without_stop(words).len == words.len) {
        return;
    }
    const bool is_the_point =
        old.len && same_words(joint->job->arena, old, words) && !is_one_of(str_at(after, 0), ".,");
    const bool leads_on = joint->edit->goes_on && str_last(old) != ',' && str_at(words, 0) != ',';
    const bool is_sheets = str_last(words) == '.' ? !needs_stop(joint, old) : after.len == 0 || leads_on;
    if (is_sheets && !is_the_point) {
        joint->words = chop(words);
        joint->cut.to -= str_last(old) == ',' && str_last(words) == '.';
    }
}

// Old words may take in the stop after them, which stays unless the whole sentence goes or new words end it.
static void keep_books_stop(Joint *joint) {
    const Str old = range_text(joint->flat->text, joint->cut);
    const Str words = joint->words;
    if (ends_abbreviation(old) && ends_abbreviation(with_stop(joint->job->arena, words))) {
        joint->cut.to -= !str_eq(chop(old), words);
        return;
    }
    if (old.len < 2 || stop_before(joint->flat, joint->cut.to) != joint->cut.to - 1 ||
        begins_lower(sides_of(joint).after)) {
        return;
    }
    const bool whole = words.len == 0 && opens_sentence(joint->flat, joint->cut.from);
    const bool closed = ends_sentence(words) || is_one_of(str_last(words), ",;:");
    const bool is_the_point = words.len && str_eq(fold(joint->job->arena, chop(old)), fold(joint->job->arena, words));
    joint->cut.to -= !whole && !closed && !is_the_point;
}

// Whether inserted words are a sentence of their own, with its stop or without.
static bool stand_alone(Str words, Quoting quoting) {
    const size_t count = count_words(words);
    const bool long_enough = quoting != QUOTED_MARKS || count > 2 || (count > 1 && !begins_upper(last_word(words)));
    const bool unclosed = begins_upper(words) && count > 3 && is_common_word(first_word(words));
    return unclosed || (is_sentence(words) && long_enough);
}

// Where an insertion goes that meets the end of a sentence.
static void settle_insertion(Joint *joint) {
    const Str text = joint->flat->text;
    const size_t at = joint->cut.from;
    const Str words = joint->words;
    if (stand_alone(words, joint->edit->quoting)) {
        const Ranges sentences = flat_sentences(joint->flat);
        for (size_t i = 0; i < sentences.len; i++) {
            const Range sentence = sentences.at[i];
            const bool is_at_end =
                sentence.from < at && at <= sentence.to && !count_words(str_slice(text, at, sentence.to));
            if (is_at_end && ends_sentence(range_text(text, sentence))) {
                joint->cut = (Range){sentence.to, sentence.to};
                joint->words = ends_sentence(words) ? words : with_stop(joint->job->arena, words);
            }
        }
        return;
    }
    // "After 'the edge.' insert 'or river'": the stop was the sheet's.
    const size_t stop = stop_before(joint->flat, at);
    const bool is_sheets =
        str_at(words, 0) == ',' || (count_words(joint->edit->anchor) && joint->edit->quoting == QUOTED_MARKS);
    if (stop != NOT_FOUND && is_sheets && is_continuation(words) && !begins_lower(sides_of(joint).after)) {
        joint->cut = (Range){stop, stop};
    }
}

// No mark is doubled where new words meet the old.
static void tidy_marks(Joint *joint) {
    const Sides sides = sides_of(joint);
    const char right = str_at(sides.after, 0);
    const bool is_point = right == '.' && is_digit(str_at(sides.after, 1));
    const char last = str_last(joint->words);
    const bool is_spare = (last == '.' && right == '.') || (last == ',' && is_one_of(right, ".,;:)"));
    const bool after_mark = str_last(sides.before) == ',' || stop_before(joint->flat, joint->cut.from) != NOT_FOUND;
    if (joint->words.p[0] == ',' && after_mark) {
        joint->cut.from = sides.from - 1;
    }
    if (joint->words.len > 1 && is_spare && !is_point) {
        joint->words = chop(joint->words);
    } else if (is_one_of(last, ",;:") && last == right) {
        joint->cut.to = sides.to + 1;
    }
}

static bool closes(Str text) {
    const Rune first = rune_at(text, 0);
    if (first == '.') {
        return !is_digit(str_at(text, 1)) && str_at(text, 1) != '.';
    }
    const Str suffix = str_from(text, first == '\'');
    const bool lone_s = str_at(suffix, 0) == 's' && !rune_is_word(rune_at(suffix, 1));
    return lone_s || is_one_of(str_at(text, 0), ",;:)]!?%") || first == U'”' || first == U'’';
}

// Whether a space goes between two texts that did not meet before.
static bool wants_space(Str left, Str right) {
    const bool prefix = is_one_of(str_last(left), "/-") && rune_is_word(rune_before(left, left.len - 1));
    const bool suffix = is_one_of(str_at(right, 0), "/-") && is_alpha(str_at(right, 1));
    const bool left_takes = left.len && str_last(left) != '\n' && !rune_opens(rune_before(left, left.len)) && !prefix;
    const bool right_takes = right.len && right.p[0] != '\n' && !closes(right) && !suffix;
    return left_takes && right_takes;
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

// Whether a space stays where words are deleted. `wide` is the cut with the spaces around it.
static bool keeps_space(const Flat *flat, Range cut, Range wide) {
    const Str left = str_slice(flat->text, 0, wide.from);
    const Str right = str_from(flat->text, wide.to);
    const bool left_spaced = wide.from < cut.from;
    const bool right_spaced = wide.to > cut.to;
    const bool by_quote =
        (!left_spaced && is_one_of(str_last(left), "\"'")) || (!right_spaced && is_one_of(str_at(right, 0), "\"'"));
    const bool words_meet = ends_in_word(left) && rune_is_word(rune_at(right, 0)) && !is_digit(str_last(left));
    const bool is_hyphen = str_eq(range_text(flat->text, wide), S("-")) && cut.from < cut.to;
    const bool spaced = ((left_spaced || right_spaced) && !by_quote) || (words_meet && !is_hyphen);
    return (spaced && wants_space(left, right)) || (cut.from == flat->body && left_spaced);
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
        buf_repeat(&out, ' ', keeps_space(joint->flat, joint->cut, range));
        range.from -= str_last(left) == '\n' && (right.len == 0 || right.p[0] == '\n');
    }
    if (joint->recase) {
        const Sides sides = sides_of(joint);
        size_t end = first_letter(sides.after);
        rune_next(sides.after, &end);
        buf_add(&out, with_first(out.arena, str_slice(sides.after, 0, end), joint->recase));
        range.to = sides.to + end;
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
    const Str tail = sides_of(joint).after;
    Blocks more = fresh_blocks(job, joint->edit);
    if (more.len > 1 && tail.len == 0 && str_eq(joint->words, joint->edit->new_text)) {
        more = blocks_from(more, 1);
    } else {
        more = fresh_from_text(
            job, str_format(job->arena, "%.*s%s%.*s", FMT(rest), wants_space(rest, tail) ? " " : "", FMT(tail)));
    }
    joint->words = str_slice(joint->words, 0, cut);
    joint->cut.to = joint->flat->text.len;
    joint->recase = NULL;
    return fresh_unnumber(more);
}

// New words go after the footnote mark of the word that they follow, and deleted words take theirs along.
static void pass_footnote_mark(Joint *joint) {
    const size_t end = flat_mark_end(joint->flat, joint->cut.to);
    if (joint->cut.from == joint->cut.to && joint->seam.side == SIDE_AFTER) {
        joint->cut = (Range){end, end};
    } else if (joint->cut.from < joint->cut.to && !joint->words.len) {
        joint->cut.to = end;
    }
}

void join_words(Job *job, Plan *plan, Block *block, Seam seam) {
    Joint joint = {job, plan->edit, job_text(job, block), seam, seam.cut, seam.words};
    if (splits_mixed_number(joint.flat->text, seam.cut.from) || splits_mixed_number(joint.flat->text, seam.cut.to)) {
        plan->at = block;
        plan_manual(plan, CAUSE_HALF_A_FIGURE);
        return;
    }
    if (!seam.exact && seam.cut.from == seam.cut.to && seam.side == SIDE_AFTER) {
        settle_insertion(&joint);
    }
    if (!seam.exact) {
        drop_sheets_stop(&joint);
        keep_books_stop(&joint);
    }
    pass_footnote_mark(&joint);
    if (joint.words.len) {
        tidy_marks(&joint);
    } else {
        joint.cut = strand_widen(joint.flat, joint.cut);
    }
    if (!seam.exact) {
        keep_capital(&joint);
    }
    const Blocks more = split_off(&joint);
    const bool emptied = joint.words.len == 0 && sides_of(&joint).after.len == 0 &&
                         str_trim(str_slice(joint.flat->text, joint.flat->title, joint.cut.from)).len == 0;
    const bool heads_more = block->number.len && block->next && block->next->owner == block;
    if (emptied && !block->parent && !heads_more) {
        plan_kill(plan, block);
        return;
    }
    Action action = splice_of(&joint);
    action.quoted = seam.quoted ? seam.cut : (Range){0, 0};
    if (plan->edit->line_count && joint.words.len) {
        const Blocks styled = fresh_blocks(job, plan->edit);
        action.styled = styled.len ? styled.at[0] : NULL;
    }
    if (seam.quoted && joint.words.len) {
        splice_around_marks(job, plan, action);
    } else {
        plan_add(plan, action);
    }
    plan_insert(plan, NULL, block, more);
}

void join_meant(Job *job, Plan *plan, Hit hit, Str words) {
    join_words(job, plan, hit.block, (Seam){hit.range, words, .recased = hit.recased, .quoted = true});
    plan->borne_out = true;
}

Hits sentence_copies(const Flat *flat, Str words) {
    const bool tells = is_sentence(words) && count_words(words) >= 4;
    return tells ? match_anywhere(flat, quote_bare(flat->arena, words)) : (Hits){0};
}
