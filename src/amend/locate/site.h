// One reading of an address, and the walk that follows an address step by step.
#pragma once

#include "amend/locate/place.h"

#define NO_PAGES "the book has no page numbers"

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

// The innermost place, and the one that no search leaves.
static inline Place *site_place(const Site *site) { return (Place *)&site->places[site->depth - 1]; }
static inline const Place *site_floor(const Site *site) { return &site->places[site->floor]; }

// The block that it starts with, or NULL if it is the whole book.
static inline Block *site_block(const Site *site) { return site->depth > 1 ? site_place(site)->first : NULL; }

// Whether any of a place is on the page that the site states, if it states one.
static inline bool site_has_page_of(const Site *site, const Place *place) {
    return site->last_line == NO_LINE || place_touches(place, site->first_line, site->last_line);
}

// A site in the same book that is just this place.
Site site_of(const Site *site, Place place);

// What the book lacks of the address of an unanchored site.
static inline Str site_lack(const Site *site) {
    return site->pageless ? S(NO_PAGES) : S("the book has no such heading");
}

// Why an edit that quotes nothing may not trust a site, or empty. One that is `checked` is set against the text there.
Str site_doubt(Job *job, const Site *site, bool checked);

// More namesakes than this are not told apart.
enum { MOST_SITES = 256 };

typedef struct Walk {
    Job *job;
    Sites sites; // after the step in hand
    Str why;
    bool hinted; // the last rule is only a heading of the sheet's, so a name is not that rule's title
} Walk;

// Each adds a site for the next step: a place inside this one, this one as it is, or this one with what it lacks.
Site *walk_enter(Walk *walk, const Site *site, const Place *place); // NULL if there is no room
Site *walk_keep(Walk *walk, const Site *site);
void walk_miss(Walk *walk, const Site *site, Unit unit, Str why);
