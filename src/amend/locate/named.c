#include "amend/locate/named.h"

#include "amend/base/blocks.h"
#include "amend/base/edits.h"
#include "amend/base/index.h"
#include "amend/locate/field.h"
#include "amend/locate/units.h"
#include "core/pattern.h"
#include "doc/number.h"

enum { MOST_ENTRY_WORDS = 12 };

static bool holds(const Place *outer, const Block *block) {
    if (place_is_headed(outer) && block_is_under(outer->last, outer->head)) {
        return block_is_under(block, outer->head);
    }
    return outer->unit == UNIT_NONE || blocks_hold(block_top(outer->first), block_top(outer->last), block);
}

// Keeps the heads that lie in the place. On a page, one that only runs on to it will do if none starts there.
static Places keep_inside(Job *job, const Site *site, Blocks heads) {
    const Place *outer = site_place(site);
    Places found = {0};
    for (int running_on = 0; running_on < 1 + place_is_area(outer) && found.len == 0; running_on++) {
        for (size_t i = 0; i < heads.len; i++) {
            if (!running_on && !holds(outer, heads.at[i])) {
                continue;
            }
            const Place place = place_of_head(job, heads.at[i]);
            if (site_has_page_of(site, &place)) {
                PUSH(job->arena, &found, place);
            }
        }
    }
    return found;
}

// Of namesakes, those that stood in the text which the sheet was written for; if none did, all. One that has been
// moved is where it went.
static Blocks prefer_standing(Job *job, Blocks heads) {
    const Stage stage = job->layer ? job->layer->stage - 1 : STAGE_NOW;
    Blocks standing = {0};
    for (size_t i = 0; i < heads.len; i++) {
        if (block_lives(heads.at[i], stage) && !block_is_remark(heads.at[i])) {
            PUSH(job->arena, &standing, block_arrived(heads.at[i]));
        }
    }
    return standing.len ? standing : heads;
}

// Where a rule has a title, the untitled paragraphs after it that bear its number are remarks on it.
static Blocks prefer_titled(Job *job, Blocks rules) {
    for (size_t i = 0; i < rules.len; i++) {
        const bool titled = title_printed(job, rules.at[i]).len > 0;
        if (titled != (i == 0)) {
            return rules;
        }
    }
    return (Blocks){rules.at, 1, 1};
}

static Blocks numbered(Job *job, Str number) {
    Blocks rules = {0};
    Block *now = job->options->addresses > STAGE_PRINTED || !job->layer ? rule_now(job->doc, number) : NULL;
    for (Block *rule = rule_first(job->doc, number); rule && !(now && now->renumbered.len); rule = rule->same_number) {
        PUSH(job->arena, &rules, rule);
    }
    if (rules.len == 0 && (now = rule_now(job->doc, number))) {
        PUSH(job->arena, &rules, now);
    }
    return rules.len > 1 ? prefer_titled(job, prefer_standing(job, rules)) : rules;
}

// The same number as a sheet may write it: "5" for 5.0, "a7.3" for A7.3, "3–1" for 3-1.
static Blocks numbered_alike(Job *job, Str number) {
    Arena *arena = job->arena;
    Blocks rules = numbered(job, number);
    if (rules.len || number.len == 0) {
        return rules;
    }
    const Str lower = str_lower(arena, fold(arena, number));
    const Str forms[] = {
        lower,
        str_format(arena, "%c%.*s", to_upper(lower.p[0]), FMT(str_from(lower, 1))),
        !number_is_dotted(number) ? str_format(arena, "%.*s.0", FMT(number)) : S(""),
        str_ends(number, S(".0")) ? str_slice(number, 0, number.len - 2) : S(""),
    };
    for (size_t i = 0; i < COUNT_OF(forms) && rules.len == 0; i++) {
        rules = forms[i].len ? numbered(job, forms[i]) : rules;
    }
    return rules;
}

