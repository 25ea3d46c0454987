// A sheet as a list: where each entry ends, and which lines are titles, headings and remarks.
//
// Each line is read by itself first. If it could start an entry, the lines above it are read together, and the two
// readings decide. So an entry that is not understood ends where the next one that is understood begins.
#include "sheet/masthead.h"
#include "sheet/reader.h"

#include "core/limits.h"
#include "core/unicode.h"
#include "doc/sentence.h"

enum {
    MOST_REREADINGS = 24, // of one entry, after which its last reading stands
    QUOTE_SEARCH = 200,   // lines in which to look for the mark that closes a quotation
    LONGEST_HEADING = 12, // in tokens
};

typedef struct Lister {
    Reader *reader;
    size_t end;
    Arena *entry_arena, *line_arena;
    Reading next; // of the line at `next_at`
    size_t next_at;
    int64_t serial;     // of the last entry, where they are numbered
    bool in_components; // under a heading such as "Map"
    bool headed;        // a heading of the sheet's own has said that entries follow
    bool closed;        // the sheet's last words have begun
} Lister;

// Whether the line starts with the next number of a list, which is then no rule's.
static bool is_listed(const Lister *lister, size_t at) {
    Str text = lister->reader->text.lines[at].text;
    size_t from = str_at(text, 0) == '(';
    size_t to = from;
    while (is_digit(str_at(text, to))) {
        to++;
    }
    int64_t serial = 0;
    if (to == from) {
        return is_lower(str_at(text, from)) && is_one_of(str_at(text, from + 1), ")") && str_at(text, from + 2) == ' ';
    }
    return is_one_of(str_at(text, to), ".)") && str_at(text, to + 1) == ' ' &&
           str_to_int(str_slice(text, from, to), &serial) &&
           (serial == lister->serial + 1 || serial == lister->serial || serial == 1 || from);
}

static Reading read_lines(const Lister *lister, Arena *arena, size_t from, size_t to) {
    const Reader *reader = lister->reader;
    Str text = text_of_lines(&reader->text, from, to);
    Reading reading = read_entry(arena, reader->vocabulary, str_slice(text, 0, LIMIT_ENTRY_BYTES),
                                 is_listed(lister, from), reader->builder.heritage.label_kind);
    if (to == from + 1 && reading.gist != GIST_EDITS && is_masthead(&reading)) {
        // Its version is no rule, and its words are no instruction.
        return (Reading){reading.cursor,         GIST_PLACE,
                         .label = reading.label, .label_kind = reading.label_kind,
                         .body = reading.body,   .component = reading.component};
    }
    return reading;
}

static bool is_furniture(const Line *line) {
    for (size_t at = 0; at < line->text.len;) {
        if (rune_is_word(rune_next(line->text, &at))) {
            return line->kind == LINE_PICTURE;
        }
    }
    return line->kind != LINE_ROW;
}

static bool is_instruction(const Reading *reading) {
    return reading->gist == GIST_EDITS || reading->gist == GIST_UNFINISHED;
}
static bool is_firm(const Reading *reading) {
    return reading->gist == GIST_EDITS && clause_is_firm(&reading->clauses.at[0]);
}

// Whether it could only be the start of an entry, and not a citation that happens to start a line.
static bool is_plainly_head(const Reading *line) {
    if (!line->located) {
        return false;
    }
    const Mention *first = line->head.mentions.at;
    bool paged = line->head.mentions.len && (first->step.unit == UNIT_PAGE || line->head.mentions.len > 1);
    return is_instruction(line) || line->label.len || line->question || (line->set_off && line->gist == GIST_PROSE) ||
           (line->gist == GIST_PLACE && paged && !is_sign(line->cursor.end - 1, ".") &&
            !rune_is_lower(rune_at(line->cursor.first->text, 0)));
}

