#include "amend/locate/resolve.h"

#include "amend/base/index.h"
#include "amend/locate/named.h"
#include "amend/locate/narrow.h"
#include "amend/locate/pick.h"
#include "core/unicode.h"

static Str step_text(Job *job, const Step *step) {
    const Address one = {(Step *)step, 1, 1};
    return address_text(job->arena, &one);
}

static size_t find_page(Job *job, Str name) {
    int64_t number;
    const Str label = str_to_int(name, &number)
                          ? str_format(job->arena, "%lld", (long long)number + job->counting.page_offset)
                          : page_label(job->arena, name);
    return page_find(index_pages(job->amender), label);
}

static Place area_place(Unit unit, const Paragraph *extent, size_t page) {
    Place place = place_of(unit, extent->first, extent->last);
    while (place.last->next && place.last->next->born && !(place.last->next->flags & BLOCK_IS_CLOSING)) {
        place.last = place.last->next;
    }
    place.first_line = extent->first_line;
    place.last_line = extent->last_line;
    place.page = page;
    return place;
}

static void walk_page(Walk *walk, const Site *site, const Step *step) {
    Job *job = walk->job;
    const Print *print = &job->doc->print;
    // Text begins on page 1, even if no form feed follows.
    const bool only_page = !index_has_pages(job->amender) && print->pages.len == 1 && print->files.len == 1 &&
                           print->files.at[0].format == FORMAT_TEXT && str_eq(step->name, S("1")) &&
                           !step->last_name.len;
    if (!index_has_pages(job->amender) && !only_page) {
        walk_keep(walk, site);
        LAST(&walk->sites).pageless = true;
        LAST(&walk->sites).unanchored = site->depth == 1;
        return;
    }
    const size_t first = only_page ? 0 : find_page(job, step->name);
    const size_t last = step->last_name.len ? find_page(job, step->last_name) : first;
    Paragraph extent;
    Paragraph end;
    if (!page_extent(index_pages(job->amender), first, 0, &extent) || last < first ||
        !page_extent(index_pages(job->amender), last, 0, &end)) {
        walk->why = str_format(job->arena, "the book has no %.*s", FMT(step_text(job, step)));
        return;
    }
    extent.last = end.last;
    extent.last_line = end.last_line;
    Place place = area_place(UNIT_PAGE, &extent, first);
    place.several = last != first;
    walk_enter(walk, site, &place);
}

static void walk_column(Walk *walk, const Site *site, const Step *step) {
    const Place *page = site_place(site);
    Paragraph extent;
    if (page->unit != UNIT_PAGE || page->several) {
        walk_keep(walk, site);
        return;
    }
    int32_t columns = 0;
    for (uint32_t line = page->first_line; line <= page->last_line; line++) {
        columns = MAX(columns, walk->job->doc->print.lines.at[line].column);
    }
    const int32_t column = step->first < 0 ? columns + 1 + step->first : step->first;
    if (columns < 2) {
        walk_keep(walk, site);
    } else if (column >= 1 && column <= columns &&
               page_extent(index_pages(walk->job->amender), page->page, (uint8_t)column, &extent)) {
        Place place = area_place(UNIT_COLUMN, &extent, page->page);
        place.column = (uint8_t)column;
        walk_enter(walk, site, &place);
    } else {
        walk_miss(walk, site, UNIT_COLUMN, str_format(walk->job->arena, "that page has only %d columns", columns));
    }
}

// A title beside a rule's number may be the sheet's own, but not if the rule has another and a second rule has this.
static Str title_doubt(Job *job, const Place *outer, const Step *step) {
    const Block *rule = outer->unit == UNIT_RULE && step->unit == UNIT_NAMED ? outer->head : NULL;
    if (!rule || block_title(job->arena, rule, STAGE_PRINTED).len == 0) {
        return S("");
    }
    const Blocks others = index_named(job, name_key(job->arena, NAME_EXACT, step->name));
    if (others.len && others.at[0]->number.len) {
        return str_format(job->arena, "it quotes nothing, and \"%.*s\" is the title of rule %.*s, not of %.*s",
                          FMT(step->name), FMT(others.at[0]->number), FMT(rule->number));
    }
    return others.len
               ? str_format(job->arena,
                            "it quotes nothing, and \"%.*s\" is not the title of rule %.*s, but of another place",
                            FMT(step->name), FMT(rule->number))
               : S("");
}

