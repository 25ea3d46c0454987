// Puts passages of commentary into the document, where only the marked views show them.
#include "book/replay.h"
#include "doc/outline.h"
#include "shape/shape.h"

enum { DEEPEST_HEADING = 6 };

// The level of the book's chapters: its highest heading, unless that is one title above all the others.
static uint8_t chapter_level(const Doc *doc) {
    size_t counts[DEEPEST_HEADING + 1] = {0};
    for (const Block *block = doc->first; block; block = block->next) {
        if (block->kind == BLOCK_HEADING && !block->born) {
            counts[MIN(block->level, DEEPEST_HEADING)]++;
        }
    }
    return counts[1] <= 1 && counts[2] ? 2 : 1;
}

static Block *open_section(Replay *replay, const Change *change) {
    Doc *doc = replay->edition->doc;
    if (replay->comment_section && replay->comment_section->born->layer == change->layer) {
        return replay->comment_section;
    }
    const Layer *layer = change->layer;
    Str title = str_format(doc->arena, "Commentary: %.*s", FMT(layer->title.len ? layer->title : layer->name));
    Block *heading = block_new(doc, BLOCK_HEADING);
    heading->level = chapter_level(doc);
    heading->role = ROLE_COMMENTARY;
    heading->flags = BLOCK_IS_CLOSING;
    heading->born = change;
    span_insert(doc, heading, NULL, &(Span){.text = title, .line = NO_LINE});
    block_insert(doc, NULL, doc->last, heading);
    outline_adopt(doc, heading);
    replay->comment_section = heading;
    return heading;
}

void comment_add(Replay *replay, const Change *template, Block *head, const Blocks *blocks) {
    Doc *doc = replay->edition->doc;
    Change *change = doc_add_change(doc, template);
    change->status = STATUS_ATTACHED;
    const Block *section = head ? NULL : open_section(replay, change);
    change->at = head ? head : replay->comment_section;
    Block *after = doc->last;
    if (head) {
        after = head_last_own(head == replay->comment_head ? replay->comment_end : head);
    }
    for (size_t i = 0; i < blocks->len; i++) {
        Block *block = blocks->at[i];
        bool subheading = section && block->kind == BLOCK_HEADING;
        block->kind = subheading ? BLOCK_PARAGRAPH : block->kind;
        block_demote(block);
        if (subheading) {
            block->kind = BLOCK_HEADING;
            block->level = (uint8_t)(section->level + 1);
        }
        block->role = ROLE_COMMENTARY;
        block->born = change;
        block_insert(doc, NULL, after, block);
        outline_adopt(doc, block);
        after = block;
    }
    replay->comment_head = head;
    replay->comment_end = after;
}

// The head that book.yaml puts an aside with; NULL for the closing section.
static Block *head_of(Replay *replay, const Aside *aside) {
    const Placement *placement = aside->placement;
    if (!placement || !placement->with.len) {
        return NULL;
    }
    const PlaceChoices *place = &placement->with.at[0];
    Address address;
    Str why = {0};
    Block *found = choices_find(replay, place, &address, &why);
    if (!found && !place->optional) {
        Arena *arena = replay->ctx->arena;
        Str message = str_format(arena, "nothing can be placed at %.*s: %.*s",
                                 FMT(address_text(arena, &place->choices.at[0])), FMT(why));
        PUSH(arena, &replay->findings, (Finding){.kind = "dangling", .where = placement->where, .message = message});
    }
    found = found ? block_top(found) : NULL;
    return !found || block_is_head(found) ? found : found->owner;
}

void asides_attach(Replay *replay) {
    // All are placed before any is added, so that commentary never counts in an address.
    Block **heads = NEW_ARRAY(replay->ctx->arena, Block *, replay->asides.len + 1);
    for (size_t i = 0; i < replay->asides.len; i++) {
        heads[i] = head_of(replay, &replay->asides.at[i]);
    }
    for (size_t i = 0; i < replay->asides.len; i++) {
        const Aside *aside = &replay->asides.at[i];
        Blocks blocks = shape_fragment(replay->ctx, replay->edition->doc, aside->lines.at, aside->lines.len);
        Change change = {.layer = aside->layer, .where = aside->where, .entry = aside->text, .label = S("Commentary")};
        if (blocks.len) {
            comment_add(replay, &change, heads[i], &blocks);
        }
    }
}