static bool is_heading(const Lister *lister, const Reading *line, size_t at) {
    const Cursor *c = &line->cursor;
    bool item = lister->reader->text.lines[at].kind == LINE_BULLET && !line->located && at &&
                lister->reader->text.lines[at - 1].kind == LINE_BULLET;
    bool bare = line->gist == GIST_PLACE && !item && !is_sign(c->end - 1, ".,;") &&
                c->end - c->first <= LONGEST_HEADING && !rune_is_lower(rune_at(c->first->text, 0));
    return bare || (lister->reader->text.lines[at].kind == LINE_HEADING && !is_instruction(line) && !line->question);
}

// Whether the line above `at` stops in the middle of a sentence.
static bool runs_on(const Lister *lister, size_t at) {
    const Line *line = &lister->reader->text.lines[at];
    Str above = line[-1].text;
    Rune last = rune_before(above, above.len);
    return line->gap <= GAP_UNSURE && line->kind == LINE_TEXT && line[-1].kind != LINE_HEADING &&
           line[-1].kind != LINE_ROW && (rune_is_word(last) || last == ',' || last == '-' || last == '(');
}

// Whether it stops at a word that leads into a citation: "as explained in".
static bool dangles(const Lister *lister, size_t at) {
    Str above = lister->reader->text.lines[at - 1].text;
    Str word = str_from(above, str_rfind_char(above, ' ') + 1);
    return runs_on(lister, at) &&
           (str_last(word) == ',' ||
            str_in(str_trim_set(word, "("),
                   "see in of to and or on at under per from with by also rule case section the than as for"));
}

static bool quote_closes(const Lister *lister, size_t at) {
    for (size_t i = at; i < MIN(lister->end, at + QUOTE_SEARCH); i++) {
        int mark = first_mark(lister->reader->text.lines[i].text);
        if (mark) {
            return mark > 0;
        }
    }
    return false;
}

// Whether the line is the second half of the instruction above: "Substitute [...]", "Change to:".
static bool completes(const Reading *entry, const Reading *line) {
    const Token *first = line->cursor.first;
    if (is_term(first, T_PIVOT) && !line->located &&
        (entry->gist != GIST_EDITS || !LAST(&entry->clauses).olds.len || !LAST(&entry->clauses).new.form)) {
        return entry->gist != GIST_PROSE || !entry->question;
    }
    if (entry->gist != GIST_EDITS || line->located || LAST(&entry->clauses).verb != VERB_DELETE) {
        return false;
    }
    if (line->gist == GIST_UNFINISHED) {
        const Token *verb = find_term(first, line->cursor.end, T_VERB);
        return is_word(first, "insert replace and") || (verb && is_word(verb, "substitute"));
    }
    const Clause *clause = line->gist == GIST_EDITS ? line->clauses.at : NULL;
    return clause && clause->new.form && !clause->olds.len && !clause->anchors.len && !clause->side &&
           !clause->object &&
           (clause->verb == VERB_SUBSTITUTE || (!line->head.mentions.len && clause->verb != VERB_ADD));
}

// Whether a line that starts with a rule number is more of a new text that has several rules.
static bool continues_rules(const Reading *entry, const Reading *line) {
    if (!reading_ends_in_block(entry) || is_plainly_head(line) || !line->head.mentions.len) {
        return false;
    }
    const Clause *clause = &LAST(&entry->clauses);
    const Place *place = clause->place.mentions.len ? &clause->place : &entry->head;
    const Mention *last = place->mentions.len ? &LAST(&place->mentions) : NULL;
    bool marker = line->cursor.first->kind == TOKEN_NUMBER && line->cursor.first->text.len <= 2;
    return marker || clause->adds_many ||
           (last && last->step.unit == UNIT_RULE && (last->step.last_name.len || last->plural));
}

