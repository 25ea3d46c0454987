#include "amend/locate/resolve.h"

#include "amend/base/blocks.h"
#include "amend/base/edits.h"
#include "amend/base/index.h"
#include "amend/locate/named.h"
#include "amend/locate/narrow.h"
#include "amend/locate/pick.h"
#include "core/pattern.h"

#include <assert.h>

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
    const bool is_one_text = print->pages.len == 1 && print->files.len == 1 && print->files.at[0].format == FORMAT_TEXT;
    const bool means_all = is_one_text && str_eq(step->name, S("1")) && !step->last_name.len;
    if (!job->amender->has_pages && !means_all) {
        Site *kept = walk_keep(walk, site);
        kept->pageless = true;
        kept->unanchored = site->depth == 1;
        return;
    }
    const size_t first = job->amender->has_pages ? find_page(job, step->name) : 0;
    const size_t last = step->last_name.len ? find_page(job, step->last_name) : first;
    const PageIndex *pages = index_pages(job->amender);
    Paragraph extent;
    Paragraph end;
    if (!page_extent(pages, first, 0, &extent) || last < first || !page_extent(pages, last, 0, &end)) {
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
    int32_t columns = 0;
    for (uint32_t line = page->first_line; page->unit == UNIT_PAGE && !page->several && line <= page->last_line;
         line++) {
        columns = MAX(columns, walk->job->doc->print.lines.at[line].column);
    }
    const int64_t column = index_of_count(step->first, (size_t)columns) + 1;
    Paragraph extent;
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
    const Blocks others = rule && title_printed(job, rule).len ? index_named(job, NAME_EXACT, step->name) : (Blocks){0};
    if (others.len == 0) {
        return S("");
    }
    if (others.at[0]->number.len) {
        return str_format(job->arena, "it quotes nothing, and \"%.*s\" is the title of rule %.*s, not of %.*s",
                          FMT(step->name), FMT(others.at[0]->number), FMT(rule->number));
    }
    return str_format(job->arena, "it quotes nothing, and \"%.*s\" is not the title of rule %.*s, but of another place",
                      FMT(step->name), FMT(rule->number));
}

// A name that the place lacks, though the book has it, or one much like it, elsewhere.
static Str name_astray(Job *job, const Place *outer, const Step *step) {
    const Blocks heads = !place_is_unit(outer) ? index_like(job, step->name) : (Blocks){0};
    if (heads.len == 0) {
        return S("");
    }
    const Str title = title_printed(job, heads.at[0]);
    if (same_name(job->arena, title, step->name)) {
        return str_format(job->arena, "\"%.*s\" is not on %s, but elsewhere in the book", FMT(title),
                          place_noun(outer));
    }
    return str_format(job->arena, "the book has no heading \"%.*s\", but it has \"%.*s\"", FMT(step->name), FMT(title));
}

static void pass_name(Walk *walk, const Site *site, const Step *step) {
    Job *job = walk->job;
    const Place *outer = site_place(site);
    Site *kept = walk_keep(walk, site);
    kept->doubt = site->doubt.len ? site->doubt : title_doubt(job, outer, step);
    kept->astray = site->astray.len ? site->astray : name_astray(job, outer, step);
    kept->unanchored = site->depth == 1;
    kept->nameless = outer->unit != UNIT_RULE || walk->hinted;
    kept->unread = with_words(job->arena, kept->unread, step->name);
}

// Some of a name's words may be the book's, and the others the sheet's own.
static bool walk_in_part(Walk *walk, const Site *site, const Step *step) {
    PATTERN(CAPITAL, "(?<![^\\s])[^\\s\\p{Ll}]");
    if (name_astray(walk->job, site_place(site), step).len || step->unit == UNIT_RULE) {
        return false;
    }
    const Sites parts = place_narrow(walk->job, site, step->name);
    const size_t before = walk->sites.len;
    for (size_t i = 0; i < parts.len; i++) {
        // A name may have lost a word that makes it another's: "Greater Fireball" is not "Fireball".
        const bool lost = pattern_find(&CAPITAL, parts.at[i].unread, site->unread.len, NULL);
        if (!lost || site_place(site)->unit != UNIT_RULE) {
            walk_keep(walk, &parts.at[i])->nameless = lost;
        }
    }
    return walk->sites.len > before;
}

// Whether a named place has no titled parts, so that a name inside it cannot be another part's.
static bool is_undivided(Job *job, const Place *place) {
    const Blocks blocks = place->unit == UNIT_NAMED ? place_blocks(job, place) : (Blocks){0};
    for (size_t i = 1; i < blocks.len; i++) {
        if (title_printed(job, blocks.at[i]).len) {
            return false;
        }
    }
    return blocks.len > 0;
}

