#include "amend/commit.h"

#include "amend/base/blocks.h"
#include "amend/base/index.h"

#include <assert.h>

// Links new text after `after`, in the styles that it has in the sheet if they vary, else in the model's.
static void add_text(Job *job, const Action *action, Span *after, Span model) {
    const Str text = str_copy(job->doc->arena, action->text);
    const Flat styled = action->styled ? flat_of(job->arena, action->styled, STAGE_NOW) : (Flat){0};
    const Str words = str_trim(text);
    const size_t found = styled.pieces.len > 1 && words.len ? str_find(styled.text, words) : NOT_FOUND;
    size_t done = 0;
    for (size_t i = 0; found != NOT_FOUND && i < styled.pieces.len && done < text.len; i++) {
        const Piece *piece = &styled.pieces.at[i];
        const size_t end = piece->at + piece->span->text.len;
        if (end > found) {
            const size_t upto = end - found >= words.len ? text.len : (size_t)(words.p - text.p) + end - found;
            model.text = str_slice(text, done, upto);
            model.style = piece->span->style;
            model.link = piece->span->link;
            after = span_insert(job->doc, action->block, after, &model);
            done = upto;
        }
    }
    model.text = str_from(text, done);
    if (model.text.len) {
        span_insert(job->doc, action->block, after, &model);
    }
}

// New text that stands between two spans takes what both have.
static Span model_between(const Span *left, const Span *right, const Action *action) {
    const Span *near = (action->leans_forward && right) || !left ? right : left;
    Span model = {.line = near ? near->line : NO_LINE};
    const bool after_lead = left && left->flags & SPAN_LEAD && !(right && right->flags & SPAN_LEAD);
    if (left && right && !after_lead) {
        model.style = left->style & right->style;
        model.flags = right->flags & SPAN_TITLE;
        model.link = left->link == right->link ? left->link : NULL;
    } else if (action->block->kind == BLOCK_HEADING && near) {
        model.style = near->style;
    } else if (!left && right) {
        model.flags = right->flags & SPAN_TITLE;
        model.style = model.flags ? right->style : 0;
    }
    return model;
}

// `flat` stays true for the text before the splice, where the block's next one lies.
static void commit_splice(Job *job, const Action *action, Flat *flat, const Change *change) {
    Span *first = flat_cut(job->doc, flat, action->range.from);
    Span *right = flat_cut(job->doc, flat, action->range.to);
    Span *left = action->range.from ? flat_piece(flat, action->range.from - 1)->span : NULL;
    while (flat->pieces.len && LAST(&flat->pieces).at > action->range.from) {
        flat->pieces.len--;
    }
    Span model = model_between(left, right, action);
    Span *after = left;
    bool modelled = false;
    for (Span *span = first; span != right; span = span->next) {
        if (span->died) {
            continue;
        }
        if (str_trim(span->text).len || (!modelled && span->next == right)) {
            model.line = modelled ? model.line : span->line;
            model.style = modelled ? model.style & span->style : span->style;
            model.flags = (modelled ? model.flags : SPAN_LEAD) & span->flags;
            modelled = true;
        }
        span->died = change;
        after = span;
    }
    // Text that only follows goes after whatever was removed there, and before the next words.
    while (first == right && (after ? after->next : action->block->spans) != right) {
        after = after ? after->next : action->block->spans;
    }
    model.born = change;
    model.style &= (uint16_t)~STYLE_MARK;
    model.line = model.line == NO_LINE && after ? after->line : model.line;
    add_text(job, action, after, model);
}

static void set_line(Block *top, uint32_t line) {
    for (const Block *block = top; block; block = block_walk_within(top, block)) {
        for (Span *span = block->spans; span; span = span->next) {
            span->line = line;
        }
    }
}