// A block that began on a line of its own, or ends in a colon, or is of several units, may have more paragraphs.
static bool block_goes_on(const Lister *lister, const Reading *entry, size_t at) {
    const Clause *clause = &LAST(&entry->clauses);
    const Line *line = &lister->reader->text.lines[at];
    const Place *place = clause->place.mentions.len ? &clause->place : &entry->head;
    const Mention *last = place->mentions.len ? &LAST(&place->mentions) : NULL;
    Str block = clause->new.form ? clause->new.text : clause->olds.at[0].text;
    bool small = clause->anchors.len || clause->adds == UNIT_SENTENCE ||
                 (last && last->step.unit >= UNIT_SENTENCE && !clause->adds && !clause->relative);
    bool many = clause->adds_many || (last && (last->plural || last->step.last));
    if (line->kind == LINE_ROW || str_last(line[-1].text) == ':') {
        return true;
    }
    if (line->kind == LINE_BULLET) {
        return block.p[0] == '-' || str_find(block, S("\n- ")) != NOT_FOUND;
    }
    return !small && (many || block.p[-1] == '\n') && (line->gap < GAP_WIDE || many) &&
           (many || (clause->adds != UNIT_PARAGRAPH && clause->adds != UNIT_ITEM && clause->adds != UNIT_ROW));
}

static bool is_sheet_heading(const Reading *line) {
    return (line->label.len && !line->head.mentions.len) || line->component || is_masthead(line);
}

// Whether a line of address or a name goes with the line after it.
static bool place_goes_on(const Lister *lister, const Reading *entry, const Reading *line, size_t at) {
    if (is_sheet_heading(entry) || phrase_at(entry->cursor.first, T_BOOKLET, NULL) == entry->cursor.end ||
        is_masthead(line) || is_listed(lister, at) || lister->reader->text.lines[at].kind == LINE_HEADING) {
        return false;
    }
    if (line->located) {
        // A rule's own text under its number, or a wrapped address.
        return !is_plainly_head(line) && line->gist == GIST_PROSE && !entry->set_off && runs_on(lister, at) &&
               entry->located;
    }
    if (entry->located) {
        return true;
    }
    bool begun = lister->reader->builder.edits.len || lister->headed;
    if (line->gist == GIST_PLACE) {
        return line->head.mentions.len && line->head.mentions.at[0].step.unit != UNIT_NAMED;
    }
    return is_instruction(line)
               ? !(line->gist == GIST_EDITS && line->clauses.at[0].all && !begun) &&
                     !(line->head.mentions.len && line->head.mentions.at[0].step.unit == UNIT_NAMED)
               : line->question || (begun && !line->set_off) || find_pivot(line->cursor.first, line->cursor.end);
}

