#include "amend/locate/search.h"

#include "amend/base/index.h"

static void add_rung(Ladder *ladder, Rung rung) {
    if (ladder->len < COUNT_OF(ladder->rungs)) {
        ladder->rungs[ladder->len++] = rung;
    }
}

static bool is_one_paragraph(Job *job, const Place *place) {
    const Step any = {.unit = UNIT_PARAGRAPH};
    return place_is_section(place) && units_paragraphs(job, place, &any).len == 1;
}

static Rung rung_at(Job *job, const Site *site, size_t i) {
    const Place *place = &site->places[i];
    const bool innermost = i + 1 == site->depth;
    if (place->unit == UNIT_NONE && (site->depth > 1 || site->missing.len || site->unanchored)) {
        return (Rung){*place, innermost ? REACH_STATED : REACH_BEYOND, WORDS_WITHOUT_PAGE};
    }
    if (innermost && !site->missing.len) {
        return (Rung){*place, REACH_STATED, 0};
    }
    const Unit inner = innermost ? site->missing_unit : site->places[i + 1].unit;
    if ((unit_is_text(inner) || (innermost && inner == UNIT_EXAMPLE)) &&
        (place->unit >= UNIT_PARAGRAPH || (innermost && is_one_paragraph(job, place)))) {
        return (Rung){*place, REACH_PARAGRAPH, 0};
    }
    return (Rung){*place, REACH_BEYOND, WORDS_BEYOND_PARAGRAPH};
}

void ladder_build(Job *job, const Site *site, const Edit *edit, Ladder *ladder) {
    ladder->len = 0;
    for (size_t i = site->depth; i-- > site->floor;) {
        Rung rung = rung_at(job, site, i);
        if (!place_is_section(&rung.place) || !rung.place.head) {
            add_rung(ladder, rung);
            continue;
        }
        // A section's own text, then its subsections, and last its title.
        const Place whole = rung.place;
        rung.under_title = true;
        rung.place = place_own(&whole);
        if (rung.place.last != whole.last && !edit->all && !edit->nth && !edit->times) {
            add_rung(ladder, rung);
        }
        rung.place = whole;
        add_rung(ladder, rung);
        rung.under_title = false;
        rung.place = place_of(whole.unit, whole.head, whole.head);
        add_rung(ladder, rung);
    }
}

Blocks rung_leaves(Job *job, const Place *place, const Quote *quote) {
    if (place->unit != UNIT_NONE || job->doc->block_count < 64 || quote->parts.len == 0) {
        return place_leaves(job, place);
    }
    Blocks leaves = index_holding(job, quote->parts.at[0]);
    size_t kept = 0;
    for (size_t i = 0; i < leaves.len; i++) {
        if (!block_is_note(block_top(leaves.at[i]))) {
            leaves.at[kept++] = leaves.at[i];
        }
    }
    leaves.len = kept;
    return leaves;
}

static Range intersect(Range a, Range b) {
    return (Range){MAX(a.from, b.from), MAX(MAX(a.from, b.from), MIN(a.to, b.to))};
}

Hits rung_hits(Job *job, const Site *site, const Rung *rung, const Quote *quote) {
    Hits hits = {0};
    const Blocks leaves = quote->whole.len ? rung_leaves(job, &rung->place, quote) : (Blocks){0};
    for (size_t i = 0; i < leaves.len; i++) {
        const Block *block = leaves.at[i];
        if (!block_lives(block, STAGE_NOW) ||
            (rung->under_title && block == rung->place.head && block->kind == BLOCK_HEADING)) {
            continue;
        }
        const Flat *flat = job_text(job, block);
        Range starts = place_range(job, &rung->place, block);
        starts = site->last_line == NO_LINE ? starts
                                            : intersect(starts, lines_range(flat, site->first_line, site->last_line));
        const size_t lead = rung->under_title && block == rung->place.head ? flat->body : flat->title;
        size_t kept = hits.len;
        size_t next = hits.len;
        match_all(job->arena, flat, starts, quote, &hits);
        for (; next < hits.len; next++) {
            if (hits.at[next].range.to > lead) {
                hits.at[kept++] = hits.at[next];
            }
        }
        hits.len = kept;
    }
    return hits;
}