// A name that the place lacks, though the book has it, or one much like it, elsewhere.
static Str name_astray(Job *job, const Place *outer, const Step *step) {
    const Blocks heads = outer->unit <= UNIT_COLUMN ? index_like(job, step->name) : (Blocks){0};
    if (heads.len == 0) {
        return S("");
    }
    const Str title = block_title(job->arena, heads.at[0], STAGE_PRINTED);
    const bool same = str_eq(name_key(job->arena, NAME_LOOSE, title), name_key(job->arena, NAME_LOOSE, step->name));
    return same ? str_format(job->arena, "\"%.*s\" is not on %s, but elsewhere in the book", FMT(title),
                             place_noun(outer))
                : str_format(job->arena, "the book has no heading \"%.*s\", but it has \"%.*s\"", FMT(step->name),
                             FMT(title));
}

static void pass_name(Walk *walk, const Site *site, const Step *step) {
    Job *job = walk->job;
    const Place *outer = site_place(site);
    walk_keep(walk, site);
    Site *kept = &LAST(&walk->sites);
    kept->doubt = site->doubt.len ? site->doubt : title_doubt(job, outer, step);
    kept->astray = site->astray.len ? site->astray : name_astray(job, outer, step);
    kept->unanchored = site->depth == 1;
    kept->nameless = outer->unit != UNIT_RULE || walk->hinted;
    site_add_unread(job, kept, step->name);
}

// Whether a name has lost a word that could make it another's: "Greater Fireball" is not "Fireball".
static bool lost_capital(Str unread) {
    bool lost = false;
    while (unread.len) {
        lost = !rune_is_lower(rune_at(str_next_word(&unread), 0)) || lost;
    }
    return lost;
}

// Some of a name's words may be the book's, and the others the sheet's own.
static bool walk_in_part(Walk *walk, const Site *site, const Step *step) {
    Job *job = walk->job;
    const Str astray = name_astray(job, site_place(site), step);
    if (step->unit == UNIT_RULE || astray.len) {
        return false;
    }
    const Sites parts = place_narrow(job, site, step->name);
    size_t kept = 0;
    for (size_t i = 0; i < parts.len; i++) {
        Site *part = &parts.at[i];
        const bool lost = lost_capital(str_from(part->unread, site->unread.len));
        if (!lost || site_place(site)->unit != UNIT_RULE) {
            part->nameless = lost;
            walk_keep(walk, part);
            kept++;
        }
    }
    return kept > 0;
}

// Whether a named place has no titled parts, so that a name inside it cannot be another part's.
static bool is_undivided(Job *job, const Place *place) {
    const Blocks blocks = place->unit == UNIT_NAMED ? place_blocks(job, place) : (Blocks){0};
    for (size_t i = 1; i < blocks.len; i++) {
        if (block_title(job->arena, blocks.at[i], STAGE_PRINTED).len) {
            return false;
        }
    }
    return blocks.len > 0;
}

// A bare figure that is no rule's number may be a page's.
static void walk_as_page(Walk *walk, const Site *site, const Step *step) {
    if (site->depth == 1 && index_has_pages(walk->job->amender)) {
        walk_page(walk, site, &(Step){UNIT_PAGE, .name = step->name});
    }
    walk->why = str_format(walk->job->arena, "the book has no rule or page %.*s", FMT(step->name));
}

static void walk_named(Walk *walk, const Site *site, const Step *step) {
    Job *job = walk->job;
    const Place *outer = site_place(site);
    const bool has_name = step->unit == UNIT_TABLE || step->name.len;
    if (has_name &&
        (walk_exact(walk, site, step) || (!step->marked && !step->hint && walk_in_part(walk, site, step)))) {
        return;
    }
    if (!has_name || step->hint) {
        walk_keep(walk, site);
    } else if (step->unit == UNIT_RULE && step->loose) {
        walk_as_page(walk, site, step);
    } else if (step->loose || (step->unit == UNIT_NAMED && !step->marked && is_undivided(job, outer))) {
        pass_name(walk, site, step);
    } else if (step->unit == UNIT_NAMED) {
        walk->why = str_format(job->arena, "%s has no heading or title \"%.*s\"", place_noun(outer), FMT(step->name));
    } else {
        walk->why = str_format(job->arena, "%s has no %s%s%.*s%s%.*s", place_noun(outer), unit_name(step->unit),
                               step->name.len ? " " : "", FMT(step->name), step->last_name.len ? " to " : "",
                               FMT(step->last_name));
    }
}

