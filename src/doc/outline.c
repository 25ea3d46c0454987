#include "doc/outline.h"

#include "doc/flat.h"
#include "doc/number.h"

static bool has_parts(const Block *rule) {
    Number number;
    return number_scan(rule->number, &number) && number.parts > 1;
}

// Whether `head` can stand under `outer`, which is the head above it or one of that one's owners.
static bool encloses(const Doc *doc, const Block *outer, const Block *head) {
    if (head->flags & BLOCK_IS_CLOSING) {
        return false;
    }
    const bool both_numbered = outer->number.len && head->number.len;
    if (both_numbered && number_encloses(outer->number, head->number, doc->order)) {
        return true;
    }
    if (outer->kind != BLOCK_HEADING) {
        return false;
    }
    if (head->kind == BLOCK_HEADING) {
        return outer->level < head->level;
    }
    // Rule 9.2 is beside a heading "9.1 Fire", not under it; rule 3 is under a heading "2 Combat".
    return !both_numbered || !has_parts(head) || !has_parts(outer);
}

static Block *owner_of(const Doc *doc, const Block *block) {
    Block *above = block->prev;
    Block *owner = above && !block_is_head(above) ? above->owner : above;
    while (owner && block_is_head(block) && !encloses(doc, owner, block)) {
        owner = owner->owner;
    }
    return owner;
}

static void set_owner(Block *block, Block *owner) {
    block->owner = owner;
    for (Block *child = block->first; child; child = child->next) {
        set_owner(child, owner);
    }
}

// The blocks that were given one number.
typedef struct Namesakes {
    Block *first, *last; // through same_number
    Blocks renumbered;   // those that an edit gave it
} Namesakes;

static Namesakes *namesakes(Doc *doc, Str number) {
    void **slot = map_slot(doc->arena, &doc->rules, number);
    if (!*slot) {
        *slot = NEW(doc->arena, Namesakes);
    }
    return *slot;
}

static void index_rule(Doc *doc, Block *block) {
    if (block->number.len == 0 || block->role == ROLE_CONTENTS) {
        return;
    }
    Namesakes *all = namesakes(doc, block->number);
    if (all->last != block && !block->same_number) {
        Block **end = all->last ? &all->last->same_number : &all->first;
        *end = all->last = block;
    }
    if (block->renumbered.len) {
        outline_renumber(doc, block, block->renumbered);
    }
}

void outline_build(Doc *doc) {
    doc->rules = (Map){0};
    for (Block *block = doc->first; block; block = block->next) {
        block->same_number = NULL;
        set_owner(block, owner_of(doc, block));
        index_rule(doc, block);
    }
}

void outline_adopt(Doc *doc, Block *block) {
    if (block->parent) {
        set_owner(block, block->parent->owner);
        return;
    }
    set_owner(block, owner_of(doc, block));
    index_rule(doc, block);
    if (!block_is_head(block)) {
        return;
    }
    // What follows may now stand under the new head, as far as the first head that is not affected.
    for (Block *after = block->next; after; after = after->next) {
        Block *owner = owner_of(doc, after);
        if (owner == after->owner && block_is_head(after) && !block_is_under(owner, block)) {
            break;
        }
        set_owner(after, owner);
    }
}

void outline_renumber(Doc *doc, Block *rule, Str number) {
    rule->renumbered = number;
    Namesakes *all = namesakes(doc, number);
    PUSH(doc->arena, &all->renumbered, rule);
}

static bool bears(const Block *block, Str number) {
    return block_lives(block, STAGE_NOW) && str_eq(block_number(block), number);
}

Block *rule_now(const Doc *doc, Str number) {
    const Namesakes *all = map_get(&doc->rules, number);
    if (!all) {
        return NULL;
    }
    for (Block *block = all->first; block; block = block->same_number) {
        if (bears(block, number)) {
            return block;
        }
    }
    for (size_t i = 0; i < all->renumbered.len; i++) {
        if (bears(all->renumbered.at[i], number)) {
            return all->renumbered.at[i];
        }
    }
    return NULL;
}

Block *rule_first(const Doc *doc, Str number) {
    const Namesakes *all = map_get(&doc->rules, number);
    return all ? all->first : NULL;
}

Block *head_last_own(const Block *head) {
    while (head->next && !block_is_head(head->next)) {
        head = head->next;
    }
    return (Block *)head;
}

Block *head_last_within(const Block *head) {
    const Block *last = head;
    while (last->next && block_is_under(last->next, head)) {
        last = last->next;
    }
    return (Block *)last;
}

bool block_is_under(const Block *block, const Block *head) {
    while (block && block != head) {
        block = block->parent ? block->parent : block->owner;
    }
    return block != NULL;
}

Block *block_rule(const Block *block) {
    block = block_top(block);
    while (block && block->number.len == 0) {
        block = block->owner;
    }
    return (Block *)block;
}

Str block_place_name(Arena *arena, const Block *block) {
    const Block *rule = block_rule(block);
    if (rule) {
        return block_number(rule);
    }
    block = block_top(block);
    const Block *heading = block->kind == BLOCK_HEADING ? block : block->owner;
    return heading ? block_title(arena, heading, STAGE_NOW) : S("");
}

void block_demote(Block *block) {
    bool heading = block->kind == BLOCK_HEADING;
    for (Span *span = block->spans; span; span = span->next) {
        span->style |= heading ? STYLE_BOLD : 0;
        span->flags &= (uint16_t)~SPAN_NUMBER;
    }
    block->number = block->renumbered = (Str){0};
    if (heading) {
        block->kind = BLOCK_PARAGRAPH;
        block->level = 0;
    }
}

Strs rule_numbers(Arena *arena, const Doc *doc) {
    Strs numbers = {0};
    for (const Block *block = doc->first; block; block = block->next) {
        if (block->number.len && !block->died && block->role != ROLE_CONTENTS) {
            PUSH(arena, &numbers, block_number(block));
        }
    }
    return numbers;
}
