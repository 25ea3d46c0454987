// Figures and sentences that an entry gives without a verb: the book shows whether they may be corrections.
#include "amend/locate/align.h"
#include "amend/locate/field.h"
#include "amend/plan/join.h"
#include "amend/plan/settle.h"
#include "core/words.h"
#include "doc/number.h"
#include "doc/outline.h"

enum {
    LEAST_NOTE_WORDS = 4,
    LEAST_ENLARGED_WORDS = 7, // of the book's, for a note that holds them to be a longer form of them
    LEAST_REWORDED_WORDS = 10,
    MOSTLY = 85,      // in hundredths
    MOST_FIGURES = 8, // of a note that are looked at
};

// A figure with the word before it: "IQ 4".
typedef struct Figure {
    Str cue, value;
} Figure;

typedef VEC(Figure) Figures;

static Figures figures_in(Arena *arena, Str text) {
    Figures figures = {0};
    for (Str before = {0}; text.len;) {
        const Str word = str_trim_set(str_next_word(&text), "(),.;:");
        if (str_has_digit(word) && !is_alpha(str_last(word))) {
            PUSH(arena, &figures, (Figure){before, word});
        }
        before = word;
    }
    return figures;
}

static bool tells_figure(Str cue) {
    return cue.len > 1 && is_alpha(cue.p[0]) && !is_common_word(cue) &&
           !str_in(cue, "see rule case page section table turn step only than also");
}

// Where the place has another figure after the same word, and nowhere this one.
static Hits others_after_cue(Job *job, const Place *place, Figure figure) {
    Hits others = {0};
    const Blocks leaves = tells_figure(figure.cue) ? place_leaves(job, place) : (Blocks){0};
    for (size_t i = 0; i < leaves.len; i++) {
        const Str text = block_lives(leaves.at[i], STAGE_NOW) ? job_text(job, leaves.at[i])->text : S("");
        const Figures printed = figures_in(job->arena, text);
        for (size_t k = 0; k < printed.len; k++) {
            const Str value = printed.at[k].value;
            if (!str_ieq(printed.at[k].cue, figure.cue)) {
                continue;
            }
            if (same_words(job->arena, value, figure.value)) {
                return (Hits){0};
            }
            const size_t at = (size_t)(value.p - text.p);
            PUSH(job->arena, &others, (Hit){leaves.at[i], {at, at + value.len}});
        }
    }
    return others;
}

static Hits other_figures(Job *job, const Place *place, const Figures *figures, size_t index, Str words) {
    const Figure figure = figures->at[index];
    Hit hit;
    if (figures->len > 1 || !figure_for(job, place, words, figure.value, &hit)) {
        return others_after_cue(job, place, figure);
    }
    Hits others = {0};
    if (!same_words(job->arena, range_text(job_text(job, hit.block)->text, hit.range), figure.value)) {
        PUSH(job->arena, &others, hit);
    }
    return others;
}

static void check_figures(Job *job, const Place *place, Plan *plan) {
    const Figures figures = figures_in(job->arena, plan->edit->new_text);
    for (size_t i = 0; i < MIN(figures.len, MOST_FIGURES) && plan_stands(plan); i++) {
        const Hits others = other_figures(job, place, &figures, i, plan->edit->new_text);
        for (size_t k = 0; k < others.len; k++) {
            plan_suggest(job, plan, place_of_hit(&others.at[k]));
        }
        if (others.len) {
            const Hit *first = others.at;
            plan->at = first->block;
            plan->suggested_text = figures.at[i].value;
            plan_end(job, plan, STATUS_MANUAL,
                     "it gives %.*s where the text has %.*s, and may be meant to correct that",
                     FMT(figures.at[i].value), FMT(range_text(job_text(job, first->block)->text, first->range)));
        }
    }
}

bool plan_after_cue(Job *job, const Place *place, Plan *plan) {
    const Edit *edit = plan->edit;
    const Figure figure = {edit->subject, without_stop(edit->new_text)};
    const bool is_pair =
        word_count(figure.cue, 1) == 1 && word_count(figure.value, 1) == 1 && str_has_digit(figure.value);
    const Hits others = is_pair ? others_after_cue(job, place, figure) : (Hits){0};
    if (others.len == 1) {
        join_words(job, plan, others.at[0].block, (Seam){others.at[0].range, figure.value, .quoted = true});
        plan->borne_out = true;
    }
    return others.len == 1;
}

void check_remark(Job *job, Plan *plan) {
    const Edit *edit = plan->edit;
    const Figures figures = figures_in(job->arena, edit->reason);
    Block *head = plan->at ? block_top(plan->at) : NULL;
    head = head && !block_is_head(head) ? head->owner : head;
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
        plan_end(job, plan, STATUS_MANUAL, "its remark gives %.*s, which may be a second change", FMT(figure));
    }
}

static bool restates(Job *job, const Place *place, const Alignment *found, Str note) {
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
    const Alignment found = align_sentences(job, place, edit->new_text);
    if (found.score == ALIKE_WHOLLY) {
        return;
    }
    const bool is_brief = count_words(edit->new_text) < LEAST_NOTE_WORDS;
    if (is_brief && place->unit == UNIT_NAMED && !block_is_head(place->first)) {
        if (place->label) {
            plan_suggest(job, plan, field_value(job, place, edit->new_text));
        }
        plan_end(job, plan, STATUS_MANUAL, "it may be the new value of that field");
    } else if (!is_brief && restates(job, place, &found, edit->new_text)) {
        plan->at = found.place.first;
        plan_suggest(job, plan, found.place);
        plan_end(job, plan, STATUS_MANUAL, "it restates the text with a difference, and may be meant to replace it");
    } else {
        check_figures(job, place, plan);
    }
    plan->key = plan_stands(plan) ? plan->key : S("");
}
