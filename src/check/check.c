// Gathers the findings of `emend check`, for one edition or for a whole book.
#include "check/check.h"

#include "book/replay.h"
#include "check/checks.h"
#include "commentary/article.h"
#include "core/limits.h"
#include "doc/outline.h"
#include "query/concordance.h"
#include "query/qrs_items.h"

static void check_edits(Arena *arena, const Edition *edition, Findings *findings) {
    Map in_conflict = {0};
    for (size_t i = 0; i < edition->conflicts.len; i++) {
        *map_slot(arena, &in_conflict, pointer_key(arena, edition->conflicts.at[i].second)) = findings;
    }
    for (size_t i = 0; i < edition->results.len; i++) {
        const SheetResult *result = edition->results.at[i];
        if (result->foreign) {
            Str message = S("this sheet seems to be for another book or printing, so none of it was applied");
            PUSH(arena, findings,
                 (Finding){.kind = "unapplied", .where = {result->sheet->file, 0}, .message = message});
        }
        for (size_t j = 0; !result->foreign && j < result->outcomes.len; j++) {
            const Outcome *outcome = &result->outcomes.at[j];
            const Change *change = outcome->change;
            if (!status_needs_person(change->status) || map_get_pointer(&in_conflict, change)) {
                continue;
            }
            Where other = outcome->conflict ? outcome->conflict->where : NOWHERE;
            Str message = str_format(arena, "%s%s%.*s: %.*s",
                                     change->status == STATUS_MANUAL ? "this needs a person" : "this edit failed",
                                     change->place.len ? " at " : "", FMT(change->place), FMT(change->message));
            PUSH(arena, findings,
                 (Finding){.kind = "unapplied",
                           .where = change->where,
                           .in = change->at ? block_place_name(arena, change->at) : S(""),
                           .message = message,
                           .other = other});
        }
    }
}

static void check_conflicts(Arena *arena, const Edition *edition, Findings *findings) {
    for (size_t i = 0; i < edition->conflicts.len; i++) {
        const Conflict *conflict = &edition->conflicts.at[i];
        PUSH(arena, findings,
             (Finding){.kind = "conflict",
                       .where = conflict->second->where,
                       .in = conflict->second->at ? block_place_name(arena, conflict->second->at) : S(""),
                       .message = conflict_message(arena, conflict),
                       .other = conflict->first->where});
    }
}

static bool check_summaries(Ctx *ctx, Edition *edition, Findings *findings) {
    QrsList qrs = {0};
    if (book_section(edition->book, "qrs") && !edition_qrs_list(ctx, edition, &qrs)) {
        return false;
    }
    for (size_t i = 0; i < qrs.findings.len; i++) {
        PUSH(ctx->arena, findings, qrs.findings.at[i]);
    }
    return true;
}

static bool check_text(Ctx *ctx, Edition *edition, Findings *findings) {
    check_edits(ctx->arena, edition, findings);
    check_conflicts(ctx->arena, edition, findings);
    check_duplicates(ctx->arena, edition, findings);
    check_placeholders(ctx->arena, edition->doc, findings);
    return check_citations(ctx, edition, findings) && check_tables(ctx, edition, findings) &&
           check_summaries(ctx, edition, findings);
}

static void check_commentary(Arena *arena, const Edition *edition, bool quotations, Findings *findings) {
    for (size_t i = 0; i < edition->replay->findings.len; i++) {
        const Finding *finding = &edition->replay->findings.at[i];
        if (quotations || strcmp(finding->kind, "quotation") != 0) {
            PUSH(arena, findings, *finding);
        }
    }
}

// Two modules can conflict only if they change the same rule.
typedef struct Rivals {
    Map changers;  // the name of a rule to a bool for each module
    bool *untried; // by [later * count + earlier]
    size_t count;
} Rivals;

static void note_rivals(Arena *arena, const Edition *edition, size_t module, Rivals *rivals) {
    const Touches *touches = concordance_of(arena, edition->doc, NULL, STAGE_PRINTED);
    for (const Block *block = edition->doc->first; block; block = block->next) {
        bool changed = false;
        for (size_t i = 0; i < touches[block->id].len; i++) {
            const Touch *touch = &touches[block->id].at[i];
            changed |= touch->change->layer->kind == LAYER_MODULE && touch->kind < TOUCH_COMMENTS &&
                       str_eq(touch->change->layer->name, edition->book->module_names.at[module]);
        }
        if (!changed) {
            continue;
        }
        void **slot =
            map_slot(arena, &rivals->changers, block->number.len ? block->number : block_place_name(arena, block));
        bool *changers = *slot = *slot ? *slot : NEW_ARRAY(arena, bool, rivals->count);
        changers[module] = true;
        for (size_t other = 0; other < module; other++) {
            rivals->untried[module * rivals->count + other] |= changers[other];
        }
    }
}