// Whether the line at `at` is more of the entry above it.
static bool goes_on(const Lister *lister, const Reading *entry, const Reading *line, size_t at) {
    const Line *source = &lister->reader->text.lines[at];
    const Token *first = line->cursor.first;
    bool apart = source->gap >= GAP_BLOCK || source->kind != LINE_TEXT || source[-1].kind == LINE_HEADING;
    bool whole =
        line->gist == GIST_EDITS || (entry->gist == GIST_EDITS && !reading_ends_in_block(entry) && !entry->reason.len);
    bool head = is_plainly_head(line) && !(dangles(lister, at) && !is_firm(line) && !(whole && is_capitalised(first)) &&
                                           !(line->set_off && is_capitalised(line->body)));
    if (entry->open_quote && (entry->gist == GIST_UNFINISHED || !apart) &&
        !(head && (is_instruction(line) || !quote_closes(lister, at)))) {
        return quote_closes(lister, at) || (!apart && !line->located && !is_firm(line));
    }
    if (source->kind == LINE_ROW && source[-1].kind == LINE_ROW && !is_instruction(line) &&
        (entry->gist != GIST_EDITS || reading_ends_in_block(entry))) {
        return true;
    }
    if (entry->gist == GIST_PLACE) {
        return place_goes_on(lister, entry, line, at);
    }
    if (head || completes(entry, line)) {
        return !head;
    }
    bool leads = entry->gist == GIST_UNFINISHED ||
                 (entry->gist == GIST_PROSE && str_last(source[-1].text) == ':' && entry->located);
    if (leads) {
        bool promised = str_last(source[-1].text) == ':';
        return !(is_firm(line) && (is_listed(lister, at) || (apart && line->head.mentions.len))) &&
               !(apart && !promised && is_heading(lister, line, at));
    }
    bool justifies = (entry->gist == GIST_EDITS || entry->label_kind == LABEL_NEW) && starts_reason(first) &&
                     !(apart && is_term(first, T_CLOSING)) && !line->located && !is_instruction(line) &&
                     source->kind == LINE_TEXT;
    if (justifies || (is_term(first, T_ANSWER) && is_sign(first + 1, ":.)-") && entry->question)) {
        return true;
    }
    if (line->located) {
        // A whole instruction does not run on into a sentence that starts with a rule number.
        if (entry->gist == GIST_EDITS && !reading_ends_in_block(entry) && !entry->reason.len &&
            is_capitalised(line->body)) {
            return false;
        }
        bool cites = line->body->kind == TOKEN_WORD && !is_capitalised(line->body) && !line->problem;
        return continues_rules(entry, line) ||
               (!apart && (dangles(lister, at) || cites ||
                           (runs_on(lister, at) && !is_capitalised(line->body) && !line->problem) ||
                           (runs_on(lister, at) && entry->gist == GIST_PROSE && is_sign(line->body - 1, ".)"))));
    }
    // An address that was not understood must not leave the instruction under it to a wider one.
    bool unread = entry->gist == GIST_PROSE && entry->located && !entry->question && !entry->label.len &&
                  !is_sign(entry->cursor.end - 1, ".!?") && entry->cursor.end - entry->body <= LONGEST_HEADING &&
                  !find_term(entry->body, entry->cursor.end, T_FINITE);
    if (unread && is_instruction(line) && entry->cursor.end[-1].kind != TOKEN_QUOTE) {
        return true;
    }
    bool answered = entry->question && !apart;
    bool starts = line->question || (is_instruction(line) && is_listed(lister, at) && !reading_ends_in_block(entry)) ||
                  (is_firm(line) && !answered && (apart || !runs_on(lister, at) || is_capitalised(first))) ||
                  ((line->label.len || line->component) && !runs_on(lister, at) && !starts_reason(first) &&
                   !(is_word(first, "note notes") && (!apart || entry->gist == GIST_PROSE)));
    if (starts || source->kind == LINE_HEADING || (is_masthead(line) && (apart || is_masthead(entry))) ||
        (is_masthead(entry) && (!runs_on(lister, at) || is_capitalised(first)))) {
        return false;
    }
    if (!apart) {
        bool fresh = !runs_on(lister, at) && entry->gist == GIST_EDITS && !reading_ends_in_block(entry);
        bool named = line->head.mentions.len && (is_instruction(line) || line->set_off);
        return !(fresh && (is_instruction(line) || named || is_heading(lister, line, at) || is_listed(lister, at))) &&
               !(named && is_instruction(line) && !runs_on(lister, at) && !answered);
    }
    if (source->kind == LINE_BULLET && reading_ends_in_block(entry)) {
        return block_goes_on(lister, entry, at);
    }
    if (is_heading(lister, line, at) || is_term(first, T_CLOSING) ||
        (line->gist == GIST_UNFINISHED && !line->open_quote)) {
        return false;
    }
    if (reading_ends_in_block(entry)) {
        return starts_reason(first) || block_goes_on(lister, entry, at);
    }
    if (entry->gist == GIST_EDITS) {
        return source->kind == LINE_TEXT && line->gist == GIST_PROSE && !line->problem && !line->settled &&
               !is_listed(lister, at) && source->gap < GAP_WIDE;
    }
    bool item = source->kind == LINE_BULLET || is_listed(lister, at);
    bool owns_items = str_last(source[-1].text) == ':' ||
                      str_find(text_between(entry->cursor.first, entry->cursor.end), S("\n- ")) != NOT_FOUND;
    return (entry->head.mentions.len || entry->question || entry->label.len) && !is_instruction(line) &&
           (item ? owns_items && !line->set_off : !line->settled && source->gap < GAP_WIDE);
}

