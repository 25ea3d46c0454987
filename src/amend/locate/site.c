#include "amend/locate/site.h"

Str site_doubt(Job *job, const Site *site, bool checked) {
    if (site->doubt.len || checked || !site->nameless) {
        return site->doubt;
    }
    return str_format(job->arena, "it quotes nothing, and the book has no heading with \"%.*s\" there",
                      FMT(site->unread));
}

void site_add_unread(Job *job, Site *site, Str words) {
    site->unread = site->unread.len ? str_format(job->arena, "%.*s %.*s", FMT(site->unread), FMT(words)) : words;
}

void walk_enter(Walk *walk, const Site *site, const Place *place) {
    if (site->depth + 2 > SITE_DEPTH || walk->sites.len > MOST_SITES) {
        return;
    }
    PUSH(walk->job->arena, &walk->sites, *site);
    Site *inner = &LAST(&walk->sites);
    const Unit outer = site_place(site)->unit;
    if (unit_is_text(place->unit) && outer <= UNIT_NAMED && !place->first->parent &&
        place->first->kind != BLOCK_TABLE) {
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
}

void walk_keep(Walk *walk, const Site *site) { PUSH(walk->job->arena, &walk->sites, *site); }

void walk_miss(Walk *walk, const Site *site, Unit unit, Str why) {
    walk_keep(walk, site);
    LAST(&walk->sites).missing_unit = unit;
    LAST(&walk->sites).missing = why;
}
