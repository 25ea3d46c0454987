// An overlay: a text that follows the book's own numbering, with new rules, notes on old ones and glossary terms
// under the book's section headings, and its author's preface, examples and design notes around them.
#pragma once

#include "sheet/reader.h"

// Each takes the lines [from, to).
bool is_overlay(SheetReader *reader, size_t from, size_t to);
void read_overlay(SheetReader *reader, size_t from, size_t to);

// A module may be a list of entries like any sheet. Otherwise each paragraph of it is a note that the book places.
void read_module_prose(SheetReader *reader, size_t from, size_t to);
