// What is known of English words without the book: which are everyday ones, and how scanners misread them.
#pragma once

#include "core/str.h"

// "The", "of", "may" and the like, which tell nothing of a place.
bool is_common_word(Str word);

// Whether any of the words, with these marks trimmed off, is not one of those.
bool has_telling_word(Str words, const char *marks);

// In any letter case, with or without a regular ending. Short words are all a letter from one another, and a small
// book lacks many of them.
bool is_english(Arena *arena, Str word);

// The texts that a scanner turns into this one by misreading one pair of letters: "This" for "Inis".
Strs misread_from(Arena *arena, Str text);

// Whether two words differ only in letters that scanners mistake for each other: "bills" and "hills".
bool look_alike(Str a, Str b);
