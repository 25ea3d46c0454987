// An address while it is followed, step by step. For place.c and pick.c.
#pragma once

#include "amend/locate/place.h"

// More namesakes than this are not told apart.
enum { MOST_SITES = 256 };

typedef struct Walk {
    Job *job;
    Sites sites; // after the step in hand
    Str why;
    bool hinted; // the last rule is only a heading of the sheet's, so a name is not that rule's title
} Walk;

// Each adds a site for the next step: a place inside this one, this one as it is, or this one with what it lacks.
void walk_enter(Walk *walk, const Site *site, const Place *place);
void walk_keep(Walk *walk, const Site *site);
void walk_miss(Walk *walk, const Site *site, Unit unit, Str why);

void walk_counted(Walk *walk, const Site *site, const Step *given);
