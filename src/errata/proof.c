#include "errata/proof.h"

#include "core/unicode.h"
#include "core/words.h"
#include "diff/align.h"
#include "doc/flat.h"
#include "errata/compose.h"

enum { NEIGHBOURS = 8, MOST_LOST = 64 }; // blocks; entries in a row that were not read as they were written

typedef struct Prover {
    Arena *arena;
    const Draft *draft;
    const DraftTasks *tasks;
    const Layer *layer;           // the sheet's
    Map by_change;                // by pointer_key, the task that a change is of
    DraftTask **by_old, **by_new; // by block id; of two tasks on one block, the first
} Prover;

static bool suspect(DraftTask *task) {
    if (task && task->fault == FAULT_NONE) {
        task->fault = FAULT_SUSPECTED;
    }
    return task != NULL;
}

static bool is_sheets(const Prover *prover, const Change *change) { return change && change->layer == prover->layer; }

static bool suspect_change(const Prover *prover, const Change *change) {
    return is_sheets(prover, change) && suspect(map_get_pointer(&prover->by_change, change));
}

static void index_tasks(Prover *prover) {
    const Diff *diff = prover->draft->diff;
    prover->by_old = NEW_ARRAY(prover->arena, DraftTask *, (size_t)diff->old.doc->block_count + 1);
    prover->by_new = NEW_ARRAY(prover->arena, DraftTask *, (size_t)diff->new.doc->block_count + 1);
    for (size_t at = prover->tasks->len; at-- > 0;) {
        DraftTask *task = &prover->tasks->at[at];
        for (size_t i = 0; i < task->old.len; i++) {
            DraftTask **own = &prover->by_old[task->old.at[i]->id];
            *own = *own && task->kind == TASK_RENUMBER ? *own : task;
        }
        for (size_t i = 0; i < task->new.len; i++) {
            DraftTask **own = &prover->by_new[task->new.at[i]->id];
            *own = *own && task->kind == TASK_RENUMBER && (*own)->kind == TASK_REWORD ? *own : task;
        }
    }
}

// Applying

// The task that an entry is, from `*next` on. Those that it passes were lost. NULL if it is none of them.
static DraftTask *task_of_entry(const Prover *prover, const Entry *entry, size_t *next) {
    const Str text = fold(prover->arena, entry->text);
    for (size_t at = *next; at < MIN(prover->tasks->len, *next + MOST_LOST); at++) {
        if (str_starts(text, fold(prover->arena, entry_text(prover->arena, &prover->tasks->at[at])))) {
            for (; *next < at; ++*next) {
                suspect(&prover->tasks->at[*next]);
            }
            return &prover->tasks->at[(*next)++];
        }
    }
    return NULL;
}

static size_t count_unapplied(Prover *prover, const SheetResult *result, size_t *next) {
    size_t count = 0;
    DraftTask *task = NULL;
    for (size_t i = 0; i < result->outcomes.len; i++) {
        const Entry *entry = result->sheet->edits.at[i]->entry;
        if (i == 0 || entry != result->sheet->edits.at[i - 1]->entry) {
            task = task_of_entry(prover, entry, next);
        }
        const Change *change = result->outcomes.at[i].change;
        *map_slot(prover->arena, &prover->by_change, pointer_key(prover->arena, change)) = task;
        // Of two entries that fight over the same words, the first has reached too far.
        const Change *rival = result->outcomes.at[i].conflict;
        DraftTask *culprit = is_sheets(prover, rival) ? map_get_pointer(&prover->by_change, rival) : NULL;
        culprit = culprit ? culprit : task;
        if (change->status != STATUS_APPLIED && culprit) {
            culprit->fault = FAULT_CERTAIN;
        }
        count += change->status != STATUS_APPLIED;
    }
    return count;
}