// Like all that are called find_, this does nothing if something has been found.
static void find_key(Job *job, const Site *site, NameKind kind, Str name, Places *found) {
    const Str key = found->len ? S("") : name_key(job->arena, kind, name);
    if (key.len) {
        *found = keep_inside(job, site, prefer_standing(job, index_keyed(job, key)));
    }
}

static void find_number(Job *job, const Site *site, Str number, Places *found) {
    if (found->len == 0) {
        *found = keep_inside(job, site, numbered_alike(job, number));
    }
}

// "4.3b" and "4.3(b)" where the book has an item (b) in rule 4.3.
static void find_lettered(Job *job, const Site *site, Str number, Places *found) {
    PATTERN(LETTERED, "(?s)(?|(.*[^a-zA-Z])([a-zA-Z]+)|(.*\\()(\\d+))");
    Groups parts;
    if (found->len || !pattern_is(&LETTERED, str_trim_set(number, ")"), &parts)) {
        return;
    }
    const Places rules = keep_inside(job, site, numbered(job, str_trim_set(parts.at[1], ".( ")));
    if (rules.len == 1) {
        *found = units_of(job, rules.at, &(Step){UNIT_ITEM, .name = parts.at[2]});
    }
}

// "A1.21" where the book prints 1.21 in a chapter that is marked A.
static void find_in_chapter(Job *job, const Site *site, Str number, Places *found) {
    if (found->len || !is_upper(str_at(number, 0)) || !is_digit(str_at(number, 1))) {
        return;
    }
    const Blocks namesakes = numbered_alike(job, str_from(number, 1));
    Blocks rules = {0};
    for (size_t i = 0; i < namesakes.len; i++) {
        for (const Block *head = namesakes.at[i]->owner; head; head = head->owner) {
            if (str_eq(block_marker(job->arena, head, STAGE_PRINTED), str_slice(number, 0, 1))) {
                PUSH(job->arena, &rules, namesakes.at[i]);
                break;
            }
        }
    }
    *found = keep_inside(job, site, rules);
}

static Places rules_called(Job *job, const Site *site, Str number, Str called) {
    Places found = {0};
    // "Exercise 7" is not rule 7 in a book that has both.
    if (called.len && !str_in(str_slice(called, 0, 4), "rule case")) {
        find_key(job, site, NAME_LABEL, called, &found);
    }
    find_number(job, site, number, &found);
    find_key(job, site, NAME_LABEL, called, &found);
    find_key(job, site, NAME_EXACT, called, &found);
    // Only in a book without rule numbers, or inside a rule, can an item's marker be what is meant.
    if (job->doc->rules.len == 0 || place_is_section(site_place(site))) {
        find_key(job, site, NAME_MARKER, number, &found);
    }
    find_lettered(job, site, number, &found);
    find_in_chapter(job, site, number, &found);
    return found;
}

static Places step_rule(Job *job, const Site *site, const Step *step) {
    const Places found = rules_called(job, site, step->name, step->called);
    if (step->last_name.len == 0 || found.len == 0) {
        return found;
    }
    Str called = step->called;
    const Str word = str_next_word(&called);
    Site anywhere = *site;
    anywhere.depth = place_is_area(site_place(site)) ? 1 : site->depth;
    anywhere.last_line = NO_LINE;
    called = word.len ? with_words(job->arena, word, step->last_name) : word;
    const Places ends = rules_called(job, &anywhere, step->last_name, called);
    if (found.len != 1 || ends.len != 1 || !blocks_hold(found.at->first, job->doc->last, ends.at->first)) {
        return (Places){0};
    }
    found.at->last = ends.at->last;
    found.at->several = true;
    return found;
}

static bool begins_with(Job *job, const Block *block, Str name) {
    const Str text =
        fold_name(job->arena, str_slice(block_words(job->arena, block, job->counting.stage), 0, name.len * 2 + 8));
    return str_starts(text, name) && (text.len == name.len || text.p[name.len] == ' ');
}

