#include "errata/orders.h"

#include "amend/base/blocks.h"
#include "doc/flat.h"
#include "doc/outline.h"
#include "errata/address.h"
#include "errata/stretches.h"

// How whole blocks are named at each rung.
typedef enum Placing {
    PLACING_PLAIN, // as a rule, a section or a heading if they are one
    PLACING_WORDS, // by their first and last words, under their rule or heading
    PLACING_PAGE,  // the same on their page
    PLACING_BOOK,  // the same in the whole book
} Placing;

_Static_assert(PLACING_BOOK + 1 == PLACING_RUNGS, "each rung has its placing");

// Some old blocks as an entry names them.
typedef struct Named {
    Str place;  // "5.2", `Under "Combat"` or "P.13. Para 2."; may be empty
    Str object; // "the whole rule", `the paragraph beginning "Boats may"`
    Str alone;  // both in one phrase: "rule 5.2"
    bool is_paged;
} Named;

bool is_whole_head(const Draft *draft, Blocks old) {
    if (!block_is_head(old.at[0])) {
        return false;
    }
    const Block *end = head_last_within(old.at[0])->next;
    size_t count = 0;
    for (const Block *block = old.at[0]; block != end; block = block->next) {
        if (passage_of(&draft->diff->old, block) && (count == old.len || old.at[count++] != block)) {
            return false;
        }
    }
    return count == old.len;
}

// "in 5.2", `under "Combat"`
static Str inside(Arena *arena, Str place) {
    const bool is_named = str_starts(place, S("Under "));
    return is_named ? str_format(arena, "u%.*s", FMT(str_from(place, 1))) : str_format(arena, "in %.*s", FMT(place));
}

static Named as_part(const Draft *draft, Str place, Str object) {
    Arena *arena = draft->arena;
    return (Named){place, object,
                   place.len ? str_format(arena, "%.*s %.*s", FMT(object), FMT(inside(arena, place))) : object};
}

// Another printing may have given the number to another rule.
static Str with_opening(const Draft *draft, Str place, const Block *rule) {
    if (rule->number.len == 0 || block_words(draft->arena, rule, STAGE_NOW).len == 0) {
        return place;
    }
    return str_format(draft->arena, "%.*s, beginning %.*s", FMT(place), FMT(opening_words(draft, rule)));
}

static Named as_head(const Draft *draft, const Block *head) {
    Arena *arena = draft->arena;
    const bool is_section = head->kind == BLOCK_HEADING;
    Named named = {head_address(draft, head), is_section ? S("the whole section") : S("the whole rule")};
    const Str title = in_marks(draft, block_title(arena, head, STAGE_NOW));
    if (head->number.len) {
        named.alone = str_format(arena, "%s %.*s", is_section ? "section" : "rule", FMT(head->number));
    } else if (named.place.len == strlen("Under ") + title.len) {
        named.alone = str_format(arena, "the section %.*s", FMT(title));
    }
    if (!is_section && head_last_within(head) == head) {
        named.object = S("this rule");
    }
    return named;
}

// Whether something that is not compared stands under a head, and would go with it.
static bool hides_text(const Draft *draft, const Block *head) {
    const Block *end = head_last_within(head)->next;
    for (const Block *block = head; block != end; block = block->next) {
        const bool is_text = (block->spans || block->first) && block->kind != BLOCK_PICTURE;
        if (is_text && !block->died && block->role != ROLE_COMMENTARY && !passage_of(&draft->diff->old, block)) {
            return true;
        }
    }
    return false;
}

