// What meaning.c, addition.c and respell.c share while they fill in an edit. A returned string says why it is for a
// person.
#pragma once

#include "sheet/build.h"

enum { FEW_WORDS = 4 };

#define NO_PLACE "it does not say where the new words go"
#define NO_OLD "it does not say which words the new ones replace"
#define NO_ADDRESS "it does not say which part of the book it means"

static inline Str tidy(const Builder *builder, Str text) {
    return text_tidy(builder->arena, builder->text, text, false);
}
static inline Step *last_step(const Edit *edit) { return edit->address.len ? &LAST(&edit->address) : NULL; }
static inline Unit last_unit(const Edit *edit) { return edit->address.len ? LAST(&edit->address).unit : UNIT_NONE; }

size_t words_in(Str text);
Str without_edge_dots(Str text);

// The words before any ellipsis, by which a unit is known.
Str first_words(Str text);

// Adds a step to the edit's address, at its rank.
void narrow_to(const Builder *builder, Edit *edit, Step step);

// "The sentence" and "this line" add nothing to quoted words.
void drop_generic(Edit *edit);

void set_count(const Clause *clause, const Operand *operand, Edit *edit);

// Quoted words before the verb hold the words to find. If they do not, they name the place.
void set_context(const Builder *builder, Str context, Str wanted, Edit *edit);

// In respell.c: the length of the figure that the text starts with ("+2", "$1,500", "three"), or 0.
size_t figure_end(Str text);

// In "3 hexes, not 2" and "from 2 hexes to 3" the unit is that of both figures.
void share_unit(Arena *arena, Edit *edit);

// Makes the deletion of "a" a change of "a a" to "a": instead if `sure`, else as another reading.
void undouble(Arena *arena, bool sure, Edit *edit);

// `Capitalize "keeper"`, `remove the hyphen in "re-roll"`.
bool is_respelling(const Clause *clause, const Operand *old);
const char *mean_respelling(const Builder *builder, const Clause *clause, const Operand *old, const Operand *anchor,
                            Edit *edit);

// In addition.c.
const char *mean_add(const Builder *builder, const Clause *clause, const Operand *anchor, Edit *edit);
const char *mean_move(const Builder *builder, const Clause *clause, const Operand *old, Edit *edit);