// The place that a label at this piece of a block opens: up to the next line that starts in the same way.
static Place labelled_from(const Flat *flat, size_t piece, size_t end) {
    Range range = {end + is_one_of(str_at(flat->text, end), ":."), flat->text.len};
    for (size_t i = piece + 1; i < flat->pieces.len && range.to == flat->text.len; i++) {
        const Piece *later = &flat->pieces.at[i];
        const bool is_marked = later->span->style & STYLE_BOLD || flat->text.p[later->at - 1] == '\n';
        range.to = later->at > end && piece_starts_line(later) && is_marked ? later->at : range.to;
    }
    return place_of_part(UNIT_NAMED, flat->block, range);
}

// With `unmarked`, the label may be neither bold nor followed by a colon, where it starts the block or a meant line.
static void add_labels(Job *job, const Flat *flat, Str name, bool unmarked, Places *found) {
    PATTERN(SET_OFF, "\\. | [-–—] "); // with more text after it
    const Str words = fold(job->arena, name);
    const Str quoted = str_format(job->arena, "'%.*s'", FMT(words));
    for (size_t i = 0; i < flat->pieces.len; i++) {
        const Piece *piece = &flat->pieces.at[i];
        const bool opens_block = !piece_starts_line(piece);
        if (opens_block && piece->at != flat->title) {
            continue;
        }
        const size_t end = MIN(match_here(flat, piece->at, words), match_here(flat, piece->at, quoted));
        if (end == NOT_FOUND) {
            continue;
        }
        const bool set_off =
            str_at(flat->text, end) == ':' || (opens_block && pattern_at(&SET_OFF, flat->text, end, NULL));
        const bool opens = opens_block || str_at(flat->text, piece->at - 1) == '\n';
        if (piece->span->style & STYLE_BOLD || set_off || (unmarked && opens)) {
            PUSH(job->arena, found, labelled_from(flat, i, end));
        }
    }
}

// A label that is no run-in title: "Talents Hardy, Long Watch".
static void find_opening(Job *job, const Place *outer, const Step *step, Places *found) {
    const Str folded = found->len ? S("") : fold_name(job->arena, step->name);
    const Blocks blocks = folded.len ? place_blocks(job, outer) : (Blocks){0};
    for (size_t i = 0; i < blocks.len; i++) {
        Block *block = blocks.at[i];
        if (block_is_title(block) || block->first || block->role == ROLE_CONTENTS) {
            continue;
        }
        const Flat *flat = job_text(job, block);
        // "The Duration line" is not a sentence that starts with that word.
        const bool is_no_line = str_ends(step->called, S(" line")) && ends_sentence(flat->text);
        const bool unmarked = !step->marked && !place_is_area(outer) && !is_no_line;
        add_labels(job, flat, step->name, unmarked, found);
        if (found->len == 0 && unmarked && begins_with(job, block, folded)) {
            PUSH(job->arena, found, place_of(UNIT_PARAGRAPH, block, block));
        }
    }
}

// Where headings have no levels to tell, a subheading stands beside its heading: it is the next of that name.
static void find_following(Job *job, const Site *site, Str name, Places *found) {
    const Place *outer = site_place(site);
    const Block *head = outer->head;
    if (found->len || !block_is(head, BLOCK_HEADING) || head->number.len || outer->last != head_last_own(head)) {
        return;
    }
    const Line *line = block_line(job->doc, head);
    const Format format = line ? job->doc->print.files.at[line->file].format : FORMAT_MARKDOWN;
    if (format != FORMAT_PDF && format != FORMAT_TEXT && outer->last != head) {
        return;
    }
    Site around = *site;
    around.depth--;
    Places all = {0};
    find_key(job, &around, NAME_EXACT, name, &all);
    for (size_t i = 0; i < all.len; i++) {
        // Another heading's subsection is not this one's.
        if (all.at[i].first->id > head->id && all.at[i].first->owner == head->owner) {
            PUSH(job->arena, found, all.at[i]);
        }
    }
}