// A line in lower case that follows an unfinished one needs no reading.
static bool plainly_continues(const Lister *lister, size_t at) {
    Str text = lister->reader->text.lines[at].text;
    size_t figure = 0;
    while (figure < 12 && !is_digit(str_at(text, figure))) {
        figure++;
    }
    return is_lower(str_at(text, 0)) && figure == 12 && runs_on(lister, at);
}

// Reads the entry that starts at `from`, and returns the line after it. `lead` is the reading of its first line.
static size_t take_entry(Lister *lister, size_t from, Reading *entry, Reading *lead) {
    if (lister->next_at == from) {
        Arena *arena = lister->line_arena;
        lister->line_arena = lister->entry_arena;
        lister->entry_arena = arena;
        *entry = lister->next;
    } else {
        arena_reset(lister->entry_arena);
        *entry = read_lines(lister, lister->entry_arena, from, from + 1);
    }
    *lead = *entry;
    if (is_listed(lister, from) && (entry->gist != GIST_PROSE || entry->located || lister->serial)) {
        Str text = str_trim_set(lister->reader->text.lines[from].text, "(");
        str_to_int(str_slice(text, 0, strspn(text.p, "0123456789")), &lister->serial);
    }
    size_t read_to = from + 1;
    size_t at = from + 1;
    const Line *lines = lister->reader->text.lines;
    for (int rereadings = 0; at < lister->end && !is_furniture(&lines[at]); at++) {
        if (plainly_continues(lister, at)) {
            continue;
        }
        arena_reset(lister->line_arena);
        lister->next = read_lines(lister, lister->line_arena, at, at + 1);
        lister->next_at = at;
        if (read_to < at &&
            (rereadings++ < MOST_REREADINGS ||
             (entry->open_quote && rereadings % MOST_REREADINGS == 0 && rereadings < QUOTE_SEARCH * 2))) {
            *entry = read_lines(lister, lister->entry_arena, from, at);
            read_to = at;
        }
        if (!goes_on(lister, entry, &lister->next, at)) {
            break;
        }
    }
    if (read_to < at) {
        *entry = read_lines(lister, lister->entry_arena, from, at);
    }
    return at;
}

static void set_section(Lister *lister, const Reading *heading, bool nested) {
    Builder *builder = &lister->reader->builder;
    Addresses addresses;
    Address section = {0};
    if (place_addresses(heading->cursor.arena, heading->head.mentions.at, heading->head.mentions.len, &addresses) &&
        addresses.len == 1) {
        Address outer =
            nested && address_step(&builder->heritage.section, UNIT_PAGE) ? builder->heritage.section : (Address){0};
        bool inner = addresses.at[0].len && unit_rank(addresses.at[0].at[0].unit) > unit_rank(UNIT_NAMED);
        section =
            address_inherit(heading->cursor.arena, inner ? &builder->heritage.previous : &outer, &addresses.at[0]);
    }
    builder->heritage.section = builder->heritage.previous = address_keep(builder, &section);
}

static bool same_words(Str a, Str b) { return a.len && str_ieq(a, b); }

// A dated title after some entries starts the next sheet, with the heading just above it.
static void add_title(Lister *lister, const Reading *title, size_t from, size_t to) {
    Reader *reader = lister->reader;
    Sheet *sheet = reader->sheet;
    Masthead masthead = masthead_read(&title->cursor, reader->ctx->arena);
    Str text = text_tidy(reader->ctx->arena, &reader->text, text_of_lines(&reader->text, from, to), true);
    bool news = (masthead.date.len && !str_eq(masthead.date, sheet->date)) ||
                (masthead.version.len && !str_eq(masthead.version, sheet->version));
    if (reader->builder.edits.len && news && !sheet->module.len) {
        bool headed = sheet->remarks.len && LAST(&sheet->remarks).kind == REMARK_HEADING &&
                      LAST(&sheet->remarks).lines + 1 == &reader->text.lines[from];
        sheet->remarks.len -= headed;
        sheet = reader_start_sheet(reader);
        if (headed) {
            sheet->title = reader->text.lines[from - 1].text;
            reader_add_remark(reader, REMARK_TITLE, from - 1, from);
        }
        *lister = (Lister){reader, lister->end, lister->entry_arena, lister->line_arena, lister->next, lister->next_at};
    }
    masthead_apply(&masthead, true, sheet);
    sheet->title = sheet->title.len ? sheet->title : text;
    reader->builder.heritage.section = reader->builder.heritage.previous = (Address){0};
    reader_add_remark(reader, REMARK_TITLE, from, to);
}