static Named by_words(const Draft *draft, Blocks old, Placing placing) {
    const Doc *doc = draft->diff->old.doc;
    Block *first = old.at[0];
    const BlockStretch stretch = {first, LAST(&old)};
    const bool by_page = placing == PLACING_PAGE || (placing == PLACING_PLAIN && draft->options->by_page);
    const Str page = by_page ? page_of(draft, first) : S("");
    Paragraph extent;
    const bool has_page = page.len && page_extent(draft->pages, block_line(doc, first)->page, 0, &extent);
    if (has_page && blocks_hold(extent.first, extent.last, stretch.last)) {
        const Str words = stretch_words(draft, (BlockStretch){extent.first, extent.last}, stretch);
        const Str label = doc->print.pages.at[block_line(doc, first)->page].label;
        return (Named){page, words, str_format(draft->arena, "%.*s on page %.*s", FMT(words), FMT(label)), true};
    }
    Block *head = placing < PLACING_PAGE ? head_named_for(draft, first) : NULL;
    head = head && block_is_under(stretch.last, head) ? head : NULL;
    const BlockStretch scope =
        head ? (BlockStretch){head, head_last_within(head)} : (BlockStretch){doc->first, doc->last};
    return as_part(draft, head ? head_address(draft, head) : S(""), stretch_words(draft, scope, stretch));
}

static Named name_blocks(const Draft *draft, Blocks old, Placing placing, bool takes_all) {
    const Block *first = old.at[0];
    if (placing != PLACING_PLAIN) {
        return by_words(draft, old, placing);
    }
    const bool is_lone_paragraph = old.len == 1 && first->kind == BLOCK_PARAGRAPH && !block_is_head(first) &&
                                   !(first->next && first->next->kind == BLOCK_ITEM);
    const Str paragraph = draft->options->by_page && is_lone_paragraph ? page_address(draft, first, NOT_FOUND) : S("");
    if (paragraph.len) {
        return (Named){paragraph, S("the paragraph"), by_words(draft, old, placing).alone, true};
    }
    if (is_whole_head(draft, old) && (takes_all || !hides_text(draft, first))) {
        Named named = as_head(draft, first);
        named.place = with_opening(draft, named.place, first);
        named.alone = named.alone.len ? named.alone : by_words(draft, old, placing).alone;
        return named;
    }
    if (old.len == 1 && first->kind == BLOCK_HEADING) {
        Named named = as_part(draft, head_address(draft, first), S("the heading"));
        named.place = with_opening(draft, named.place, first);
        return named;
    }
    return by_words(draft, old, placing);
}

// The rule or section that ends with a block once the sheet is applied, and that new text would stand beside.
static const Block *head_ending_with(const Block *block, const bool *stands, const Block *new) {
    const Block *next = block->next;
    while (next && !stands[next->id]) {
        next = next->next;
    }
    const Block *found = NULL;
    for (const Block *head = block_is_head(block) ? block : block->owner; head; head = head->owner) {
        const bool is_above = head->kind == BLOCK_HEADING && (new->kind != BLOCK_HEADING || head->level < new->level);
        const bool is_outer = head->kind == BLOCK_ITEM && new->kind == BLOCK_ITEM && head->level < new->level;
        if ((next && block_is_under(next, head)) || is_above || (is_outer && found) || !stands[head->id]) {
            break;
        }
        found = head;
    }
    return found;
}

typedef struct Anchor {
    Named named;
    const char *side;
} Anchor;

static Anchor anchor_of(const Draft *draft, const bool *stands, const DraftTask *task, Placing placing) {
    const Block *new = task->new.at[0];
    if (placing == PLACING_PLAIN && block_is_head(new)) {
        const Block *above = task->after ? head_ending_with(task->after, stands, new) : NULL;
        const Block *below = task->before && block_is_head(task->before) ? task->before : NULL;
        const Named named = above || below ? as_head(draft, above ? above : below) : (Named){0};
        if (named.alone.len) {
            return (Anchor){named, above ? "after" : "before"};
        }
    }
    // A new term is easier to place by the next term than by the last words of the one above. And text that repeats
    // what follows it can only be put before that, or it would seem to be there already.
    const bool by_term = new->role == ROLE_TERM && task->before && task->before->role == ROLE_TERM;
    const bool by_next = task->before && placing == (by_term ? PLACING_PLAIN : PLACING_PAGE);
    const bool follows = task->after && !by_next;
    const Block *next = by_next ? task->before : draft->diff->old.blocks.at[0];
    Block *block = (Block *)(follows ? task->after : next);
    return (Anchor){name_blocks(draft, (Blocks){&block, 1}, placing, false), follows ? "after" : "before"};
}