static void walk_title(Walk *walk, const Site *site) {
    Job *job = walk->job;
    const Place *outer = site_place(site);
    Block *head = outer->head ? outer->head : outer->first;
    if (outer->unit == UNIT_CELL) {
        Block *row = block_top(outer->first)->first;
        Place column = place_of(UNIT_CELL, row, row);
        column.cell = outer->cell;
        const Blocks cells = place_leaves(job, &column);
        head = cells.len ? cells.at[0] : NULL;
    } else if (outer->unit == UNIT_PAGE || outer->unit == UNIT_COLUMN || outer->unit == UNIT_NONE) {
        const Blocks blocks = place_blocks(job, outer);
        size_t headings = 0;
        for (size_t i = 0; i < blocks.len; i++) {
            if (blocks.at[i]->kind == BLOCK_HEADING) {
                Place title = place_of_head(job, blocks.at[i]);
                Site inner = *site;
                inner.places[inner.depth++] = title;
                walk_title(walk, &inner);
                headings++;
            }
        }
        head = NULL;
        if (headings) {
            return;
        }
    }
    const Flat *flat = head ? job_text(job, head) : NULL;
    const bool whole = head && (head->kind == BLOCK_HEADING || head->kind == BLOCK_CELL || head->kind == BLOCK_CAPTION);
    if (!flat || (!whole && flat->body == flat->title)) {
        walk->why = str_format(job->arena, "%s has no title", place_noun(outer));
        return;
    }
    Place title = place_of(UNIT_TITLE, head, head);
    title.partial = true;
    title.from = flat->title;
    title.to = whole ? flat->text.len : flat->title + block_title(job->arena, head, STAGE_NOW).len;
    walk_enter(walk, site, &title);
}

static void walk_step(Walk *walk, const Site *site, const Step *step) {
    const bool names = step->unit == UNIT_RULE || step->unit == UNIT_NAMED || step->unit == UNIT_TABLE;
    if (site->missing.len && names) {
        walk->why = site->missing;
    } else if (site->missing.len || step->unit == UNIT_NONE) {
        walk_keep(walk, site);
    } else if (step->unit == UNIT_PAGE) {
        walk_page(walk, site, step);
    } else if (step->unit == UNIT_COLUMN) {
        walk_column(walk, site, step);
    } else if (names) {
        walk_named(walk, site, step);
    } else if (step->unit == UNIT_TITLE) {
        walk_title(walk, site);
    } else {
        walk_counted(walk, site, step);
    }
}

static Sites resolve(Job *job, const Address *address, Str *why) {
    Walk walk = {job, {0}, S("the book is empty")};
    const Site book = {
        .places = {place_of(UNIT_NONE, job->doc->first, job->doc->last)}, .depth = 1, .last_line = NO_LINE};
    if (job->doc->first) {
        walk.sites = (Sites){NEW(job->arena, Site), 0, 1};
        walk_keep(&walk, &book);
    }
    for (size_t i = 0; i < address->len && walk.sites.len; i++) {
        const Sites outer = walk.sites;
        walk.sites = (Sites){arena_alloc(job->arena, sizeof(Site)), 0, 1};
        for (size_t s = 0; s < outer.len; s++) {
            walk_step(&walk, &outer.at[s], &address->at[i]);
        }
        walk.hinted = address->at[i].unit == UNIT_RULE ? address->at[i].hint : walk.hinted;
        if (walk.sites.len > MOST_SITES || job->crowded) {
            job->crowded = false;
            walk.why = str_format(job->arena, "too many places are %.*s", FMT(step_text(job, &address->at[i])));
            walk.sites.len = 0;
        }
    }
    *why = walk.why;
    return walk.sites;
}

// Hints are given up, from the innermost out, until the rest of the address names a place.
Sites place_resolve(Job *job, const Address *address, Str *why) {
    for (Address rest = *address;;) {
        const Sites sites = resolve(job, &rest, why);
        size_t hint = sites.len && !sites.at[0].missing.len && !sites.at[0].nameless ? 0 : rest.len;
        while (hint > 0 && !rest.at[hint - 1].hint) {
            hint--;
        }
        if (hint == 0) {
            return sites;
        }
        Address fewer = {0};
        for (size_t i = 0; i < rest.len; i++) {
            if (i + 1 != hint) {
                PUSH(job->arena, &fewer, rest.at[i]);
            }
        }
        rest = fewer;
    }
}
