// The sheet as a document, which every form is written from.
#pragma once

#include "errata/draft.h"

// A title, the lines under it, and the entries under the book's chapter headings. Addresses are bold, and new text is
// BLOCK_IS_QUOTED: only paragraphs, headings, items and tables, with each list starting at level 1.
Doc *compose_sheet(const Draft *draft, const DraftTasks *tasks);

// Its address and its order, as one paragraph.
Str entry_text(Arena *arena, const DraftTask *task);

static inline bool is_set_off(const Block *block) { return block && block->flags & BLOCK_IS_QUOTED; }

// Whether an item is set with a bullet, having no number or marker of its own.
bool shows_bullet(const Block *block);

// The same where only a bullet can show how deep an item is. A list without depth needs none beside its own markers.
bool needs_bullet(const Block *block);

enum { DEEPEST_HEADING = 6 };
