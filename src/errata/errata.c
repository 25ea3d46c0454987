// The driver: draft the sheet, prove it, and redraft what failed.
#include "core/unicode.h"
#include "core/words.h"
#include "doc/flat.h"
#include "doc/outline.h"
#include "errata/draft.h"
#include "sheet/date.h"

enum { MOST_RESTYLED = 10 }; // one rule in so many
enum { MOST_ROUNDS = 40, MOST_REPORTED = 20, EXCERPT = 60 };

static void put_title(const ErrataOptions *options, Buf *out) {
    const Str title = fold(out->arena, options->title);
    const char *mark = ""; // a bare "Soccer Rules 2025" would address a rule
    for (size_t i = 1; i < title.len; i++) {
        mark = is_digit(title.p[i]) && title.p[i - 1] == ' ' ? "\"" : mark;
    }
    buf_format(out, "Errata for %s%.*s%s\n", mark, FMT(title), mark);
    if (options->date.len > 0) {
        buf_format(out, "Dated %.*s\n", FMT(date_in_words(out->arena, options->date)));
    }
    if (options->new_version.len > 0) {
        buf_format(out, "\nWith these amendments, Version %.*s rules become Version %.*s.", FMT(options->old_version),
                   FMT(options->new_version));
    } else {
        buf_format(out, "\nThese amendments turn %.*s into %.*s.", FMT(options->old_name), FMT(options->new_name));
    }
    buf_add(out, S(" All references are to the earlier text.\n"));
}

static Str sheet_text(const Draft *draft, Tasks *tasks) {
    static const char *const HEADINGS[SECTIONS] = {
        [SECTION_FIGURES] = "FIGURES",      [SECTION_REWRITTEN] = "WHOLE RULES", [SECTION_WORDS] = "REWORDINGS",
        [SECTION_CITATIONS] = "REFERENCES", [SECTION_REMOVED] = "DELETIONS",     [SECTION_NUMBERS] = "NEW NUMBERS",
        [SECTION_MOVED] = "MOVES",          [SECTION_ADDED] = "NEW RULES",       [SECTION_MOVED_LAST] = "FURTHER MOVES",
    };
    Buf out = {.arena = draft->arena};
    put_title(draft->options, &out);
    uint32_t lines = (uint32_t)char_count(buf_str(&out), '\n');
    for (Section section = 0; section < SECTIONS; section++) {
        bool headed = section == SECTION_OPENING;
        for (size_t i = 0; i < tasks->len; i++) {
            Task *task = &tasks->at[i];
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
static bool climb(const Tasks *tasks) {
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
        report(ctx, WARNING, block_where(doc, blocks->at[i]), "the sheet %s \"%.*s\"", what, FMT(words));
    }
}

static void report_shortfall(Ctx *ctx, const Draft *draft, const Proof *proof) {
    report_blocks(ctx, draft->diff->new.doc, &proof->missing, "does not give");
    report_blocks(ctx, proof->amended, &proof->extra, "leaves");
    report(ctx, ERROR, (Where){0},
           "the sheet does not give exactly %.*s: %zu paragraphs are missing, %zu are left over, and %zu edits do not "
           "apply; finish it by hand",
           FMT(draft->options->new_name), proof->missing.len, proof->extra.len, proof->unapplied);
}

static bool options_hold(Ctx *ctx, const Diff *diff, const ErrataOptions *options) {
    if (options->date.len > 0 && date_in_words(ctx->arena, options->date).len == 0) {
        report(ctx, ERROR, (Where){0}, "'%.*s' is not a date such as 2024, 2024-07 or 2024-07-23", FMT(options->date));
        return false;
    }
    if (options->by_page && !print_has_pages(&diff->old.doc->print)) {
        report(ctx, ERROR, (Where){options->old_name, 0}, "it has no page numbers, which WRG's notation needs");
        return false;
    }
    return true;
}

static Draft draft_new(Arena *arena, const Diff *diff, const ErrataOptions *options, bool blunt) {
    Draft draft = {.arena = arena, .diff = diff, .options = options, .blunt = blunt, .steps = diff_blocks(arena, diff)};
    if (blunt) {
        draft.steps = steps_without_orphans(arena, &draft.steps);
    }
    for (TaskKind kind = 0; kind < TASK_KINDS; kind++) {
        draft.rungs[kind] =
            NEW_ARRAY(arena, uint8_t, (size_t)(kind == TASK_ADD ? diff->new.doc : diff->old.doc)->block_count + 1);
    }
    size_t rules = 0;
    size_t others = 0;
    draft.one_style = true;
    for (size_t i = 0; i < draft.steps.len; i++) {
        const BlockStep *step = &draft.steps.at[i];
        if (step->old && step->new && step->old->number.len > 0) {
            rules++;
            others += restyled(&draft, step);
        }
    }
    draft.one_style = others <= rules / MOST_RESTYLED;
    addresses_index(&draft);
    return draft;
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
    Tasks tasks = draft_tasks(&draft);
    round->sheet = sheet_text(&draft, &tasks);
    Ctx trial = ctx_trial(ctx, &round->arena);
    if (tasks.len > 0 && !draft_prove(&trial, &draft, round->sheet, &tasks, &round->proof)) {
        report(ctx, ERROR, (Where){0}, "the sheet could not be proved: %.*s",
               FMT(str_trim(messages_text(ctx->arena, trial.log))));
        return false;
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