// "The Range line" or "entry" is no more than its own paragraph, unless that is the start of a glossary's entry.
static bool is_called_line(Job *job, const Step *step, const Block *head) {
    const Flat *flat = job_text(job, head);
    if (block_is_head(head) || !flat_has_title(flat) || flat->body == flat->text.len) {
        return false;
    }
    const bool brief = head->role != ROLE_TERM && count_words(str_from(flat->text, flat->body)) <= MOST_ENTRY_WORDS;
    return str_ends(step->called, S(" line")) || (brief && str_ends(step->called, S(" entry")));
}

static Place field_place(Block *block, StatField field) {
    Place place = place_of_part(UNIT_NAMED, block, (Range){field.label.from, field.value.to});
    place.label = field.value.from - field.label.from;
    return place;
}

// A label names its own field of a stat block, and not those after it.
static void narrow_to_field(Job *job, const Step *step, Place *place) {
    Block *head = place->head;
    if (is_called_line(job, step, head) || (head == place->last && block_is_stats(job, head))) {
        const StatFields fields = fields_of(job_text(job, head));
        *place = fields.len ? field_place(head, fields.at[0]) : *place;
    }
}

static void find_field(Job *job, const Place *outer, Str name, Places *found) {
    const bool is_wanted = found->len == 0 && name_key(job->arena, NAME_LOOSE, name).len;
    const Blocks blocks = is_wanted ? place_blocks(job, outer) : (Blocks){0};
    for (size_t i = 0; i < blocks.len; i++) {
        Block *block = blocks.at[i];
        const Flat *flat = job_text(job, block);
        const StatFields fields = !block->died && block_is_stats(job, block) ? fields_of(flat) : (StatFields){0};
        for (size_t k = 0; k < fields.len; k++) {
            if (same_name(job->arena, name, str_trim_set(range_text(flat->text, fields.at[k].label), ": "))) {
                PUSH(job->arena, found, field_place(block, fields.at[k]));
            }
        }
    }
}

// A table of one row is a stat block's, and its heads may be cut short: "WIS" for "Wisdom".
static void find_score(Job *job, const Place *outer, Str name, Places *found) {
    enum { SHORT_HEAD = 3 };
    const Str heads[] = {name, count_words(name) == 1 ? str_slice(name, 0, SHORT_HEAD) : name};
    for (size_t i = 0; i < COUNT_OF(heads) && found->len == 0; i++) {
        const Places columns = units_of(job, outer, &(Step){UNIT_CELL, .name = heads[i]});
        const Place cell = columns.len == 1 ? place_only_cell(columns.at) : (Place){0};
        if (cell.first && cell.first == cell.last) {
            PUSH(job->arena, found, cell);
        }
    }
}

static Places step_named(Job *job, const Site *site, const Step *step) {
    const Place *outer = site_place(site);
    const size_t words = count_words(step->name);
    Places found = {0};
    if (!outer->first->parent) {
        find_key(job, site, NAME_EXACT, step->name, &found);
        find_key(job, site, NAME_EXACT, step->called, &found);
        find_key(job, site, NAME_LOOSE, step->name, &found);
        find_key(job, site, NAME_LABEL, words == 2 ? step->name : S(""), &found);
    }
    for (size_t i = 0; i < found.len; i++) {
        if (!found.at[i].head->died) {
            narrow_to_field(job, step, &found.at[i]);
        }
    }
    const bool is_code = words <= 2 && (is_digit(str_last(step->name)) || is_digit(str_at(step->name, 0)));
    if (found.len == 0 && is_code && !step->marked && !step->hint) {
        found = keep_inside(job, site, numbered(job, step->name));
    }
    if (found.len || outer->unit == UNIT_NONE) {
        return found;
    }
    if (!place_is_in_row(outer)) {
        found = units_of(job, outer, &(Step){UNIT_ROW, .name = step->name});
    }
    if (found.len == 0 && (place_is_tabular(outer) || place_sole_table(job, outer))) {
        found = units_of(job, outer, &(Step){UNIT_CELL, .name = step->name});
    }
    find_field(job, outer, step->name, &found);
    find_opening(job, outer, step, &found);
    find_following(job, site, step->name, &found);
    if (outer->unit == UNIT_NAMED) {
        find_score(job, outer, step->name, &found);
    }
    return found;
}