// A bare figure that is no rule's number may be a page's.
static void walk_as_page(Walk *walk, const Site *site, const Step *step) {
    if (site->depth == 1 && walk->job->amender->has_pages) {
        walk_page(walk, site, &(Step){UNIT_PAGE, .name = step->name});
    }
    walk->why = str_format(walk->job->arena, "the book has no rule or page %.*s", FMT(step->name));
}

static void walk_named(Walk *walk, const Site *site, const Step *step) {
    Job *job = walk->job;
    const Place *outer = site_place(site);
    const bool has_name = step->unit == UNIT_TABLE || step->name.len;
    const bool may_be_part = !step->marked && !step->hint;
    if (has_name && (walk_exact(walk, site, step) || (may_be_part && walk_in_part(walk, site, step)))) {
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

// The title of a head, or the whole text of a heading, a caption or a column's head.
static void enter_title(Walk *walk, const Site *site, Block *head) {
    Job *job = walk->job;
    const Flat *flat = head ? job_text(job, head) : NULL;
    const bool whole = block_is(head, BLOCK_HEADING) || block_is(head, BLOCK_CELL) || block_is(head, BLOCK_CAPTION);
    if (!flat || (!whole && !flat_has_title(flat))) {
        walk->why = str_format(job->arena, "%s has no title", place_noun(site_place(site)));
        return;
    }
    const Range words = {flat->title, whole ? flat->text.len : flat->title + title_now(job, head).len};
    const Place title = place_of_part(UNIT_TITLE, head, words);
    walk_enter(walk, site, &title);
}

static void walk_title(Walk *walk, const Site *site) {
    const Place *outer = site_place(site);
    if (outer->unit == UNIT_CELL) {
        Place column = *outer;
        column.first = column.last = block_top(outer->first)->first;
        const Blocks cells = place_leaves(walk->job, &column);
        enter_title(walk, site, cells.len ? cells.at[0] : NULL);
        return;
    }
    if (place_is_unit(outer)) {
        enter_title(walk, site, outer->head ? outer->head : outer->first);
        return;
    }
    const Blocks blocks = place_blocks(walk->job, outer);
    size_t headings = 0;
    for (size_t i = 0; i < blocks.len; i++) {
        if (blocks.at[i]->kind == BLOCK_HEADING) {
            Site inner = *site;
            assert(inner.depth < SITE_DEPTH);
            inner.places[inner.depth++] = place_of_head(walk->job, blocks.at[i]);
            enter_title(walk, &inner, blocks.at[i]);
            headings++;
        }
    }
    if (headings == 0) {
        enter_title(walk, site, NULL);
    }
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

static Walk walk_address(Job *job, const Address *address) {
    Walk walk = {job, {NEW(job->arena, Site), job->doc->first != NULL, 1}, S("the book is empty")};
    *walk.sites.at =
        (Site){.places = {place_of(UNIT_NONE, job->doc->first, job->doc->last)}, .depth = 1, .last_line = NO_LINE};
    for (size_t i = 0; i < address->len && walk.sites.len; i++) {
        const Step *step = &address->at[i];
        const Sites outer = walk.sites;
        walk.sites = (Sites){arena_alloc(job->arena, sizeof(Site)), 0, 1};
        for (size_t s = 0; s < outer.len; s++) {
            walk_step(&walk, &outer.at[s], step);
        }
        walk.hinted = step->unit == UNIT_RULE ? step->hint : walk.hinted;
        if (walk.sites.len > MOST_SITES || job->crowded) {
            job->crowded = false;
            walk.why = str_format(job->arena, "too many places are %.*s", FMT(step_text(job, step)));
            walk.sites.len = 0;
        }
    }
    return walk;
}

// Hints are given up, from the innermost out, until the rest of the address names a place.
Sites place_resolve(Job *job, const Address *address, Str *why) {
    for (Address rest = *address;;) {
        const Walk walk = walk_address(job, &rest);
        const bool is_found = walk.sites.len && !walk.sites.at->missing.len && !walk.sites.at->nameless;
        size_t hint = is_found ? 0 : rest.len;
        while (hint > 0 && !rest.at[hint - 1].hint) {
            hint--;
        }
        if (why) {
            *why = walk.why;
        }
        if (hint == 0) {
            return walk.sites;
        }
        Address fewer = {0};
        steps_add(job->arena, &fewer, &rest, 0, hint - 1);
        steps_add(job->arena, &fewer, &rest, hint, rest.len);
        rest = fewer;
    }
}
