#include "amend/plan/doubts.h"

#include "amend/base/blocks.h"
#include "amend/base/english.h"
#include "amend/base/index.h"
#include "amend/locate/align.h"
#include "amend/locate/subject.h"
#include "core/words.h"
#include "doc/marks.h"
#include "doc/number.h"

enum {
    LEAST_NOTE_WORDS = 4,
    LEAST_ENLARGED_WORDS = 7, // of the book's, for a note that holds them to be a longer form of them
    LEAST_REWORDED_WORDS = 10,
    MOSTLY = 85,      // in hundredths
    MOST_FIGURES = 8, // of a note that are looked at
};

// The figures of a place that one of some words' figures may be meant to correct.
static Hits other_figures(Job *job, const Place *place, const CuedFigures *figures, size_t index, Str words) {
    const CuedFigure figure = figures->at[index];
    const Subject subject = figures->len == 1 ? subject_in(job, place, &(Hits){0}, words) : (Subject){0};
    Hit *hit = NEW(job->arena, Hit);
    const SubjectPart *part = figure_of_subject(&subject, figure.value, hit);
    if (!part || 2 * (size_t)support(part) + 1 < subject.words.len) {
        return others_after_cue(job, place, figure);
    }
    return (Hits){hit, !same_words(job->arena, hit_text(job, hit), figure.value), 1};
}

static void check_figures(Job *job, const Place *place, Plan *plan) {
    const CuedFigures figures = figures_in(job->arena, plan->edit->new_text);
    for (size_t i = 0; i < MIN(figures.len, MOST_FIGURES) && plan_stands(plan); i++) {
        const Hits others = other_figures(job, place, &figures, i, plan->edit->new_text);
        if (others.len) {
            plan_suggest_hits(plan, others);
            plan->at = others.at->block;
            plan->suggested_text = figures.at[i].value;
            plan_manual(plan, CAUSE_FIGURE_DIFFERS, FMT(figures.at[i].value), FMT(hit_text(job, others.at)));
        }
    }
}

static void check_remark(Job *job, Plan *plan) {
    const Edit *edit = plan->edit;
    const CuedFigures figures = figures_in(job->arena, edit->reason);
    Block *head = plan->at ? block_head(plan->at) : NULL;
    if (figures.len != 1 || !head) {
        return;
    }
    const Str figure = figures.at[0].value;
    const bool is_edits_own =
        str_find(edit->new_text, figure) != NOT_FOUND || str_find(edit->old_text, figure) != NOT_FOUND;
    if (is_edits_own || number_is_dotted(figure)) {
        return;
    }
    const Place section = place_of_head(job, head);
    if (other_figures(job, &section, &figures, 0, edit->reason).len) {
        plan_manual(plan, CAUSE_REMARK_HAS_FIGURE, FMT(figure));
    }
}

static bool restates(Job *job, const Place *place, const Resemblance *found, Str note) {
    // A card or a term that is only named, and then described, has been reworded.
    const bool is_reworded = place->unit == UNIT_NAMED && count_words(note) >= LEAST_REWORDED_WORDS &&
                             likeness(job->arena, place_text(job, place), note) >= ALIKE - ALIKE_MARGIN / 2;
    const Str old = found->score >= ALIKE_FAINTLY ? place_text(job, &found->place) : S("");
    const bool enlarges = count_words(old) >= LEAST_ENLARGED_WORDS && share_kept(job->arena, old, note) >= MOSTLY;
    return found->score >= ALIKE_CLOSELY || enlarges || is_reworded;
}

void check_note(Job *job, const Site *site, Plan *plan) {
    const Edit *edit = plan->edit;
    const bool says_so =
        edit->confirmed || edit->overlay || edit->gist > GIST_CORRECTS || job->layer->kind != LAYER_SHEET;
    if (plan->status != STATUS_ATTACHED || says_so || site->depth == 1) {
        return;
    }
    const Place *place = site_place(site);
    const Resemblance found = align_sentences(job, place, edit->new_text);
    if (found.score == ALIKE_WHOLLY) {
        return;
    }
    const bool is_brief = count_words(edit->new_text) < LEAST_NOTE_WORDS;
    if (is_brief && place->unit == UNIT_NAMED && !block_is_head(place->first)) {
        if (place->label) {
            plan_suggest(plan, field_value(job, place, edit->new_text));
        }
        plan_manual(plan, CAUSE_FIELD_VALUE);
    } else if (!is_brief && restates(job, place, &found, edit->new_text)) {
        plan->at = found.place.first;
        plan_suggest(plan, found.place);
        plan_manual(plan, CAUSE_RESTATES);
    } else {
        check_figures(job, place, plan);
    }
    plan->key = plan_stands(plan) ? plan->key : S("");
}

