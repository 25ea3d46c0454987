// One reading of an address, and the walk that follows an address step by step.
#pragma once

#include "amend/locate/place.h"

enum { SITE_DEPTH = 12 };

// One reading of an address: the places that its steps name, outermost first.
typedef struct Site {
    Place places[SITE_DEPTH];
    size_t depth;
    size_t floor;                   // no search starts outside this place
    uint32_t first_line, last_line; // nor off the stated page
    Str missing;                    // why an inner step names nothing; the places stop before it
    Unit missing_unit;
    bool unanchored; // its page or heading had to be ignored, and it names nothing else
    bool pageless;   // its page had to be ignored
    Str liberty;     // taken in finding it
    Str doubt;       // why only an edit that quotes words may trust it
    Str caution;     // the same, unless a person has seen the edit
    Str astray;      // why none may: a name in it is that of another place
    Str unread;      // its words that name nothing in the book
    bool nameless;   // they are a whole name, and nothing else there has told its section
} Site;

typedef VEC(Site) Sites;

static inline const Place *site_place(const Site *site) { return &site->places[site->depth - 1]; }

// Why an edit that quotes nothing may not trust a site, or empty. One that is `checked` is set against the text there.
Str site_doubt(Job *job, const Site *site, bool checked);

void site_add_unread(Job *job, Site *site, Str words);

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
