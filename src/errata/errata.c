// The driver: draft the sheet, prove it, and redraft what failed.
#include "errata/errata.h"

#include "core/pattern.h"
#include "core/unicode.h"
#include "core/words.h"
#include "doc/flat.h"
#include "errata/proof.h"
#include "errata/tasks.h"
#include "sheet/date.h"

enum { MOST_ROUNDS = 40, MOST_REPORTED = 20, EXCERPT = 60 };

// Titles and names come from book.yaml, options and file names, so they may hold anything.
static Str printable(Arena *arena, Str name) {
    Buf out = {.arena = arena};
    buf_printable(&out, on_one_line(arena, name));
    return buf_str(&out);
}

static void put_title(const ErrataOptions *options, Buf *out) {
    PATTERN(FIGURE, " \\d"); // a bare "Soccer Rules 2025" would address a rule
    Arena *arena = out->arena;
    const Str title = printable(arena, fold(arena, options->title));
    buf_format(out, pattern_find(&FIGURE, title, 0, NULL) ? "Errata for \"%.*s\"\n" : "Errata for %.*s\n", FMT(title));
    if (options->date.len > 0) {
        buf_format(out, "Dated %.*s\n", FMT(date_in_words(arena, options->date)));
    }
    const bool has_versions = options->new_version.len > 0;
    const Str old = printable(arena, has_versions ? options->old_version : options->old_name);
    const Str new = printable(arena, has_versions ? options->new_version : options->new_name);
    buf_format(out,
               has_versions ? "\nWith these amendments, Version %.*s rules become Version %.*s."
                            : "\nThese amendments turn %.*s into %.*s.",
               FMT(old), FMT(new));
    buf_add(out, S(" All references are to the earlier text.\n"));
}

static Str draft_text(const Draft *draft, DraftTasks *tasks) {
    static const char *const HEADINGS[SECTIONS] = {
        [SECTION_FIGURES] = "FIGURES",      [SECTION_REWRITTEN] = "WHOLE RULES", [SECTION_WORDS] = "REWORDINGS",
        [SECTION_CITATIONS] = "REFERENCES", [SECTION_REMOVED] = "DELETIONS",     [SECTION_NUMBERS] = "NEW NUMBERS",
        [SECTION_MOVED] = "MOVES",          [SECTION_ADDED] = "NEW RULES",       [SECTION_MOVED_LAST] = "FURTHER MOVES",
    };
    Buf out = {.arena = draft->arena};
    put_title(draft->options, &out);
    uint32_t lines = (uint32_t)char_count(buf_str(&out), '\n');
    for (DraftSection section = 0; section < SECTIONS; section++) {
        bool headed = section == SECTION_OPENING;
        for (size_t i = 0; i < tasks->len; i++) {
            DraftTask *task = &tasks->at[i];
            if (task->section != section || task->entries.len == 0) {
                continue;
            }
            if (!headed) {
                buf_format(&out, "\n%s\n", HEADINGS[section]);
                lines += 2;
                headed = true;
            }
            buf_format(&out, "\n%.*s\n", FMT(task->entries));
            task->first_line = lines + 2;
            lines = task->last_line = task->first_line + (uint32_t)char_count(task->entries, '\n');
        }
    }
    return buf_str(&out);
}

// Moves each failed task a rung up. False if none could move.
static bool climb(const DraftTasks *tasks) {
    bool moved = false;
    for (size_t i = 0; i < tasks->len; i++) {
        if (tasks->at[i].failed && tasks->at[i].entries.len > 0) {
            ++*tasks->at[i].rung;
            moved = true;
        }
    }
    return moved;
}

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

// One draft and its proof. Each has its own memory, since it holds a whole amended book.
typedef struct Round {
    Arena arena;
    Str sheet;
    Proof proof;
    bool climbed; // some task has another wording to try
} Round;

static bool play_round(Ctx *ctx, Draft draft, Round *round) {
    draft.arena = &round->arena;
    DraftTasks tasks = draft_tasks(&draft);
    round->sheet = draft_text(&draft, &tasks);
    Ctx trial = ctx_trial(ctx, &round->arena);
    if (tasks.len > 0 && !draft_prove(&trial, &draft, round->sheet, &tasks, &round->proof)) {
        return fail(ctx, NOWHERE, MSG_ERRATA_UNPROVED, FMT(str_trim(messages_text(ctx->arena, trial.log))));
    }
    round->climbed = proof_faults(&round->proof) > 0 && climb(&tasks);
    return true;
}

// Redrafts until the sheet is right or no task has another wording, keeping the round with the fewest faults.
static bool play_rounds(Ctx *ctx, const Draft *draft, Round *best) {
    for (size_t count = 0; count < MOST_ROUNDS; count++) {
        Round *next = NEW(ctx->arena, Round); // its document points at its arena, so it outlives the loop
        const bool proved = play_round(ctx, *draft, next);
        const bool climbed = next->climbed;
        if (best->sheet.len == 0 || proof_faults(&next->proof) < proof_faults(&best->proof)) {
            arena_free(&best->arena);
            *best = *next;
        } else {
            arena_free(&next->arena);
        }
        if (!proved || !climbed) {
            return proved;
        }
    }
    return true;
}

bool errata_write(Ctx *ctx, const Diff *diff, const ErrataOptions *options, Buf *out) {
    if (!options_hold(ctx, diff, options)) {
        return false;
    }
    Draft draft = draft_new(ctx->arena, diff, options, false);
    Round best = {0};
    bool proved = play_rounds(ctx, &draft, &best);
    if (proved && proof_faults(&best.proof) > 0) {
        draft = draft_new(ctx->arena, diff, options, true);
        proved = play_rounds(ctx, &draft, &best);
    }
    if (proved && proof_faults(&best.proof) > 0) {
        report_shortfall(ctx, &draft, &best.proof);
    }
    buf_add(out, best.sheet);
    arena_free(&best.arena);
    return proved;
}
