#include "amend/base/figures.h"

#include "amend/base/blocks.h"
#include "doc/figure.h"

void figures_find(Amender *amender) {
    amender->figures.len = 0;
    for (Block *block = amender->doc->first; block; block = block->next) {
        if (block->picture && !block_is_remark(block)) {
            PUSH(amender->doc->arena, &amender->figures, (Figure){block});
        }
    }
}

// The block after a figure and those that follow it at once.
static Block *past_figures(const Amender *amender, size_t at) {
    while (at + 1 < amender->figures.len && amender->figures.at[at].block->next == amender->figures.at[at + 1].block) {
        at++;
    }
    return amender->figures.at[at].block->next;
}

void figures_lift(Amender *amender) {
    for (size_t i = 0; i < amender->figures.len; i++) {
        Figure *figure = &amender->figures.at[i];
        figure->above = figure->block->prev;
        figure->below = i > 0 && figure[-1].above == figure->above ? figure[-1].below : past_figures(amender, i);
        figure->changes = amender->doc->changes.len;
        block_unlink(amender->doc, figure->block);
    }
}

static bool is_beside(const Figure *figure) {
    return figure->below && figure->block->picture->beside != BESIDE_NOTHING;
}

Block *figure_text(const Figure *figure) { return is_beside(figure) ? figure->below : figure->above; }

static bool is_since_lifted(const Figure *figure, const Change *change) {
    return change && change->id > figure->changes;
}

// What it is to follow: words that were put at the end of the text above still come before it.
static Block *place_of_figure(const Figure *figure) {
    Block *after = is_beside(figure) ? figure->below->prev : figure->above;
    while (after && after->next && after->next != figure->below && block_carries_on(after->next)) {
        after = after->next;
    }
    return after;
}

// The change that has just removed or moved the figure's whole rule, and not given it other words; else NULL.
static const Change *taker_of(const Figure *figure) {
    const Block *text = figure_text(figure);
    const Block *head = text ? block_head(text) : NULL;
    if (!head || figure->block->died || !is_since_lifted(figure, head->died) || text->died != head->died) {
        return NULL;
    }
    for (const Block *block = head; !head->moved_to && block && (block->died || block->born); block = block->next) {
        if (block->born == head->died) {
            return NULL;
        }
    }
    return head->died;
}

// Leaves a copy by the text in its new place.
static void follow_move(Doc *doc, const Figure *figure, const Change *move) {
    Block *text = block_arrived(figure_text(figure));
    Block *copy = block_copy(doc, figure->block);
    copy->born = move;
    Block *after = is_beside(figure) ? text->prev : text;
    while (after && block_is_figure(after->next)) {
        after = after->next;
    }
    block_insert(doc, NULL, after, copy);
    outline_adopt(doc, copy);
    figure->block->moved_to = copy;
}

void figures_restore(Amender *amender) {
    Doc *doc = amender->doc;
    Block *last = NULL; // that was put back
    for (size_t i = 0; i < amender->figures.len; i++) {
        Figure *figure = &amender->figures.at[i];
        const bool follows = i > 0 && figure[-1].above == figure->above && !is_beside(figure);
        Block *after = follows ? last : place_of_figure(figure);
        block_insert(doc, NULL, after, figure->block);
        outline_adopt(doc, figure->block);
        last = figure->block;
    }
    bool moved = false;
    for (size_t i = 0; i < amender->figures.len; i++) {
        const Figure *figure = &amender->figures.at[i];
        const Change *taker = taker_of(figure);
        if (taker) {
            figure->block->died = taker;
        }
        if (taker && figure_text(figure)->moved_to) {
            follow_move(doc, figure, taker);
            moved = true;
        }
    }
    if (moved) {
        figures_find(amender);
    }
}
