#include "errata/proof.h"

#include "core/unicode.h"
#include "core/words.h"
#include "diff/align.h"
#include "doc/flat.h"

enum { NEIGHBOURS = 8 };

static uint64_t key_of(Arena *arena, const Draft *draft, const Doc *doc, const Block *block) {
    Str words = block_text(arena, block, STAGE_NOW);
    if (block->number.len > 0 && !draft->one_style) {
        words = str_format(arena, "%.*s %.*s", FMT(block_number(block)), FMT(block_words(arena, block, STAGE_NOW)));
    }
    // A note is no part of the rule, however right its words.
    const Layer *layer = block->born && block->role == ROLE_ATTACHED ? block->born->layer : NULL;
    const bool is_note = layer && layer == LAST(&doc->layers) && str_eq(layer->file, S(DRAFT_FILE));
    return is_note + (block->kind == BLOCK_TABLE ? table_key(arena, block) : str_hash(fold(arena, words)));
}

static Keys keys_of(Arena *arena, const Draft *draft, const Text *text) {
    Keys keys = {NEW_ARRAY(arena, uint64_t, text->blocks.len + 1), text->blocks.len};
    for (size_t i = 0; i < text->blocks.len; i++) {
        keys.at[i] = key_of(arena, draft, text->doc, text->blocks.at[i]);
    }
    return keys;
}

typedef struct Blame {
    DraftTask **by_line; // of the sheet
    size_t lines;
    DraftTask **by_old, **by_new; // by block id; of two tasks on one block, its rewording
    size_t old_count;
} Blame;

static Blame blame_index(Arena *arena, const Draft *draft, Str sheet, DraftTasks *tasks) {
    Blame blame = {.lines = char_count(sheet, '\n') + 2, .old_count = (size_t)draft->diff->old.doc->block_count + 1};
    blame.by_line = NEW_ARRAY(arena, DraftTask *, blame.lines);
    blame.by_old = NEW_ARRAY(arena, DraftTask *, blame.old_count);
    blame.by_new = NEW_ARRAY(arena, DraftTask *, (size_t)draft->diff->new.doc->block_count + 1);
    for (size_t i = tasks->len; i-- > 0;) {
        DraftTask *task = &tasks->at[i];
        for (uint32_t line = task->first_line; line > 0 && line <= task->last_line; line++) {
            blame.by_line[line] = task;
        }
        for (size_t j = 0; j < task->count; j++) {
            if (task->steps[j].old) {
                blame.by_old[task->steps[j].old->id] = task;
            }
            if (task->steps[j].new) {
                blame.by_new[task->steps[j].new->id] = task;
            }
        }
    }
    return blame;
}

static bool find_fault(DraftTask *task) {
    if (task) {
        task->failed = true;
    }
    return task != NULL;
}

static bool fail_change(const Blame *blame, const Change *change) {
    return change && str_eq(change->where.file, S(DRAFT_FILE)) && change->where.line < blame->lines &&
           find_fault(blame->by_line[change->where.line]);
}

// A block that nothing touched is out of order because an addition is on the wrong side of it.
static void blame_neighbours(const Blame *blame, const Block *block) {
    const Block *before = block->prev;
    const Block *after = block->next;
    for (size_t i = 0; i < NEIGHBOURS; i++) {
        if ((after && fail_change(blame, after->born)) || (before && fail_change(blame, before->born))) {
            return;
        }
        before = before ? before->prev : NULL;
        after = after ? after->next : NULL;
    }
}

// A block that should not be there, or not so: blames what touched it, or else what should have.
static void blame_extra(const Blame *blame, const Block *block, bool is_wanted) {
    bool blamed = fail_change(blame, block->born);
    DraftTask *own = block->id < blame->old_count ? blame->by_old[block->id] : NULL;
    for (const Span *span = block->spans; span && !own && !is_wanted; span = span->next) {
        blamed |= fail_change(blame, span->born);
        blamed |= fail_change(blame, span->died);
    }
    const bool displaced = !own || own->kind == TASK_RENUMBER || is_wanted;
    if (!blamed && displaced) {
        blame_neighbours(blame, block);
    } else if (!blamed) {
        find_fault(own);
    }
}