// Whether a table's caption, its heading or the line above has these words.
static bool is_captioned(Job *job, const Block *table, Str name) {
    enum { LONGEST_CAPTION = 15 };
    const Block *above = table->prev && table->prev->kind != BLOCK_TABLE ? table->prev : table->owner;
    const Str text = above ? fold_name(job->arena, block_text(job->arena, above, job->counting.stage)) : S("");
    const Str words = fold_name(job->arena, name);
    const Str wanted = str_format(job->arena, " %.*s ", FMT(words));
    return count_words(text) <= LONGEST_CAPTION &&
           str_find(str_format(job->arena, " %.*s ", FMT(text)), wanted) != NOT_FOUND;
}

static Places tables_called(Job *job, const Site *site, Str name) {
    Places heads = {0};
    if (name.len) {
        find_key(job, site, NAME_LABEL, with_words(job->arena, S("table"), name), &heads);
        find_key(job, site, NAME_EXACT, name, &heads);
        find_key(job, site, NAME_LOOSE, name, &heads);
        find_number(job, site, name, &heads);
    }
    Places found = {0};
    for (size_t i = 0; i < heads.len; i++) {
        const Blocks tables = place_tables(job, &heads.at[i]);
        for (size_t t = 0; t < tables.len && (t == 0 || block_is_head(heads.at[i].first)); t++) {
            PUSH(job->arena, &found, place_of(UNIT_TABLE, tables.at[t], tables.at[t]));
            LAST(&found).head = heads.at[i].head;
        }
    }
    const bool by_caption = heads.len == 0 && is_alpha(str_at(name, 0));
    const Blocks tables = by_caption || name.len == 0 ? place_tables(job, site_place(site)) : (Blocks){0};
    for (size_t i = 0; i < tables.len; i++) {
        if (!by_caption || is_captioned(job, tables.at[i], name)) {
            PUSH(job->arena, &found, place_of(UNIT_TABLE, tables.at[i], tables.at[i]));
        }
    }
    // A table that was not read as one is still a place to look for words.
    return found.len ? found : heads;
}

static Places places_named(Job *job, const Site *site, const Step *step) {
    if (step->unit != UNIT_TABLE) {
        return step->unit == UNIT_RULE ? step_rule(job, site, step) : step_named(job, site, step);
    }
    const Places tables = tables_called(job, site, step->name);
    if (step->first == 0) {
        return tables;
    }
    const int64_t at = index_of_count(step->first, tables.len);
    return at >= 0 && at < (int64_t)tables.len ? (Places){&tables.at[at], 1, 1} : (Places){0};
}

// Whether a step names the heading that the place already stands under, as "9.1 (Fire Combat)" may.
static bool names_owner(Job *job, const Place *place, const Step *step) {
    const Str key = name_key(job->arena, NAME_LOOSE, step->name);
    for (const Block *head = place->head; head && step->unit == UNIT_NAMED; head = head->owner) {
        if (block_has_name(job, head, key)) {
            return true;
        }
    }
    return false;
}

bool walk_exact(Walk *walk, const Site *site, const Step *step) {
    const Place *outer = site_place(site);
    const Places found = places_named(walk->job, site, step);
    const bool may_title = (step->loose && outer->unit == UNIT_RULE) || outer->unit == UNIT_ITEM;
    for (size_t i = 0; i < found.len; i++) {
        const Place *place = &found.at[i];
        const bool opens_it = may_title && place->first == outer->first && !place->label;
        if (opens_it || (place->head && place->head == outer->head && place_is_section(place))) {
            walk_keep(walk, site);
            continue;
        }
        // Whatever kind of unit a name leads to ("4.3b" to an item), no search starts outside it.
        Site *inner = walk_enter(walk, site, place);
        if (inner) {
            inner->floor = inner->depth - 1;
            inner->unanchored = inner->nameless = false;
        }
    }
    return found.len > 0 || (names_owner(walk->job, outer, step) && walk_keep(walk, site));
}
