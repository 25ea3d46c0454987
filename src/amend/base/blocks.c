#include "amend/base/blocks.h"

Block *block_arrived(Block *block) {
    while (block->died && block->moved_to) {
        block = (Block *)block->moved_to;
    }
    return block;
}

Block *block_head(const Block *block) {
    Block *top = block_top(block);
    return block_is_head(top) ? top : top->owner;
}

Block *block_after(const Block *block) {
    Block *next = block->next;
    while (next && (next->died || block_is_remark(next))) {
        next = next->next;
    }
    return next;
}

const Change *block_killer(const Block *block) {
    while (block && !block->died) {
        block = block->parent;
    }
    return block ? block->died : NULL;
}

bool blocks_hold(const Block *first, const Block *last, const Block *block) {
    for (const Block *at = first; at != last->next; at = at->next) {
        if (at == block) {
            return true;
        }
    }
    return false;
}

bool piece_starts_line(const Piece *piece) { return piece->at > 0 && piece[-1].span->line != piece->span->line; }

const Line *flat_line(const Doc *doc, const Flat *flat, size_t at) {
    const Piece *piece = flat_piece(flat, at);
    return piece && piece->span->line < doc->print.lines.len ? &doc->print.lines.at[piece->span->line] : NULL;
}