// A block that should have stayed, but went with another.
static void blame_losses(const Blame *blame, const Draft *draft, const Doc *amended) {
    for (const Block *block = amended->first; block; block = block->next) {
        const bool was_there = block->id < blame->old_count && draft->diff->old.by_block[block->id];
        const DraftTask *own = was_there ? blame->by_old[block->id] : NULL;
        if (was_there && block->died && (!own || own->kind == TASK_RENUMBER)) {
            fail_change(blame, block->died);
        }
    }
}

static Doc *amend(Ctx *ctx, const Draft *draft, Str text, const Blame *blame, Proof *proof) {
    Edition *edition = book_edition(ctx, draft->options->book, &draft->options->choice);
    Print *print = NEW(ctx->arena, Print);
    Sheets sheets = {0};
    if (!edition || !read_print_bytes(ctx, S(DRAFT_FILE), text, &(ReadOptions){0}, print)) {
        return NULL;
    }
    const bool has_entries = sheets_parse(ctx, print, NULL, &sheets);
    for (size_t line = 0; !has_entries && line < blame->lines; line++) {
        find_fault(blame->by_line[line]);
    }
    Amender *amender = amender_new(ctx, edition->doc);
    const Layer *layer =
        doc_add_layer(edition->doc, &(Layer){.kind = LAYER_SHEET, .name = S("errata"), .file = S(DRAFT_FILE)});
    for (size_t i = 0; i < sheets.len; i++) {
        const SheetResult *result = amend_sheet(amender, sheets.at[i], layer, &(AmendOptions){0});
        for (size_t j = 0; j < result->outcomes.len; j++) {
            const Change *change = result->outcomes.at[j].change;
            if (change->status != STATUS_APPLIED) {
                proof->unapplied++;
                fail_change(blame, change);
            }
        }
    }
    return edition->doc;
}

bool draft_prove(Ctx *ctx, const Draft *draft, Str sheet, DraftTasks *tasks, Proof *proof) {
    Arena *arena = ctx->arena;
    const Blame blame = blame_index(arena, draft, sheet, tasks);
    *proof = (Proof){0};
    proof->amended = amend(ctx, draft, sheet, &blame, proof);
    if (!proof->amended) {
        return false;
    }
    const Text amended = text_of(arena, proof->amended, NULL);
    const Keys got = keys_of(arena, draft, &amended);
    const Keys wanted = keys_of(arena, draft, &draft->diff->new);
    const Hunks hunks = align_hunks(arena, align(arena, &got, &wanted), got.len, wanted.len);
    KeyTable missing = key_table(arena, wanted.len);
    KeyTable extra = key_table(arena, got.len);
    for (size_t h = 0; h < hunks.len; h++) {
        for (size_t i = hunks.at[h].new_from; i < hunks.at[h].new_to; i++) {
            PUSH(arena, &proof->missing, draft->diff->new.blocks.at[i]);
            key_add(&missing, wanted.at[i]);
        }
    }
    for (size_t h = 0; h < hunks.len; h++) {
        for (size_t i = hunks.at[h].old_from; i < hunks.at[h].old_to; i++) {
            PUSH(arena, &proof->extra, amended.blocks.at[i]);
            key_add(&extra, got.at[i]);
            blame_extra(&blame, amended.blocks.at[i], key_find(&missing, got.at[i]) != UNALIGNED);
        }
    }
    for (size_t i = 0; i < proof->missing.len; i++) {
        DraftTask *task = blame.by_new[proof->missing.at[i]->id];
        const bool displaced =
            key_find(&extra, key_of(arena, draft, draft->diff->new.doc, proof->missing.at[i])) != UNALIGNED;
        find_fault(task && task->kind != TASK_RENUMBER && !displaced ? task : NULL);
    }
    blame_losses(&blame, draft, proof->amended);
    return true;
}
