// The sections of a Word document, and the numbers that they give its pages.
#pragma once

#include "read/lines.h"

#include <libxml/tree.h>

typedef struct WordSection {
    const xmlNode *properties;
    size_t page; // the index of its first
} WordSection;

typedef VEC(WordSection) WordSections;

// Whether the section starts on a page of its own.
bool section_turns_page(const xmlNode *properties);

// Numbers the pages as their sections say, or drops them if they are not all known.
// `laid_out` says that Word recorded where each starts.
void settle_pages(Lines *lines, const WordSections *sections, bool laid_out);
