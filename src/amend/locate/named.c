#include "amend/locate/named.h"

#include "amend/base/index.h"
#include "amend/base/prose.h"
#include "amend/locate/field.h"
#include "amend/locate/units.h"
#include "core/unicode.h"
#include "doc/number.h"
#include "doc/outline.h"

enum { MOST_ENTRY_WORDS = 12 };

static bool is_whole_book(const Place *place) { return place->unit == UNIT_NONE; }
static bool is_printed_area(const Place *place) { return place->unit == UNIT_PAGE || place->unit == UNIT_COLUMN; }

static bool holds(const Place *outer, const Block *block) {
    if (is_whole_book(outer)) {
        return true;
    }
    if (outer->head && block_is_head(outer->head) && !outer->several && place_is_section(outer) &&
        block_is_under(outer->last, outer->head)) {
        return block_is_under(block, outer->head);
    }
    const Block *last = block_top(outer->last);
    for (const Block *at = block_top(outer->first); at != last->next; at = at->next) {
        if (at == block) {
            return true;
        }
    }
    return false;
}

// Keeps the heads that lie in the place. On a page, one that only runs on to it will do if none starts there.
static void keep_inside(Job *job, const Site *site, const Blocks *heads, Places *found) {
    const Place *outer = site_place(site);
    const size_t before = found->len;
    for (int running_on = 0; running_on < 1 + is_printed_area(outer) && found->len == before; running_on++) {
        for (size_t i = 0; i < heads->len; i++) {
            if (!running_on && !holds(outer, heads->at[i])) {
                continue;
            }
            const Place place = place_of_head(job, heads->at[i]);
            if (site->last_line == NO_LINE || place_touches(&place, site->first_line, site->last_line)) {
                PUSH(job->arena, found, place);
            }
        }
    }
}

// Of namesakes, those that stood in the text which the sheet was written for; if none did, all. One that has been
// moved is where it went.
static Blocks prefer_standing(Job *job, Blocks heads) {
    const Stage stage = job->layer ? job->layer->stage - 1 : STAGE_NOW;
    Blocks standing = {0};
    for (size_t i = 0; i < heads.len; i++) {
        if (block_lives(heads.at[i], stage) && !block_is_note(heads.at[i])) {
            PUSH(job->arena, &standing, block_arrived(heads.at[i]));
        }
    }
    return standing.len ? standing : heads;
}

