// Counting and splitting text, and finding a word in a list. A word is a run of non-spaces.
#pragma once

#include "core/str.h"

Strs split_words(Arena *arena, Str text);

// With one space between words, and each line so, if `keeps_lines`.
Str single_spaced(Arena *arena, Str text, bool keeps_lines);

// Stops counting once there are more than `most`.
size_t word_count(Str text, size_t most);

// What follows the last space, or everything.
static inline Str last_word(Str text) { return str_from(text, str_rfind_char(text, ' ') + 1); }

size_t char_count(Str text, char c);
bool str_has_digit(Str text);

// How many bytes from `from` on pass the test.
size_t run_length(Str text, size_t from, bool (*is_wanted)(char));

// The index of the first that has just these bytes, or NOT_FOUND.
size_t strs_find(const Strs *list, Str text);
static inline bool strs_have(const Strs *list, Str text) { return strs_find(list, text) != NOT_FOUND; }
bool names_have(const Strs *names, Str name); // ignoring ASCII letter case

// For "%zu edit%s".
static inline const char *plural_s(size_t count) { return count == 1 ? "" : "s"; }