// A numbered item is as deep as its number says, or else the next rung says how deep.
static Str list_level(const Draft *draft, const DraftTask *task, Placing placing) {
    const Block *first = task->new.at[0];
    const bool is_evident = first->number.len ? placing == PLACING_PLAIN : first->level <= 1;
    return first->kind != BLOCK_ITEM || is_evident ? S("") : str_format(draft->arena, " (list level %d)", first->level);
}

static void set_address(const Draft *draft, const Named *named, DraftTask *task) {
    task->address =
        named->place.len && !named->is_paged ? str_format(draft->arena, "%.*s:", FMT(named->place)) : named->place;
}

static const char *and_added(const DraftTask *task, const Anchor *anchor) {
    return task->follows_added && anchor->side[0] == 'a' ? " and what is added there" : "";
}

static Str new_label(const Draft *draft, Blocks new, Placing placing) {
    if (new.at[0]->kind == BLOCK_HEADING) {
        return S("New section:");
    }
    for (size_t i = 1; i < new.len; i++) {
        if (new.at[i]->number.len && !block_is_under(new.at[i], new.at[0])) {
            return S("New rules:");
        }
    }
    return placing == PLACING_PLAIN ? str_format(draft->arena, "New rule %.*s:", FMT(block_number(new.at[0]))) : S("");
}

static void phrase_addition(const Draft *draft, const bool *stands, DraftTask *task, Placing placing) {
    const Anchor anchor = anchor_of(draft, stands, task, placing);
    const Str label = block_is_head(task->new.at[0]) ? new_label(draft, task->new, placing) : S("");
    const bool is_labelled = label.len && !anchor.named.is_paged;
    set_address(draft, &anchor.named, task);
    task->address = is_labelled ? label : task->address;
    task->order = str_format(draft->arena, "%c%s %.*s%s, add%.*s:", to_upper(anchor.side[0]), anchor.side + 1,
                             FMT(is_labelled ? anchor.named.alone : anchor.named.object), and_added(task, &anchor),
                             FMT(list_level(draft, task, placing)));
}

static void phrase_renumbering(const Draft *draft, DraftTask *task) {
    Arena *arena = draft->arena;
    const Block *first = task->old.at[0];
    const Str to = block_number(task->new.at[0]);
    Str place = head_address(draft, first);
    task->order = str_format(arena, "Renumber as %.*s.", FMT(to));
    if (task->old.len > 1) {
        place = str_format(arena, "%s%.*s to %.*s", str_find_char(first->number, '.') == NOT_FOUND ? "Rules " : "",
                           FMT(first->number), FMT(LAST(&task->old)->number));
        task->order = str_format(arena, "Renumber as %.*s to %.*s.", FMT(to), FMT(block_number(LAST(&task->new))));
    }
    task->address = str_format(arena, "%.*s:", FMT(with_opening(draft, place, first)));
}

void phrase_order(const Draft *draft, const bool *stands, DraftTask *task) {
    Arena *arena = draft->arena;
    const Placing placing = (Placing)task_rung(draft, task);
    if (task->kind == TASK_RENUMBER) {
        phrase_renumbering(draft, task);
        return;
    }
    if (task->kind == TASK_ADD) {
        phrase_addition(draft, stands, task, placing);
        return;
    }
    const Named named = name_blocks(draft, task->old, placing, task->kind != TASK_REPLACE);
    set_address(draft, &named, task);
    if (task->kind == TASK_REPLACE) {
        task->order =
            str_format(arena, "Replace %.*s with%.*s:", FMT(named.object), FMT(list_level(draft, task, placing)));
    } else if (task->kind == TASK_REMOVE) {
        task->order = str_format(arena, "Delete %.*s.", FMT(named.object));
    } else {
        const Anchor anchor = anchor_of(draft, stands, task, placing);
        task->order = str_format(arena, "Move %.*s to %s %.*s%s.", FMT(named.object), anchor.side,
                                 FMT(anchor.named.alone), and_added(task, &anchor));
    }
}