// Where a rule has a title, the untitled paragraphs after it that bear its number are remarks on it.
static Blocks prefer_titled(Job *job, Blocks rules) {
    for (size_t i = 0; i < rules.len; i++) {
        const bool titled = block_title(job->arena, rules.at[i], STAGE_PRINTED).len > 0;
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

static void find_key(Job *job, const Site *site, NameKind kind, Str name, Places *found) {
    const Str key = name_key(job->arena, kind, name);
    if (key.len && found->len == 0) {
        const Blocks heads = prefer_standing(job, index_named(job, key));
        keep_inside(job, site, &heads, found);
    }
}

// "4.3b" and "4.3(b)" where the book has an item (b) in rule 4.3.
static void find_lettered(Job *job, const Site *site, Str number, Places *found) {
    number = str_trim_set(number, ")");
    size_t cut = number.len;
    while (cut > 0 && is_alpha(str_last(number)) == is_alpha(number.p[cut - 1]) && is_alnum(number.p[cut - 1])) {
        cut--;
    }
    if (cut == 0 || (is_digit(str_last(number)) && number.p[cut - 1] != '(')) {
        return;
    }
    const Blocks rules = numbered(job, str_trim_set(str_slice(number, 0, cut), ".( "));
    Places outer = {0};
    keep_inside(job, site, &rules, &outer);
    const Step item = {.unit = UNIT_ITEM, .name = str_from(number, cut)};
    if (outer.len == 1) {
        *found = units_of(job, &outer.at[0], &item);
    }
}

// "A1.21" where the book prints 1.21 in a chapter that is marked A.
static void find_in_chapter(Job *job, const Site *site, Str number, Places *found) {
    if (!is_upper(str_at(number, 0)) || !is_digit(str_at(number, 1))) {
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
    keep_inside(job, site, &rules, found);
}

static void find_rule(Job *job, const Site *site, Str number, Str called, Places *found) {
    // "Exercise 7" is not rule 7 in a book that has both.
    if (called.len && !str_in(str_slice(called, 0, 4), "rule case")) {
        find_key(job, site, NAME_LABEL, called, found);
    }
    if (found->len == 0) {
        const Blocks rules = numbered_alike(job, number);
        keep_inside(job, site, &rules, found);
    }
    if (found->len == 0) {
        find_key(job, site, NAME_LABEL, called, found);
        find_key(job, site, NAME_EXACT, called, found);
    }
    // Only in a book without rule numbers, or inside a rule, can an item's marker be what is meant.
    if (job->doc->rules.len == 0 || place_is_section(site_place(site))) {
        find_key(job, site, NAME_MARKER, number, found);
    }
    if (found->len == 0) {
        find_lettered(job, site, number, found);
    }
    if (found->len == 0) {
        find_in_chapter(job, site, number, found);
    }
}

static void step_rule(Job *job, const Site *site, const Step *step, Places *found) {
    find_rule(job, site, step->name, step->called, found);
    if (step->last_name.len == 0 || found->len == 0) {
        return;
    }
    Str called = step->called;
    const Str word = str_next_word(&called);
    Places ends = {0};
    Site anywhere = *site;
    anywhere.depth = is_printed_area(site_place(site)) ? 1 : site->depth;
    anywhere.last_line = NO_LINE;
    called = word.len ? str_format(job->arena, "%.*s %.*s", FMT(word), FMT(step->last_name)) : word;
    find_rule(job, &anywhere, step->last_name, called, &ends);
    const Block *at = found->len == 1 && ends.len == 1 ? found->at[0].first : NULL;
    while (at && at != ends.at[0].first) {
        at = at->next;
    }
    if (!at) {
        found->len = 0;
        return;
    }
    found->at[0].last = ends.at[0].last;
    found->at[0].several = true;
}

static bool begins_with(Job *job, const Block *block, Str name) {
    const Str text =
        fold_name(job->arena, str_slice(block_words(job->arena, block, job->counting.stage), 0, name.len * 2 + 8));
    return str_starts(text, name) && (text.len == name.len || text.p[name.len] == ' ');
}

// The place that a label at this piece of a block opens: up to the next line that starts in the same way.
static Place labelled_from(const Flat *flat, size_t piece, size_t end) {
    Place place = place_of(UNIT_NAMED, flat->block, flat->block);
    place.partial = true;
    place.from = end + (is_one_of(str_at(flat->text, end), ":."));
    place.to = flat->text.len;
    for (size_t i = piece + 1; i < flat->pieces.len && place.to == flat->text.len; i++) {
        const Piece *later = &flat->pieces.at[i];
        if (later->at > end && later[-1].span->line != later->span->line &&
            (later->span->style & STYLE_BOLD || flat->text.p[later->at - 1] == '\n')) {
            place.to = later->at;
        }
    }
    return place;
}

static size_t label_end(Job *job, const Flat *flat, size_t at, Str words) {
    return MIN(match_here(flat, at, words), match_here(flat, at, str_format(job->arena, "'%.*s'", FMT(words))));
}

// By a full stop or a dash, with more text after it.
static bool is_set_off(const Flat *flat, size_t end) {
    const Str rest = str_from(flat->text, end);
    return str_starts(rest, S(". ")) || str_starts(rest, S(" - ")) || str_starts(rest, S(" – ")) ||
           str_starts(rest, S(" — "));
}

// With `unmarked`, the label may be neither bold nor followed by a colon, where it starts the block or a meant line.
static void find_labels(Job *job, const Flat *flat, Str name, bool unmarked, Places *found) {
    const Str words = fold(job->arena, name);
    for (size_t i = 0; i < flat->pieces.len; i++) {
        const Piece *piece = &flat->pieces.at[i];
        const bool starts_line = i > 0 && piece[-1].span->line != piece->span->line;
        const size_t end = starts_line || piece->at == flat->title ? label_end(job, flat, piece->at, words) : NOT_FOUND;
        const bool set_off =
            end != NOT_FOUND && (str_at(flat->text, end) == ':' || (!starts_line && is_set_off(flat, end)));
        if (end != NOT_FOUND && (piece->span->style & STYLE_BOLD || set_off ||
                                 (unmarked && (!starts_line || str_at(flat->text, piece->at - 1) == '\n')))) {
            PUSH(job->arena, found, labelled_from(flat, i, end));
        }
    }
}

// A label that is no run-in title: "Talents Hardy, Long Watch".
static void find_opening(Job *job, const Place *outer, const Step *step, Places *found) {
    const Str folded = fold_name(job->arena, step->name);
    const Blocks blocks = place_blocks(job, outer);
    for (size_t i = 0; i < blocks.len && folded.len; i++) {
        Block *block = blocks.at[i];
        if (block_is_title(block) || block->first || block->role == ROLE_CONTENTS) {
            continue;
        }
        const Flat *flat = job_text(job, block);
        // "The Duration line" is not a sentence that starts with that word.
        const bool unmarked = !step->marked && !is_printed_area(outer) &&
                              !(str_ends(step->called, S(" line")) && ends_sentence(str_trim(flat->text)));
        find_labels(job, flat, step->name, unmarked, found);
        if (found->len == 0 && unmarked && begins_with(job, block, folded)) {
            PUSH(job->arena, found, place_of(UNIT_PARAGRAPH, block, block));
        }
    }
}

static void find_label(Job *job, const Place *outer, const Step *step, Places *found) {
    const Step label = {.unit = UNIT_ROW, .name = step->name};
    if (!place_is_in_row(outer)) {
        *found = units_of(job, outer, &label);
    }
    if (found->len == 0 && (place_is_tabular(outer) || place_sole_table(job, outer))) {
        *found = units_of(job, outer, &(Step){UNIT_CELL, .name = step->name});
    }
}

// Where headings have no levels to tell, a subheading stands beside its heading: it is the next of that name.
static void find_following(Job *job, const Site *site, Str name, Places *found) {
    const Place *outer = site_place(site);
    const Block *head = outer->head;
    if (!head || head->kind != BLOCK_HEADING || head->number.len || outer->last != head_last_own(head)) {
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
    const bool brief = head->role != ROLE_TERM && count_words(str_from(flat->text, flat->body)) <= MOST_ENTRY_WORDS;
    return !block_is_head(head) && flat->body > flat->title && flat->body < flat->text.len &&
           (str_ends(step->called, S(" line")) || (brief && str_ends(step->called, S(" entry"))));
}

// Appends each of the block's fields that has this label, or with no name the first: the label with its value.
static void field_find(Job *job, Block *block, Str name, Places *found) {
    const Flat *flat = job_text(job, block);
    const Fields fields = fields_of(flat);
    const Str key = name_key(job->arena, NAME_LOOSE, name);
    for (size_t i = 0; i < fields.len; i++) {
        const Str label = str_trim_set(range_text(flat->text, fields.at[i].label), ": ");
        if (name.len ? key.len && str_eq(key, name_key(job->arena, NAME_LOOSE, label)) : i == 0) {
            Place field = place_of(UNIT_NAMED, block, block);
            field.partial = true;
            field.from = fields.at[i].label.from;
            field.to = fields.at[i].value.to;
            field.label = fields.at[i].value.from - field.from;
            PUSH(job->arena, found, field);
        }
    }
}

// A label names its own field of a stat block, and not those after it.
static void narrow_to_fields(Job *job, const Step *step, Places *found) {
    for (size_t i = 0; i < found->len; i++) {
        Places first = {0};
        Block *head = found->at[i].head;
        if (head && !head->died &&
            (is_called_line(job, step, head) || (head == found->at[i].last && block_is_stats(job, head)))) {
            field_find(job, head, S(""), &first);
        }
        found->at[i] = first.len ? first.at[0] : found->at[i];
    }
}

static void find_field(Job *job, const Place *outer, Str name, Places *found) {
    const Blocks blocks = place_blocks(job, outer);
    for (size_t i = 0; i < blocks.len; i++) {
        if (!blocks.at[i]->died && block_is_stats(job, blocks.at[i])) {
            field_find(job, blocks.at[i], name, found);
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

static void step_named(Job *job, const Site *site, const Step *step, Places *found) {
    const Place *outer = site_place(site);
    if (outer->first && !outer->first->parent) {
        find_key(job, site, NAME_EXACT, step->name, found);
        find_key(job, site, NAME_EXACT, step->called, found);
        find_key(job, site, NAME_LOOSE, step->name, found);
        if (count_words(step->name) == 2) {
            find_key(job, site, NAME_LABEL, step->name, found);
        }
    }
    narrow_to_fields(job, step, found);
    const bool is_code = is_digit(str_last(step->name)) || is_digit(str_at(step->name, 0));
    if (found->len == 0 && is_code && count_words(step->name) <= 2 && !step->marked && !step->hint) {
        const Blocks rules = numbered(job, step->name);
        keep_inside(job, site, &rules, found);
    }
    if (found->len || is_whole_book(outer)) {
        return;
    }
    find_label(job, outer, step, found);
    if (found->len == 0) {
        find_field(job, outer, step->name, found);
    }
    if (found->len == 0) {
        find_opening(job, outer, step, found);
    }
    if (found->len == 0) {
        find_following(job, site, step->name, found);
    }
    if (found->len == 0 && outer->unit == UNIT_NAMED) {
        find_score(job, outer, step->name, found);
    }
}

static void add_tables(Job *job, const Place *outer, Places *found) {
    const Blocks blocks = place_blocks(job, outer);
    for (size_t i = 0; i < blocks.len; i++) {
        if (blocks.at[i]->kind == BLOCK_TABLE) {
            PUSH(job->arena, found, place_of(UNIT_TABLE, blocks.at[i], blocks.at[i]));
        }
    }
}

// The tables whose caption, heading or the line above has these words.
static void find_captioned(Job *job, const Place *outer, Str name, Places *found) {
    const Str words = fold_name(job->arena, name);
    const Str wanted = str_format(job->arena, " %.*s ", FMT(words));
    Places tables = {0};
    add_tables(job, outer, &tables);
    for (size_t i = 0; i < tables.len; i++) {
        const Block *table = tables.at[i].first;
        const Block *above = table->prev && table->prev->kind != BLOCK_TABLE ? table->prev : table->owner;
        const Str text = above ? fold_name(job->arena, block_text(job->arena, above, job->counting.stage)) : S("");
        if (count_words(text) < 16 && str_find(str_format(job->arena, " %.*s ", FMT(text)), wanted) != NOT_FOUND) {
            PUSH(job->arena, found, tables.at[i]);
        }
    }
}

static void step_table(Job *job, const Site *site, const Step *step, Places *found) {
    const Place *outer = site_place(site);
    if (step->name.len == 0) {
        add_tables(job, outer, found);
        return;
    }
    Places heads = {0};
    find_key(job, site, NAME_LABEL, str_format(job->arena, "table %.*s", FMT(step->name)), &heads);
    find_key(job, site, NAME_EXACT, step->name, &heads);
    find_key(job, site, NAME_LOOSE, step->name, &heads);
    if (heads.len == 0) {
        const Blocks rules = numbered_alike(job, step->name);
        keep_inside(job, site, &rules, &heads);
    }
    for (size_t i = 0; i < heads.len; i++) {
        const size_t before = found->len;
        add_tables(job, &heads.at[i], found);
        found->len = block_is_head(heads.at[i].first) ? found->len : MIN(found->len, before + 1);
        for (size_t t = before; t < found->len; t++) {
            found->at[t].head = heads.at[i].head;
        }
    }
    if (found->len == 0 && heads.len == 0 && is_alpha(str_at(step->name, 0))) {
        find_captioned(job, outer, step->name, found);
    }
    // A table that was not read as one is still a place to look for words.
    for (size_t i = 0, none = found->len == 0; none && i < heads.len; i++) {
        PUSH(job->arena, found, heads.at[i]);
    }
}

static Places find_named(Job *job, const Site *site, const Step *step) {
    Places found = {0};
    (step->unit == UNIT_RULE ? step_rule : step->unit == UNIT_TABLE ? step_table : step_named)(job, site, step, &found);
    if (step->unit == UNIT_TABLE && step->first && found.len) {
        const int64_t at = step->first < 0 ? (int64_t)found.len + step->first : step->first - 1;
        const bool exists = at >= 0 && at < (int64_t)found.len;
        found = (Places){found.at + (exists ? at : 0), exists, exists};
    }
    return found;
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

// Whatever kind of unit a name leads to ("4.3b" to an item), no search starts outside it.
static void enter_named(Walk *walk, const Site *site, const Place *place) {
    const size_t before = walk->sites.len;
    walk_enter(walk, site, place);
    if (walk->sites.len > before) {
        Site *inner = &LAST(&walk->sites);
        inner->floor = inner->depth - 1;
        inner->unanchored = inner->nameless = false;
    }
}

bool walk_exact(Walk *walk, const Site *site, const Step *step) {
    const Place *outer = site_place(site);
    const Places found = find_named(walk->job, site, step);
    for (size_t i = 0; i < found.len; i++) {
        const bool may_title = (step->loose && outer->unit == UNIT_RULE) || outer->unit == UNIT_ITEM;
        const bool opens_it = may_title && found.at[i].first == outer->first && !found.at[i].label;
        if (opens_it || (found.at[i].head && found.at[i].head == outer->head && place_is_section(&found.at[i]))) {
            walk_keep(walk, site);
        } else {
            enter_named(walk, site, &found.at[i]);
        }
    }
    if (found.len == 0 && names_owner(walk->job, outer, step)) {
        walk_keep(walk, site);
        return true;
    }
    return found.len > 0;
}