static bool check_modules_alone(Ctx *ctx, Book *book, Str version, Rivals *rivals, Findings *findings) {
    for (size_t i = 0; i < book->modules.len; i++) {
        Choice choice = {.as_of = version};
        if (!book_choice_with(ctx->arena, book, &choice, book->module_names.at[i])) {
            continue;
        }
        progress(ctx, S("checking modules"), i, book->modules.len);
        Edition *edition = book_edition(ctx, book, &choice);
        size_t before = findings->len;
        if (!edition || !check_text(ctx, edition, findings)) {
            return false;
        }
        note_rivals(ctx->arena, edition, i, rivals);
        // A module is free to reword what a commentary quotes.
        check_commentary(ctx->arena, edition, false, findings);
        for (size_t j = before; j < findings->len; j++) {
            findings->at[j].with = edition->modules;
        }
    }
    return true;
}

// Marks each pair of the choice's modules as tried.
static void mark_tried(const Book *book, const Choice *choice, Rivals *rivals) {
    size_t count = book->modules.len;
    bool chosen[LIMIT_MODULES] = {0};
    for (size_t i = 0; i < count; i++) {
        chosen[i] = names_have(&choice->with, book->module_names.at[i]);
        for (size_t j = 0; j < i; j++) {
            rivals->untried[i * count + j] &= !(chosen[i] && chosen[j]);
        }
    }
}

// Replays sets of modules until each two rivals that may go together have met in one.
static bool check_modules_together(Ctx *ctx, Book *book, Str version, Rivals *rivals, Findings *findings) {
    Arena *arena = ctx->arena;
    const Strs *names = &book->module_names;

    for (size_t pair = 0; pair < names->len * names->len; pair++) {
        Choice choice = {.as_of = version};
        if (!rivals->untried[pair] || !book_choice_with(arena, book, &choice, names->at[pair / names->len]) ||
            !book_choice_with(arena, book, &choice, names->at[pair % names->len])) {
            continue;
        }
        book_choice_fill(arena, book, &choice);
        mark_tried(book, &choice, rivals);
        const Edition *edition = book_edition(ctx, book, &choice);
        if (!edition) {
            return false;
        }
        check_conflicts(arena, edition, findings);
    }
    return true;
}

// Several editions share most of their text, and so their findings.
static void drop_repeats(Arena *arena, Findings *findings) {
    Map seen = {0};
    size_t kept = 0;
    for (size_t i = 0; i < findings->len; i++) {
        const Finding *finding = &findings->at[i];
        Str key = str_format(arena, "%s %.*s:%u %.*s", finding->kind, FMT(finding->where.file), finding->where.line,
                             FMT(finding->message));
        void **slot = map_slot(arena, &seen, key);
        if (!*slot) {
            *slot = findings;
            findings->at[kept++] = *finding;
        }
    }
    findings->len = kept;
}

bool book_check(Ctx *ctx, Book *book, const Choice *choice, Findings *findings) {
    Edition *edition = book_edition(ctx, book, choice);
    bool ok = edition && check_text(ctx, edition, findings) && check_examples(ctx, edition, findings);
    if (ok) {
        check_commentary(ctx->arena, edition, true, findings);
        for (size_t i = 0; i < book->commentaries.len; i++) {
            check_placeholders(ctx->arena, book->commentaries.at[i].article->doc, findings);
        }
    }
    if (ok && !choice->with.len) {
        size_t count = book->modules.len;
        Rivals rivals = {.untried = NEW_ARRAY(ctx->arena, bool, count *count + 1), .count = count};
        ok = check_modules_alone(ctx, book, edition->version, &rivals, findings) &&
             check_modules_together(ctx, book, edition->version, &rivals, findings);
        progress_end(ctx);
    }
    drop_repeats(ctx->arena, findings);
    return ok;
}
