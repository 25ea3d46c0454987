#include "amend/locate/site.h"

#include "amend/base/edits.h"

#include <assert.h>

Str site_doubt(Job *job, const Site *site, bool checked) {
    if (site->doubt.len || checked || !site->nameless) {
        return site->doubt;
    }
    return str_format(job->arena, "it quotes nothing, and the book has no heading with \"%.*s\" there",
                      FMT(site->unread));
}

Site site_of(const Site *site, Place place) {
    return (Site){.places = {site->places[0], place}, .depth = 2, .floor = 1, .last_line = NO_LINE};
}

Site *walk_enter(Walk *walk, const Site *site, const Place *place) {
    assert(place->first && place->last);
    if (site->depth + 2 > SITE_DEPTH || walk->sites.len > MOST_SITES) {
        return NULL;
    }
    Site *inner = walk_keep(walk, site);
    const bool in_table = block_top(place->first)->kind == BLOCK_TABLE;
    if (unit_is_text(place->unit) && site_place(site)->unit <= UNIT_NAMED && !in_table) {
        inner->places[inner->depth++] = place_of(UNIT_PARAGRAPH, place->first, place->last);
    }
    // A row has twins all round it, so its words are never looked for in another.
    if (place->unit == UNIT_PAGE || place_is_section(place) || place_is_tabular(place) || place->unit == UNIT_TITLE) {
        inner->floor = inner->depth;
    }
    if (place->unit == UNIT_PAGE) {
        inner->first_line = place->first_line;
        inner->last_line = place->last_line;
    }
    inner->unanchored = inner->unanchored && !place_is_section(place) && place->unit != UNIT_TABLE;
    inner->places[inner->depth++] = *place;
    return inner;
}

Site *walk_keep(Walk *walk, const Site *site) {
    PUSH(walk->job->arena, &walk->sites, *site);
    return &LAST(&walk->sites);
}

void walk_miss(Walk *walk, const Site *site, Unit unit, Str why) {
    Site *kept = walk_keep(walk, site);
    kept->missing_unit = unit;
    kept->missing = why;
}