static Doc *amend(Ctx *ctx, Prover *prover, const SourceFile *file, Proof *proof) {
    const ErrataOptions *options = prover->draft->options;
    Edition *edition = book_edition(ctx, options->book, &options->choice);
    Print *print = NEW(ctx->arena, Print);
    Sheets sheets = {0};
    if (!edition ||
        !read_print_bytes(ctx, file->path, file->bytes, &(ReadOptions){.words_only = true, .is_sheet = true}, print)) {
        return NULL;
    }
    proof->unapplied = !sheets_parse(ctx, print, NULL, &sheets);
    Amender *amender = amender_new(ctx, edition->doc);
    prover->layer = doc_add_layer(edition->doc, &(Layer){.kind = LAYER_SHEET, .name = S("errata"), .file = file->path});
    size_t next = 0;
    for (size_t i = 0; i < sheets.len; i++) {
        const SheetResult *result = amend_sheet(amender, sheets.at[i], prover->layer, &(AmendOptions){0});
        proof->unapplied += count_unapplied(prover, result, &next);
    }
    for (; next < prover->tasks->len; next++) {
        suspect(&prover->tasks->at[next]);
    }
    return edition->doc;
}

// Comparing

static bool is_old_text(const Prover *prover, const Block *block) {
    const Text *old = &prover->draft->diff->old;
    return block->id <= old->doc->block_count && !is_sheets(prover, block->born) && old->by_block[block->id];
}

// What is left of the text that was compared, and what the sheet brought. What it moved is as it was.
static Blocks amended_blocks(const Prover *prover, const Doc *doc) {
    bool *left_out = NEW_ARRAY(prover->arena, bool, (size_t)doc->block_count + 1);
    for (const Block *block = doc->first; block; block = block->next) {
        left_out[block->id] |= !is_old_text(prover, block) && !is_sheets(prover, block->born);
        if (block->moved_to && is_sheets(prover, block->died)) {
            left_out[block->moved_to->id] = left_out[block->id];
        }
    }
    Blocks blocks = {NEW_ARRAY(prover->arena, Block *, (size_t)doc->block_count + 1)};
    for (Block *block = doc->first; block; block = block->next) {
        const bool is_text = block->kind != BLOCK_PICTURE && block_text(prover->arena, block, STAGE_NOW).len > 0;
        if (!block->died && !left_out[block->id] && is_text) {
            blocks.at[blocks.len++] = block;
        }
    }
    return blocks;
}

// All that `emend apply` prints of it, but for its indent.
static uint64_t printed_key(const Draft *draft, const Block *block) {
    Arena *arena = draft->arena;
    if (block->kind == BLOCK_TABLE) {
        return table_key(draft, block);
    }
    const Str label = note_label(arena, block);
    const Str text = block_text(arena, block, STAGE_NOW);
    const Span *lead = block->spans;
    while (lead && lead->died) {
        lead = lead->next;
    }
    const bool has_bullet = block->kind == BLOCK_ITEM && !(lead && lead->flags & (SPAN_NUMBER | SPAN_MARKER));
    const Str all = label.len ? str_format(arena, "%.*s%.*s", FMT(label), FMT(text)) : text;
    // A listing's spaces are meant, and new text cannot give them.
    const bool is_spaced = block->kind == BLOCK_VERBATIM && !str_eq(text, single_spaced(arena, text, true));
    return has_bullet + (is_spaced ? str_hash(text) : 0) +
           str_hash(as_compared(draft, block->kind == BLOCK_HEADING ? on_one_line(arena, all) : all));
}

// Where the two books set their numbers differently, a rule that is kept keeps the old manner.
static uint64_t key_of(const Prover *prover, const Block *block) {
    Arena *arena = prover->arena;
    if (block->number.len == 0 || prover->draft->one_style) {
        return printed_key(prover->draft, block);
    }
    return key_mix(str_hash(block_number(block)),
                   str_hash(as_compared(prover->draft, block_words(arena, block, STAGE_NOW))));
}

static Keys keys_of(const Prover *prover, Blocks blocks) {
    Keys keys = {NEW_ARRAY(prover->arena, uint64_t, blocks.len + 1), blocks.len};
    for (size_t i = 0; i < blocks.len; i++) {
        keys.at[i] = key_of(prover, blocks.at[i]);
    }
    return keys;
}