static bool is_spelt_number(Str word) {
    const int value = number_word(word);
    return value && (value <= 12 || value % 5 == 0);
}

// "Two (2)", of which one changes.
static bool splits_number(Str text, Range cut) {
    const Str before = str_slice(text, 0, cut.from);
    const Str after = str_from(text, cut.to);
    if (str_ends(before, S(" (")) && str_at(after, 0) == ')' && is_digit(str_at(text, cut.from))) {
        return is_spelt_number(last_word(str_slice(before, 0, before.len - strlen(" ("))));
    }
    return str_starts(after, S(" (")) && is_digit(str_at(after, 2)) && is_spelt_number(range_text(text, cut));
}

// "Stealth" of "Stealth +6", or all that a row is called.
static bool orphans_values(const Block *block, Str text, Range cut) {
    const Str after = str_trim(str_from(text, cut.to));
    const bool has_bonus = str_at(after, 0) == '+' && is_digit(str_at(after, 1));
    const bool opens_item = str_last(str_trim(str_slice(text, 0, cut.from))) == ',' && is_upper(str_at(text, cut.from));
    const bool is_label = block->kind == BLOCK_CELL && !block->prev && block->next;
    return (has_bonus && opens_item) || (is_label && cut.from == 0 && after.len == 0);
}

// A word of the entry that was passed over, and is the heading of another place.
static Str other_heading(Job *job, const Plan *plan) {
    for (Str rest = plan->unread; rest.len && plan->at;) {
        const Str word = str_next_word(&rest);
        const Blocks heads = index_named(job, NAME_EXACT, word);
        const Block *own = block_top(plan->at)->owner;
        for (size_t i = 0; i < heads.len && own; i++) {
            const Block *head = heads.at[i];
            if (head->kind == BLOCK_HEADING && head != own && head->owner == own->owner && head->number.len == 0) {
                return title_printed(job, head);
            }
        }
    }
    return S("");
}

// Unquoted words are old and new only if they are of one kind: figures, names, or about as many plain words.
static bool are_of_a_kind(Str old, Str new) {
    const size_t olds = count_words(old);
    const size_t news = count_words(new);
    if (olds == news || str_has_digit(old) || str_has_digit(new)) {
        return true;
    }
    const bool same_case = rune_is_upper(rune_at(old, 0)) == rune_is_upper(rune_at(new, 0));
    return same_case && has_telling_word(old, "") && MAX(olds, news) <= MIN(olds, news) + 2;
}

void check_result(Job *job, Plan *plan) {
    const Edit *edit = plan->edit;
    if (plan->status != STATUS_APPLIED || edit->confirmed) {
        return;
    }
    const Str other = other_heading(job, plan);
    if (other.len) {
        plan_manual(plan, CAUSE_ALSO_ELSEWHERE, FMT(other));
        return;
    }
    if (edit->trial && !edit->quoting && edit->op == OP_SUBSTITUTE && !are_of_a_kind(edit->old_text, edit->new_text)) {
        plan_manual(plan, CAUSE_OLD_OR_NEW);
    }
    for (size_t i = 0; i < plan->hits.len && plan_stands(plan); i++) {
        const Hit hit = plan->hits.at[i];
        const Str text = job_text(job, hit.block)->text;
        if (edit->op == OP_SUBSTITUTE && splits_number(text, hit.range) && word_count(edit->new_text, 1) == 1) {
            plan_manual(plan, CAUSE_WORD_AND_FIGURE);
        } else if (edit->op == OP_DELETE && orphans_values(hit.block, text, hit.range)) {
            plan_manual(plan, CAUSE_VALUES_TOO);
        }
    }
    if (plan_stands(plan) && edit->reason.len) {
        check_remark(job, plan);
    }
}