// The line that new blocks are put on: the last of the block before them.
static uint32_t line_after(const Block *parent, const Block *after) {
    uint32_t first = NO_LINE;
    uint32_t last = NO_LINE;
    while (after && block_is_remark(after)) {
        after = after->prev;
    }
    if (after) {
        block_line_range(after, &first, &last);
    } else if (parent) {
        block_line_range(parent, &last, &first);
    }
    return last;
}

static Block *closing_end(Job *job, const Change *change) {
    Doc *doc = job->doc;
    if (job->amender->closing) {
        return doc->last;
    }
    Block *heading = block_new(doc, BLOCK_HEADING);
    // A book that emend wrote may have one already.
    for (Block *block = doc->last; block; block = block->prev) {
        if (block->flags & BLOCK_IS_CLOSING) {
            job->amender->closing = block;
            return doc->last;
        }
    }
    heading->level = 1;
    heading->flags = BLOCK_IS_CLOSING;
    heading->born = change;
    span_insert(doc, heading, NULL, &(Span){.text = S("Further notes"), .line = NO_LINE});
    block_insert(doc, NULL, doc->last, heading);
    outline_adopt(doc, heading);
    return job->amender->closing = heading;
}

static void commit_insert(Job *job, const Plan *plan, const Action *action, const Change *change) {
    Block *after = plan->to_closing ? closing_end(job, change) : action->block;
    const uint32_t line = line_after(action->parent, after);
    for (size_t i = 0; i < action->fresh.len; i++) {
        Block *block = action->fresh.at[i];
        block->born = change;
        set_line(block, block_is_remark(block) ? NO_LINE : line);
        block_insert(job->doc, action->parent, after, block);
        outline_adopt(job->doc, block);
        index_block(job, block, true);
        after = block;
    }
}

static bool is_last_splice(const Plan *plan, size_t at) {
    const Action *action = &plan->actions.at[at];
    return at + 1 == plan->actions.len || action[1].block != action->block || action[1].kind != ACTION_SPLICE;
}

void plan_commit(Job *job, const Plan *plan, Change *change) {
    assert(plan_stands(plan));
    Flat flat = {0};
    for (size_t i = 0; i < plan->actions.len; i++) {
        const Action *action = &plan->actions.at[i];
        switch (action->kind) {
        case ACTION_SPLICE:
            plan_claim(job, plan, action, change);
            if (i == 0 || action[-1].block != action->block || action[-1].range.from == action->range.to) {
                flat = flat_of(job->arena, action->block, STAGE_NOW);
            }
            commit_splice(job, action, &flat, change);
            if (action->block->kind != BLOCK_PICTURE && is_last_splice(plan, i)) {
                index_block(job, action->block, false);
            }
            break;
        case ACTION_KILL:
            action->block->died = change;
            action->block->moved_to = action->moved_to;
            break;
        case ACTION_INSERT:
            commit_insert(job, plan, action, change);
            break;
        case ACTION_RENUMBER:
            action->block->level = action->level;
            outline_renumber(job->doc, action->block, str_copy(job->doc->arena, action->text));
            break;
        }
    }
    if (plan->key.len) {
        *map_slot(job->doc->arena, &job->amender->notes, str_copy(job->doc->arena, plan->key)) = change;
    }
    job->flats = (Map){0};
}

Change *plan_record(Job *job, const Plan *plan, Str place) {
    Arena *arena = job->doc->arena;
    const Edit *edit = plan->edit;
    const Entry *entry = edit->entry ? edit->entry : &(Entry){.where = {job->sheet->file, edit->line}};
    const Change change = {
        .layer = job->layer,
        .status = plan->status,
        .where = {entry->where.file, edit->line ? edit->line : entry->where.line},
        .entry = entry->text,
        .place = place,
        .label = edit->label,
        .reason = edit->reason,
        .message = plan->message.len ? str_copy(arena, plan->message) : S(""),
        .fix = entry->fix,
        .fix_reason = entry->fix_reason,
        .at = plan->at,
    };
    return doc_add_change(job->doc, &change);
}
