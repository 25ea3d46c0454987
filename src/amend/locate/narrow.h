// An entry names things in its own words: "the Troll's Skills line", "the cost of the Bow". The book says which of
// those words are its headings, fields, rows and columns.
#pragma once

#include "amend/locate/site.h"

// The places inside a site that the most of some words name, each with the other words as unread.
Sites place_narrow(Job *job, const Site *site, Str words);