// An item must also be of its depth, and a heading that the sheet gives whole of its level.
static bool is_misshapen(const Prover *prover, const Block *got, const Block *wanted) {
    const DraftTask *task = prover->by_new[wanted->id];
    if (!task || (task->kind != TASK_ADD && task->kind != TASK_REPLACE)) {
        return got->kind == BLOCK_ITEM && wanted->kind == BLOCK_ITEM && got->level != wanted->level;
    }
    if (got->kind == BLOCK_HEADING || wanted->kind == BLOCK_HEADING) {
        return got->kind != wanted->kind || got->level != MIN(wanted->level, DEEPEST_HEADING);
    }
    return MAX(got->level, 1) != MAX(wanted->level, 1);
}

// A block that nothing touched is out of order because an addition is on the wrong side of it.
static void suspect_neighbours(const Prover *prover, const Block *block) {
    const Block *before = block->prev;
    const Block *after = block->next;
    for (size_t i = 0; i < NEIGHBOURS; i++) {
        if ((after && suspect_change(prover, after->born)) || (before && suspect_change(prover, before->born))) {
            return;
        }
        before = before ? before->prev : NULL;
        after = after ? after->next : NULL;
    }
}

// A block that should not be there, or not so: blames what touched it, or else what should have.
static void blame_extra(const Prover *prover, const Block *block, bool is_displaced) {
    DraftTask *own = is_old_text(prover, block) ? prover->by_old[block->id] : NULL;
    bool blamed = false;
    for (const Span *span = block->spans; span && !own; span = span->next) {
        blamed |= suspect_change(prover, span->born);
        blamed |= suspect_change(prover, span->died);
    }
    blamed |= suspect_change(prover, block->born);
    if (!blamed && (!own || is_displaced)) {
        suspect_neighbours(prover, block);
    } else if (!blamed) {
        suspect(own);
    }
}

// A block that should have stayed, but went with another.
static void blame_losses(const Prover *prover, const Doc *amended) {
    for (const Block *block = amended->first; block; block = block->next) {
        const DraftTask *own = is_old_text(prover, block) ? prover->by_old[block->id] : NULL;
        if (is_old_text(prover, block) && (!own || own->kind == TASK_RENUMBER || own->kind == TASK_REWORD) &&
            !block->moved_to) {
            suspect_change(prover, block->died);
        }
    }
}

static void compare(const Prover *prover, Proof *proof) {
    Arena *arena = prover->arena;
    const Blocks got = amended_blocks(prover, proof->amended);
    const Blocks wanted = prover->draft->diff->new.blocks;
    const Keys got_keys = keys_of(prover, got);
    const Keys wanted_keys = keys_of(prover, wanted);
    const IndexPairs pairs = align_merge(arena, align(arena, &got_keys, &wanted_keys), got.len, wanted.len);
    KeyTable missing = key_table(arena, wanted.len);
    KeyTable extra = key_table(arena, got.len);
    for (const IndexPair *pair = pairs.at; pair < pairs.at + pairs.len; pair++) {
        if (pair->a == UNALIGNED) {
            key_add(&missing, wanted_keys.at[pair->b]);
        } else if (pair->b == UNALIGNED) {
            key_add(&extra, got_keys.at[pair->a]);
        }
    }
    for (const IndexPair *pair = pairs.at; pair < pairs.at + pairs.len; pair++) {
        if (pair->b == UNALIGNED) {
            PUSH(arena, &proof->extra, got.at[pair->a]);
            blame_extra(prover, got.at[pair->a], key_find(&missing, got_keys.at[pair->a]) != UNALIGNED);
        } else if (pair->a == UNALIGNED || is_misshapen(prover, got.at[pair->a], wanted.at[pair->b])) {
            PUSH(arena, &proof->missing, wanted.at[pair->b]);
            const bool is_displaced = pair->a == UNALIGNED && key_find(&extra, wanted_keys.at[pair->b]) != UNALIGNED;
            suspect(is_displaced ? NULL : prover->by_new[wanted.at[pair->b]->id]);
        }
    }
    blame_losses(prover, proof->amended);
}

bool draft_prove(Ctx *ctx, const Draft *draft, const SourceFile *sheet, const DraftTasks *tasks, Proof *proof) {
    Prover prover = {ctx->arena, draft, tasks};
    index_tasks(&prover);
    *proof = (Proof){0};
    proof->amended = amend(ctx, &prover, sheet, proof);
    if (proof->amended) {
        compare(&prover, proof);
    }
    return proof->amended != NULL;
}