static void add_heading(Lister *lister, const Reading *heading, size_t from, size_t to) {
    Reader *reader = lister->reader;
    Heritage *heritage = &reader->builder.heritage;
    Str text = text_of_lines(&reader->text, from, to);
    if (same_words(text, reader->sheet->title)) {
        reader_add_remark(reader, REMARK_FURNITURE, from, to);
        return;
    }
    Masthead masthead = is_masthead(heading) ? masthead_read(&heading->cursor, reader->ctx->arena) : (Masthead){0};
    bool first = !reader->sheet->remarks.len && !reader->builder.edits.len;
    int32_t rulebook = 0;
    const Token *booklet = first ? NULL : phrase_at(heading->cursor.first, T_BOOKLET, &rulebook);
    if (booklet && (booklet + is_sign(booklet, ":") == heading->cursor.end ||
                    (is_term(booklet, T_LABEL) && booklet + 1 == heading->cursor.end))) {
        *heritage = (Heritage){.other_booklet = !rulebook};
        lister->in_components = false;
        reader_add_remark(reader, REMARK_HEADING, from, to);
        return;
    }
    bool labels =
        (heading->label.len || heading->component) && heading->gist == GIST_PLACE && !heading->head.mentions.len;
    if (masthead.date.len || masthead.version.len || masthead.base.len || (first && !heading->located && !labels)) {
        add_title(lister, heading, from, to);
        return;
    }
    if (is_sheet_heading(heading) || heading->gist != GIST_PLACE) {
        heritage->section = heritage->previous = (Address){0};
        heritage->label = labels && heading->label_kind != LABEL_CORRECTS ? heading->label : (Str){0};
        heritage->label_kind = labels ? heading->label_kind : LABEL_NONE;
        lister->in_components = heading->component;
        lister->headed |=
            labels && heading->label_kind != LABEL_CORRECTS && (first || reader->text.lines[from].gap >= GAP_BLOCK);
    } else {
        heritage->label = lister->in_components ? ((Str){0}) : heritage->label;
        lister->in_components = false;
        set_section(lister, heading, false);
    }
    lister->closed = is_term(heading->cursor.first, T_CLOSING);
    reader_add_remark(reader, REMARK_HEADING, from, to);
}

// Prose with no address is the sheet's own if it comes before the entries, speaks of the sheet, or signs it off.
static bool is_remark(Lister *lister, const Reading *entry, size_t from) {
    const Cursor *c = &entry->cursor;
    const Reader *reader = lister->reader;
    bool marked = entry->question || entry->component || entry->located ||
                  (entry->label.len && (reader->builder.edits.len || entry->label_kind != LABEL_EXPLAINS ||
                                        !is_word(c->first, "note nb notes")));
    // "AMENDMENTS. These turn version 1.0 into 1.1."
    if (!reader->builder.edits.len && entry->gist == GIST_PROSE && entry->label_kind == LABEL_CORRECTS &&
        !entry->settled && is_word(entry->body, "these this the") && find_term(c->first, c->end, T_VERSION)) {
        return true;
    }
    if (entry->gist == GIST_EDITS
            ? is_firm(entry) || entry->head.mentions.len || entry->clauses.at[0].object || reader->builder.edits.len
            : marked) {
        return false;
    }
    if (!reader->builder.edits.len && is_word(c->end - 2, "follows") && is_sign(c->end - 1, ":.")) {
        return true;
    }
    lister->closed |= is_term(c->first, T_CLOSING) && reader->builder.edits.len;
    bool quotes = false;
    for (const Token *token = c->first; token < c->end; token++) {
        quotes |= (token->kind == TOKEN_QUOTE || token->kind == TOKEN_UNCLOSED) && token->text.p[0] != '[';
    }
    bool speaks = find_term(c->first, c->end, T_PREAMBLE) && !entry->settled;
    if (entry->problem && (entry->settled || (entry->stuck ? quotes || !speaks : quotes && !speaks))) {
        return false;
    }
    if (lister->closed || reader->builder.heritage.section.len > 1) {
        return lister->closed;
    }
    bool item = reader->text.lines[from].kind == LINE_BULLET || is_listed(lister, from) || entry->settled;
    bool begun = reader->builder.edits.len || lister->headed ||
                 address_step(&reader->builder.heritage.section, UNIT_PAGE) ||
                 address_step(&reader->builder.heritage.section, UNIT_RULE);
    return begun ? speaks && !item && !entry->problem : speaks || !item || !entry->set_off;
}

