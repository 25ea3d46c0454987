// An edit may find its words and still be only half of what is meant. What stands around them shows that.
#include "amend/base/index.h"
#include "amend/plan/settle.h"
#include "core/unicode.h"
#include "core/words.h"
#include "doc/outline.h"

// "Two (2)", of which one changes.
static bool splits_number(Str text, Range cut) {
    static const char NUMBERS[] = "one two three four five six seven eight nine ten eleven twelve fifteen twenty";
    const Str before = str_slice(text, 0, cut.from);
    const Str after = str_from(text, cut.to);
    const bool in_brackets = str_ends(before, S(" (")) && str_at(after, 0) == ')' && is_digit(str_at(text, cut.from));
    if (in_brackets) {
        return str_in(last_word(str_slice(before, 0, before.len - strlen(" ("))), NUMBERS);
    }
    return str_in(range_text(text, cut), NUMBERS) && str_starts(after, S(" (")) && is_digit(str_at(after, 2));
}

// "Stealth" of "Stealth +6", or all that a row is called.
static bool orphans_values(const Block *block, Str text, Range cut) {
    const Str after = str_trim(str_from(text, cut.to));
    const bool has_bonus = str_at(after, 0) == '+' && is_digit(str_at(after, 1));
    const bool opens_item = str_last(str_trim(str_slice(text, 0, cut.from))) == ',' && is_upper(str_at(text, cut.from));
    const bool is_label = block->kind == BLOCK_CELL && !block->prev && block->next && cut.from == 0 && after.len == 0;
    return (has_bonus && opens_item) || is_label;
}

// A word of the entry that was passed over, and is the heading of another place.
static Str other_heading(Job *job, const Plan *plan) {
    for (Str rest = plan->unread; rest.len && plan->at;) {
        const Str word = str_next_word(&rest);
        const Blocks heads = index_named(job, name_key(job->arena, NAME_EXACT, word));
        const Block *own = block_top(plan->at)->owner;
        for (size_t i = 0; i < heads.len && own; i++) {
            const Block *head = heads.at[i];
            if (head->kind == BLOCK_HEADING && head != own && head->owner == own->owner && head->number.len == 0) {
                return block_title(job->arena, head, STAGE_PRINTED);
            }
        }
    }
    return S("");
}

static bool only_common(Str words) {
    bool common = true;
    while (words.len) {
        common = is_common_word(str_next_word(&words)) && common;
    }
    return common;
}

// Unquoted words are old and new only if they are of one kind: figures, names, or about as many plain words.
static bool are_of_a_kind(Str old, Str new) {
    if (str_has_digit(old) || str_has_digit(new)) {
        return true;
    }
    const size_t few = MIN(count_words(old), count_words(new));
    const bool same_case = rune_is_upper(rune_at(old, 0)) == rune_is_upper(rune_at(new, 0));
    const bool as_many = count_words(old) == count_words(new);
    return (same_case || as_many) && (as_many || !only_common(old)) &&
           MAX(count_words(old), count_words(new)) <= few + 2;
}

void check_result(Job *job, Plan *plan) {
    const Edit *edit = plan->edit;
    if (plan->status != STATUS_APPLIED || edit->confirmed) {
        return;
    }
    const Str other = other_heading(job, plan);
    if (other.len) {
        plan_end(job, plan, STATUS_MANUAL, "it may be for \"%.*s\" too", FMT(other));
        return;
    }
    if (edit->trial && !edit->quoting && edit->op == OP_SUBSTITUTE && !are_of_a_kind(edit->old_text, edit->new_text)) {
        plan_end(job, plan, STATUS_MANUAL, "it is not certain which are the old words, and which the new");
    }
    for (size_t i = 0; i < plan->hits.len && plan_stands(plan); i++) {
        const Hit hit = plan->hits.at[i];
        const Str text = job_text(job, hit.block)->text;
        if (edit->op == OP_SUBSTITUTE && splits_number(text, hit.range) && word_count(edit->new_text, 1) == 1) {
            plan_end(job, plan, STATUS_MANUAL, "the book has that number both as a word and as a figure");
        } else if (edit->op == OP_DELETE && orphans_values(hit.block, text, hit.range)) {
            plan_end(job, plan, STATUS_MANUAL, "it is not certain whether the values of those words go too");
        }
    }
    if (plan_stands(plan) && edit->reason.len) {
        check_remark(job, plan);
    }
}
