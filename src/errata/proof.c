#include "errata/proof.h"

#include "core/unicode.h"
#include "core/words.h"
#include "diff/align.h"
#include "doc/flat.h"

enum { NEIGHBOURS = 8 };

typedef struct KeyedBlocks {
    Blocks blocks;
    Keys keys;
} KeyedBlocks;

static KeyedBlocks blocks_of(Arena *arena, const Draft *draft, const Text *text) {
    KeyedBlocks keyed = {0};
    for (size_t i = 0; i < text->passages.len; i++) {
        const Passage *passage = text->passages.at[i];
        for (size_t j = 0; j < passage->block_count; j++) {
            Block *block = passage->blocks[j];
            Str words = block_text(arena, block, STAGE_NOW);
            if (block->number.len > 0 && !draft->one_style) {
                words =
                    str_format(arena, "%.*s %.*s", FMT(block_number(block)), FMT(block_words(arena, block, STAGE_NOW)));
            }
            const uint64_t key = block->kind == BLOCK_TABLE ? table_key(arena, block) : str_hash(fold(arena, words));
            PUSH(arena, &keyed.blocks, block);
            // A note is no part of the rule, however right its words.
            const Layer *layer = block->born && block->role == ROLE_ATTACHED ? block->born->layer : NULL;
            PUSH(arena, &keyed.keys,
                 key + (layer && layer == LAST(&text->doc->layers) && str_eq(layer->file, S(DRAFT_FILE))));
        }
    }
    return keyed;
}

typedef struct Blame {
    Task **by_line; // of the sheet
    size_t lines;
    Task **by_old, **by_new; // by block id; of two tasks on one block, its rewording
    size_t old_count;
} Blame;

static Blame blame_index(Arena *arena, const Draft *draft, Str sheet, Tasks *tasks) {
    Blame blame = {.lines = char_count(sheet, '\n') + 2, .old_count = (size_t)draft->diff->old.doc->block_count + 1};
    blame.by_line = NEW_ARRAY(arena, Task *, blame.lines);
    blame.by_old = NEW_ARRAY(arena, Task *, blame.old_count);
    blame.by_new = NEW_ARRAY(arena, Task *, (size_t)draft->diff->new.doc->block_count + 1);
    for (size_t i = tasks->len; i-- > 0;) {
        Task *task = &tasks->at[i];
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

static bool fail(Task *task) {
    if (task) {
        task->failed = true;
    }
    return task != NULL;
}

static bool fail_change(const Blame *blame, const Change *change) {
    return change && str_eq(change->where.file, S(DRAFT_FILE)) && change->where.line < blame->lines &&
           fail(blame->by_line[change->where.line]);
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
    Task *own = block->id < blame->old_count ? blame->by_old[block->id] : NULL;
    for (const Span *span = block->spans; span && !own && !is_wanted; span = span->next) {
        blamed |= fail_change(blame, span->born);
        blamed |= fail_change(blame, span->died);
    }
    const bool displaced = !own || own->kind == TASK_RENUMBER || is_wanted;
    if (!blamed && displaced) {
        blame_neighbours(blame, block);
    } else if (!blamed) {
        fail(own);
    }
}

// A block that should have stayed, but went with another.
static void blame_losses(const Blame *blame, const Draft *draft, const Doc *amended) {
    for (const Block *block = amended->first; block; block = block->next) {
        const bool was_there = block->id < blame->old_count && draft->diff->old.by_block[block->id];
        const Task *own = was_there ? blame->by_old[block->id] : NULL;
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
        fail(blame->by_line[line]);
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

bool draft_prove(Ctx *ctx, const Draft *draft, Str sheet, Tasks *tasks, Proof *proof) {
    Arena *arena = ctx->arena;
    const Blame blame = blame_index(arena, draft, sheet, tasks);
    *proof = (Proof){0};
    proof->amended = amend(ctx, draft, sheet, &blame, proof);
    if (!proof->amended) {
        return false;
    }
    const Text amended = text_of(arena, proof->amended, NULL);
    const KeyedBlocks got = blocks_of(arena, draft, &amended);
    const KeyedBlocks wanted = blocks_of(arena, draft, &draft->diff->new);
    const Alignment alignment =
        align_merge(arena, align(arena, &got.keys, &wanted.keys), got.keys.len, wanted.keys.len);
    KeyTable missing = key_table(arena, wanted.keys.len);
    KeyTable extra = key_table(arena, got.keys.len);
    for (size_t i = 0; i < alignment.len; i++) {
        const Aligned step = alignment.at[i];
        if (step.b == UNALIGNED && step.a < got.keys.len) {
            key_add(&extra, got.keys.at[step.a]);
        } else if (step.a == UNALIGNED && step.b < wanted.keys.len) {
            key_add(&missing, wanted.keys.at[step.b]);
        }
    }
    for (size_t i = 0; i < alignment.len; i++) {
        const Aligned step = alignment.at[i];
        if (step.b == UNALIGNED && step.a < got.blocks.len) {
            PUSH(arena, &proof->extra, got.blocks.at[step.a]);
            blame_extra(&blame, got.blocks.at[step.a], key_find(&missing, got.keys.at[step.a]) != UNALIGNED);
        } else if (step.a == UNALIGNED && step.b < wanted.blocks.len) {
            PUSH(arena, &proof->missing, wanted.blocks.at[step.b]);
            Task *task = blame.by_new[wanted.blocks.at[step.b]->id];
            const bool displaced = key_find(&extra, wanted.keys.at[step.b]) != UNALIGNED;
            fail(task && task->kind != TASK_RENUMBER && !displaced ? task : NULL);
        }
    }
    blame_losses(&blame, draft, proof->amended);
    return true;
}
