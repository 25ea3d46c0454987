// The driver: draft the sheet, prove it, and redraft what failed.
#include "errata/errata.h"

#include "core/unicode.h"
#include "doc/flat.h"
#include "errata/forms.h"
#include "errata/proof.h"
#include "errata/tasks.h"
#include "sheet/date.h"

// A PDF takes seconds to make, and its wording has been tried as text by then.
enum { MOST_ROUNDS = 24, MOST_PDF_ROUNDS = 4, MOST_REPORTED = 20, EXCERPT = 60 };

static void report_blocks(Ctx *ctx, const Doc *doc, const Blocks *blocks, const char *what) {
    for (size_t i = 0; i < MIN(blocks->len, MOST_REPORTED); i++) {
        const Str words =
            utf8_shorten(ctx->arena, fold(ctx->arena, block_text(ctx->arena, blocks->at[i], STAGE_NOW)), EXCERPT);
        report(ctx, block_where(doc, blocks->at[i]), MSG_ERRATA_STRAYS, what, FMT(words));
    }
}

static void report_shortfall(Ctx *ctx, const Draft *draft, const Proof *proof) {
    report_blocks(ctx, draft->diff->new.doc, &proof->missing, "does not give");
    report_blocks(ctx, proof->amended, &proof->extra, "leaves");
    report(ctx, NOWHERE, MSG_ERRATA_INEXACT, FMT(draft->options->new_name), proof->missing.len, proof->extra.len,
           proof->unapplied);
}

static bool options_hold(Ctx *ctx, const Diff *diff, const ErrataOptions *options) {
    if (options->date.len > 0 && date_in_words(ctx->arena, options->date).len == 0) {
        return fail(ctx, NOWHERE, MSG_ERRATA_DATE, FMT(options->date));
    }
    if (options->by_page && !print_has_pages(&diff->old.doc->print)) {
        return fail(ctx, (Where){options->old_name, 0}, MSG_ERRATA_NEEDS_PAGES);
    }
    return true;
}

static bool write_form(Ctx *ctx, Doc *sheet, Format form, const WriteOptions *look, Buf *out) {
    switch (form) {
    case FORMAT_MARKDOWN:
        sheet_as_markdown(ctx->arena, sheet, out);
        return true;
    case FORMAT_DOCX:
        return sheet_as_word(ctx, sheet, look, out);
    case FORMAT_HTML:
    case FORMAT_PDF:
        return sheet_as_page(ctx, sheet, look, form == FORMAT_PDF, out);
    default:
        sheet_as_text(ctx->arena, sheet, out);
        return true;
    }
}

// Moves each task that failed a rung up. One that did not apply makes others look wrong, so it goes first, and alone.
static bool climb(const Draft *draft, const DraftTasks *tasks) {
    bool moved = false;
    for (Fault fault = FAULT_CERTAIN; fault > FAULT_NONE && !moved; fault--) {
        for (size_t i = 0; i < tasks->len; i++) {
            moved |= tasks->at[i].fault == fault && task_climb(draft, &tasks->at[i]);
        }
    }
    return moved;
}

// One draft and its proof. Each has its own memory, since it holds a whole amended book.
typedef struct Round {
    Arena arena;
    Str sheet;
    Proof proof;
    bool climbed; // some task has another wording to try
} Round;

static bool play_round(Ctx *ctx, Draft draft, Format form, Round *round) {
    static const char *const NAMES[] = {[FORMAT_TEXT] = "(errata).txt",
                                        [FORMAT_MARKDOWN] = "(errata).md",
                                        [FORMAT_HTML] = "(errata).html",
                                        [FORMAT_PDF] = "(errata).pdf",
                                        [FORMAT_DOCX] = "(errata).docx"};
    draft.arena = &round->arena;
    const DraftTasks tasks = draft_tasks(&draft);
    Ctx trial = ctx_trial(ctx, &round->arena);
    Buf out = {.arena = &round->arena};
    if (!write_form(&trial, compose_sheet(&draft, &tasks), form, &draft.options->look, &out)) {
        report_all(ctx, trial.log);
        return false;
    }
    round->sheet = buf_str(&out);
    const SourceFile file = {str_of(NAMES[form]), round->sheet, form};
    if (tasks.len > 0 && !draft_prove(&trial, &draft, &file, &tasks, &round->proof)) {
        return fail(ctx, NOWHERE, MSG_ERRATA_UNPROVED, FMT(str_trim(messages_text(ctx->arena, trial.log))));
    }
    round->climbed = proof_faults(&round->proof) > 0 && climb(&draft, &tasks);
    return true;
}

// Redrafts until the sheet is right or no task has another wording, and gives the round with the fewest faults. The
// caller frees its arena. NULL after reporting why there is none.
static Round *play_rounds(Ctx *ctx, const Draft *draft, Format form) {
    Round *best = NULL;
    bool goes_on = true;
    for (int left = form == FORMAT_PDF ? MOST_PDF_ROUNDS : MOST_ROUNDS; goes_on && left > 0; left--) {
        Round *next = NEW(ctx->arena, Round);
        const bool proved = play_round(ctx, *draft, form, next);
        goes_on = next->climbed;
        Round *worse = best && proof_faults(&next->proof) >= proof_faults(&best->proof) ? next : best;
        best = worse == next ? best : next;
        if (worse) {
            arena_free(&worse->arena);
        }
        if (!proved) {
            arena_free(&best->arena);
            return NULL;
        }
    }
    return best;
}

// Gives an example of each way in which the texts differ too often for the sheet to follow.
static void report_styles(Ctx *ctx, const Draft *draft) {
    bool of_numbers = !draft->one_style;
    bool of_type = !draft->one_type;
    for (BlockStep *step = draft->steps.at; step < draft->steps.at + draft->steps.len; step++) {
        const Blocks example = {&step->old, 1, 1};
        if (of_numbers && step->old && step->new &&is_restyled(ctx->arena, step->old, step->new)) {
            report_blocks(ctx, draft->diff->old.doc, &example, "keeps the old style of rule numbers, as in");
            of_numbers = false;
        }
        if (of_type && step->old && step->new &&differ_in_type(ctx->arena, step->old, step->new)) {
            report_blocks(ctx, draft->diff->old.doc, &example,
                          "keeps the old style of quotes, dashes and line breaks, as in");
            of_type = false;
        }
    }
}

bool errata_write(Ctx *ctx, const Diff *diff, const ErrataOptions *options, Buf *out) {
    if (!options_hold(ctx, diff, options)) {
        return false;
    }
    const Draft draft = draft_new(ctx->arena, diff, options);
    Round *best = play_rounds(ctx, &draft, options->form == FORMAT_PDF ? FORMAT_TEXT : options->form);
    if (best && options->form == FORMAT_PDF) {
        arena_free(&best->arena);
        best = play_rounds(ctx, &draft, FORMAT_PDF);
    }
    if (!best) {
        return false;
    }
    report_styles(ctx, &draft);
    if (proof_faults(&best->proof) > 0) {
        report_shortfall(ctx, &draft, &best->proof);
    }
    buf_add(out, best->sheet);
    arena_free(&best->arena);
    return true;
}
