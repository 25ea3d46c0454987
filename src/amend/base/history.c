#include "amend/base/history.h"

bool change_brought_text(const Block *block, const Change *change) {
    for (const Span *span = block->spans; span; span = span->next) {
        if (span->born == change && str_trim(span->text).len > 1) {
            return true;
        }
    }
    return block->next && block->next->born == change;
}

// The change that removed the nearest bytes outside `range` on one side, spaces apart.
static const Change *removed_beside(const Block *block, Stage stage, Range range, bool after) {
    const Change *found = NULL;
    size_t at = 0;
    for (const Span *span = block->spans; span; span = span->next) {
        if (!span_lives(span, stage)) {
            continue;
        }
        const Str outside = after ? str_from(span->text, range.to - MIN(at, range.to))
                                  : str_slice(span->text, 0, range.from - MIN(at, range.from));
        if (str_trim(outside).len && !(span->flags & SPAN_LEAD)) {
            found = span->died;
            if (after) {
                break;
            }
        }
        at += span->text.len;
    }
    return found;
}

static bool reaches_over(const Block *block, Stage stage, Range range, const Change *edge, bool after) {
    return edge && removed_beside(block, stage, range, after) == edge && change_brought_text(block, edge);
}

// Whether new text stands for what a change removed: it is that change's, or a later one's if it has been `changed`.
static bool stands_for(const Span *span, const Change *removal, bool changed) {
    if (!removal || !span->born) {
        return false;
    }
    return span->born == removal || (changed && span->born->id >= removal->id);
}

Trace trace_forward(const Block *block, Stage stage, Range range) {
    Trace trace = {0};
    const Change *edges[2] = {NULL, NULL};
    size_t then = 0;
    size_t now = 0;
    for (const Span *span = block->spans; span; span = span->next) {
        const size_t old_len = span_lives(span, stage) ? span->text.len : 0;
        const size_t new_len = span->died ? 0 : span->text.len;
        if (old_len && then <= range.from && range.from < then + old_len) {
            trace.range.from = now + MIN(new_len, range.from - then);
            edges[0] = span->died;
        }
        if (old_len && then < range.to && range.from < then + old_len) {
            trace.range.to = now + MIN(new_len, range.to - then);
            trace.removed = span->died ? span->died : trace.removed;
            edges[1] = span->died;
        } else if (!old_len && then > range.from && then < range.to) {
            trace.added_to = trace.added_to || new_len > 0;
        } else if (!old_len && then == range.to && stands_for(span, edges[1], trace.added_to)) {
            trace.range.to = now + new_len;
            trace.added_to = trace.added_to || span->died;
        }
        then += old_len;
        now += new_len;
    }
    trace.merged =
        reaches_over(block, stage, range, edges[0], false) || reaches_over(block, stage, range, edges[1], true);
    return trace;
}

size_t trace_back(const Block *block, size_t offset) {
    size_t printed = 0;
    for (const Span *span = block->spans; span; span = span->next) {
        const size_t now = span->died ? 0 : span->text.len;
        if (offset < now) {
            return printed + (span->born ? 0 : offset);
        }
        offset -= now;
        printed += span->born ? 0 : span->text.len;
    }
    return printed;
}

const Change *range_born(const Flat *flat, Range range) {
    const Change *latest = flat->block->born;
    const Piece *piece = flat_piece(flat, range.from);
    for (; piece && piece < flat->pieces.at + flat->pieces.len && piece->at < range.to; piece++) {
        const Change *born = piece->span->born;
        latest = born && (!latest || born->id > latest->id) ? born : latest;
    }
    return latest;
}
