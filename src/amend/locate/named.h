// Steps that name a place: a rule by its number, a heading or run-in title by its words, a table.
#pragma once

#include "amend/locate/site.h"

// Enters the places that have the name just as it is given. False if the site has none.
bool walk_exact(Walk *walk, const Site *site, const Step *step);
