#include "desk/trial.h"

// A fixes file's lines move as answers come and go, and a sheet's do not.
Str outcome_key(Arena *arena, const SheetResult *result, const Outcome *outcome) {
    const Entry *entry = outcome->edit->entry;
    const Where where = entry ? entry->where : outcome->change->where;
    const uint32_t line = result->layer->kind == LAYER_FIXES ? 0 : where.line;
    return str_format(arena, "%.*s:%u:%u:%08x", FMT(where.file), line, outcome->edit->part,
                      (unsigned)str_hash(outcome->change->entry));
}

bool question_is_of_base(const Question *question) {
    const Edition *edition = question->edition;
    return book_all_fixes(edition->book)->base.edits.len && question->result == edition->results.at[0];
}

bool question_stands(const Question *question) {
    const Edit *edit = question->outcome->edit;
    for (size_t i = 0; i < question->result->outcomes.len; i++) {
        const Outcome *other = &question->result->outcomes.at[i];
        const bool is_its = other->edit->entry == edit->entry && other->edit->part == edit->part;
        if (is_its && (other->change->status == STATUS_APPLIED || other->change->status == STATUS_ATTACHED)) {
            return true;
        }
    }
    return false;
}

// How the edits with one key fare.
typedef struct Faring {
    size_t open;
    const Change *first, *last;
} Faring;

static Map farings_of(Arena *arena, const Edition *edition, Strs *keys) {
    Map farings = {0};
    for (size_t i = 0; i < edition->results.len; i++) {
        const SheetResult *result = edition->results.at[i];
        for (size_t k = 0; k < result->outcomes.len; k++) {
            const Change *change = result->outcomes.at[k].change;
            const Str key = outcome_key(arena, result, &result->outcomes.at[k]);
            Faring **faring = (Faring **)map_slot(arena, &farings, key);
            if (!*faring) {
                *faring = NEW(arena, Faring);
                (*faring)->first = change;
                PUSH(arena, keys, key);
            }
            (*faring)->open += status_needs_person(change->status);
            (*faring)->last = change;
        }
    }
    return farings;
}

static void compare_farings(Arena *arena, const Question *question, bool of_base, Trial *trial) {
    const Str own = of_base ? S("") : outcome_key(arena, question->result, question->outcome);
    Strs keys = {0};
    const Map before = farings_of(arena, question->edition, &(Strs){0});
    const Map after = farings_of(arena, trial->edition, &keys);
    for (size_t i = 0; i < keys.len; i++) {
        const Faring *was = map_get(&before, keys.at[i]);
        const Faring *is = map_get(&after, keys.at[i]);
        if (of_base ? !was : str_eq(keys.at[i], own)) {
            trial->made = is->last;
        } else if (was && is->open > was->open) {
            trial->harmed = trial->harmed ? trial->harmed : was->first;
        } else if (was && is->open < was->open) {
            trial->helps = true;
        }
    }
}

Trial try_fix(const Ctx *ctx, Arena *arena, const Question *question, const Fix *fix) {
    Ctx *quiet = NEW(arena, Ctx);
    *quiet = ctx_trial(ctx, arena);
    Str text = {0};
    Book *book = fixes_add(quiet, S(""), S(""), fix, &text) ? book_reopen(quiet, question->edition->book, text) : NULL;
    Trial trial = {book ? book_edition(quiet, book, question->choice) : NULL};
    if (trial.edition) {
        compare_farings(arena, question, fix->typing.misread, &trial);
    }
    return trial;
}