static void add_entry(Lister *lister, Reading *entry, const Reading *lead, size_t from, size_t to) {
    Reader *reader = lister->reader;
    Heritage *heritage = &reader->builder.heritage;
    if (lead->gist == GIST_PLACE && to > from + 1 && lead->head.mentions.len &&
        (!runs_on(lister, from + 1) || !is_lower(str_at(reader->text.lines[from + 1].text, 0)))) {
        Heritage before = *heritage;
        set_section(lister, lead, true);
        Address section = heritage->section;
        heritage->previous = before.previous;
        heritage->section = lead->located || !address_step(&section, UNIT_PAGE) ? ((Address){0}) : section;
        Entry *made = reader_start_entry(reader, from, to);
        build_entry(&reader->builder, entry);
        reader_end_entry(reader, made);
        heritage->section = section;
    } else {
        heritage->section = entry->located ? ((Address){0}) : heritage->section;
        // The items of a list under one address are side by side.
        bool item = is_listed(lister, from) || reader->text.lines[from].kind == LINE_BULLET;
        heritage->previous = heritage->section.len && item ? heritage->section : heritage->previous;
        if (lister->in_components && !entry->located &&
            (entry->gist == GIST_PROSE || (entry->gist == GIST_EDITS && !is_firm(entry)))) {
            entry->component = true;
            entry->body = entry->cursor.first;
        }
        Entry *made = reader_start_entry(reader, from, to);
        build_entry(&reader->builder, entry);
        reader_end_entry(reader, made);
    }

    lister->closed = false;
}

void read_list(Reader *reader, size_t from, size_t to) {
    Lister lister = {reader, to, &reader->scratch[0], &reader->scratch[1], .next_at = NOT_FOUND};
    for (size_t at = from, end = from; at < to && !reader->failed; at = end) {
        end = read_entry_table(reader, at, to);
        if (end > at) {
            lister.next_at = NOT_FOUND;
            continue;
        }
        if (is_furniture(&reader->text.lines[at])) {
            end = at + 1;
            reader_add_remark(reader, REMARK_FURNITURE, at, end);
            continue;
        }
        Reading entry;
        Reading lead;
        end = take_entry(&lister, at, &entry, &lead);
        bool leads_others =
            entry.gist == GIST_PLACE && !(entry.located && entry.label_kind == LABEL_DELETES) &&
            (!entry.located || (end < to && !(is_sign(entry.cursor.end - 1, ".") && lister.next.located)));
        if (leads_others ||
            (end == at + 1 && !entry.located && (is_heading(&lister, &entry, at) || is_masthead(&entry)))) {
            add_heading(&lister, &entry, at, end);
        } else if (is_remark(&lister, &entry, at)) {
            Masthead masthead = masthead_read(&entry.cursor, reader->ctx->arena);
            if (!reader->builder.edits.len || !reader->sheet->date.len) {
                masthead_apply(&masthead, false, reader->sheet);
            }
            reader_add_remark(reader, REMARK_PREAMBLE, at, end);
        } else {
            add_entry(&lister, &entry, &lead, at, end);
        }
    }
}
