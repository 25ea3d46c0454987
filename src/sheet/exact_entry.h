// An entry of the exact notation as its edit. grammar/exact.grammar has the wordings.
#pragma once

#include "sheet/builder.h"

// Whether the words are such an entry, up to its new text.
bool is_exact_order(const EditBuilder *builder, Str order);

// Adds the edit of the entry in hand, whose order is the lines [from, set_off), and whose new text runs on to `to`.
void exact_entry_build(EditBuilder *builder, size_t from, size_t set_off, size_t to);
