#include "sheet/list.h"

#include "sheet/layout.h"
#include "sheet/masthead.h"

#include "core/words.h"
#include "doc/sentence.h"
#include "sheet/table.h"

enum {
    LONGEST_PREAMBLE = 700, // that says what is wrong, in bytes; a longer one may have lost its line ends
    LEAST_TITLED = 3,
};

typedef struct Lister {
    SheetReader *reader;
    Layout layout;
    Address outer;  // of the last title that has a page or a rule
    int64_t serial; // of the last entry, where they are numbered
    bool headed;    // a heading of the sheet's own has said that entries follow
    bool closed;    // the sheet's last words have begun
} Lister;

static void add_remark(Lister *lister, RemarkKind kind, size_t from, size_t to) {
    const Passage *passages = lister->layout.passages.at;
    reader_add_remark(lister->reader, kind, passages[from].from, passages[to - 1].to);
}

static Masthead masthead_at(Lister *lister, size_t from, size_t to) {
    SheetReader *reader = lister->reader;
    arena_reset(&reader->scratch);
    return masthead_read(reader->ctx->arena, &reader->scratch, passages_text(&lister->layout, from, to));
}

static void leave_section(Lister *lister) {
    Heritage *heritage = &lister->reader->builder.heritage;
    lister->outer = heritage->section = heritage->previous = (Address){0};
    heritage->hint = S("");
}

// A dated title after some entries starts the next sheet, with the heading just above it.
static void add_title(Lister *lister, const Masthead *masthead, size_t at) {
    SheetReader *reader = lister->reader;
    Sheet *sheet = reader->sheet;
    const Line *line = passage_line(&lister->layout, at);
    const bool news = (masthead->date.len && !str_eq(masthead->date, sheet->date)) ||
                      (masthead->version.len && !str_eq(masthead->version, sheet->version));
    if (reader->builder.edits->len && news && !sheet->module.len) {
        const Remark above = sheet->remarks.len ? LAST(&sheet->remarks) : (Remark){0};
        const bool headed = above.kind == REMARK_HEADING && above.lines + 1 == line;
        sheet->remarks.len -= headed;
        sheet = reader_start_sheet(reader);
        if (headed) {
            sheet->title = above.text;
            add_remark(lister, REMARK_TITLE, at - 1, at);
        }
        *lister = (Lister){reader, lister->layout};
    }
    masthead_apply(masthead, true, sheet);
    const Str text = text_tidy(reader->ctx->arena, &reader->text, passages_text(&lister->layout, at, at + 1), true);
    sheet->title = sheet->title.len ? sheet->title : text;
    leave_section(lister);
    // A sheet may start with its first heading.
    reader->builder.heritage.hint = passage_has(&lister->layout, at, CUE_MASTHEAD) ? S("") : text;
    add_remark(lister, REMARK_TITLE, at, at + 1);
}

// "Clarifications" or "Map Errata" says what the entries under it are, up to the next of its kind.
static void enter_part(Lister *lister, const Reading *title) {
    SheetReader *reader = lister->reader;
    Heritage *heritage = &reader->builder.heritage;
    leave_section(lister);
    const bool keeps_scope = title->part.len == 0 && heritage->scope == SCOPE_BOOKLET;
    if (!keeps_scope) {
        heritage->scope = title->scope;
        heritage->part = text_keep(reader->ctx->arena, &reader->text, title->part, false);
    }
    heritage->gist = title->gist;
    heritage->label =
        title->gist == GIST_CORRECTS ? S("") : text_keep(reader->ctx->arena, &reader->text, title->label, false);
    lister->headed = lister->headed || title->gist > GIST_CORRECTS || title->scope;
}

static void leave_pieces(Heritage *heritage) {
    if (heritage->scope == SCOPE_PIECES) {
        heritage->scope = SCOPE_RULES;
        heritage->part = S("");
    }
}

// The address that titles give, read inside the last that had a page or a rule.
static bool read_titles(Lister *lister, size_t from, size_t to, Reading *title, Address *address) {
    Builder under = lister->reader->builder;
    under.heritage.section = lister->outer;
    under.heritage.previous =
        lister->layout.passages.at[from].look.opener == OPENER_INNER ? under.heritage.previous : lister->outer;
    arena_reset(under.scratch);
    return title_read(&under, passages_text(&lister->layout, from, to), title, address);
}

static void enter_section(Lister *lister, const Address *address, bool placed) {
    Heritage *heritage = &lister->reader->builder.heritage;
    heritage->section = heritage->previous = *address;
    lister->outer = placed ? *address : lister->outer;
}

static void add_heading(Lister *lister, size_t at) {
    SheetReader *reader = lister->reader;
    Heritage *heritage = &reader->builder.heritage;
    const Look look = lister->layout.passages.at[at].look;
    const Str text = passages_text(&lister->layout, at, at + 1);
    if (reader->sheet->title.len && str_ieq(text, reader->sheet->title)) {
        add_remark(lister, REMARK_FURNITURE, at, at + 1);
        return;
    }
    const Masthead masthead = look.cues & CUE_MASTHEAD ? masthead_at(lister, at, at + 1) : (Masthead){0};
    const bool first = reader->sheet->remarks.len == 0 && reader->builder.edits->len == 0;
    if (masthead.date.len || masthead.version.len || masthead.base.len ||
        (first && !look_is_placed(look) && !(look.cues & CUE_SECTION))) {
        add_title(lister, &masthead, at);
        return;
    }
    Reading title = {0};
    Address address = {0};
    const bool read = read_titles(lister, at, at + 1, &title, &address);
    if (look.cues & (CUE_SECTION | CUE_MASTHEAD) || !read) {
        enter_part(lister, look.cues & CUE_SECTION ? &title : &(Reading){0});
    } else if (!(look.cues & CUE_CLUTTER)) {
        enter_section(lister, &address, look_is_placed(look));
        heritage->hint = address.len && LAST(&address).unit == UNIT_NAMED ? LAST(&address).name : S("");
        leave_pieces(heritage);
    }
    heritage->withheld = heritage->withheld && look_is_placed(look);
    lister->closed = look.cues & CUE_CLUTTER;
    add_remark(lister, REMARK_HEADING, at, at + 1);
}

// Prose with no address is the sheet's own if it comes before the entries, speaks of the sheet, or signs it off.
static bool is_remark(const Lister *lister, size_t at) {
    const Look look = lister->layout.passages.at[at].look;
    const Builder *builder = &lister->reader->builder;
    const bool started = builder->edits->len > 0;
    if (look_is_placed(look) || look.cues & CUE_ORDER) {
        return false;
    }
    if (look.cues & (CUE_DEMAND | CUE_QUESTION)) {
        return look.cues & CUE_CLUTTER && !(look.cues & CUE_DEMAND);
    }
    const bool is_brief = passages_text(&lister->layout, at, at + 1).len <= LONGEST_PREAMBLE;
    const bool is_sheets_own = look.cues & (CUE_PREAMBLE | CUE_CLUTTER) && is_brief;
    if (look.cues & (CUE_COMPLAINT | CUE_CITES) && !is_sheets_own) {
        return false;
    }
    if (look.cues & CUE_CLUTTER || (lister->closed && !look.opener)) {
        return true;
    }
    if (passage_has(&lister->layout, at + 1, CUE_PIVOT | CUE_ANSWER) || (look.cues & CUE_AWAITS && look.opener)) {
        return false;
    }
    if (started || lister->headed || address_is_absolute(&builder->heritage.section)) {
        return look.cues & CUE_PREAMBLE && !look.opener && !(look.cues & CUE_LISTED) &&
               builder->heritage.section.len < 2;
    }
    const bool is_aside = look.opener == OPENER_LABEL && look.cues & CUE_REASON;
    const bool is_numbered = is_digit(str_at(passage_line(&lister->layout, at)->text, 0));
    const bool starts_list = look.cues & CUE_LISTED && (builder->heritage.section.len || is_numbered);
    return (!look.opener && !starts_list) || is_aside || look.cues & CUE_PREAMBLE;
}

static void add_preamble(Lister *lister, size_t at) {
    SheetReader *reader = lister->reader;
    const bool started = reader->builder.edits->len > 0;
    if (!started || !reader->sheet->date.len) {
        const Masthead masthead = masthead_at(lister, at, at + 1);
        masthead_apply(&masthead, false, reader->sheet);
    }
    lister->closed = lister->closed || (started && passage_has(&lister->layout, at, CUE_CLUTTER));
    add_remark(lister, REMARK_PREAMBLE, at, at + 1);
}

// Whether the entry starts with a number that is not the next of a list, and so may be a rule's.
static bool count_entry(Lister *lister, size_t at) {
    const Str text = passage_line(&lister->layout, at)->text;
    const size_t digits = run_length(text, 0, is_digit);
    int64_t serial = 0;
    if (!passage_has(&lister->layout, at, CUE_LISTED) || !str_to_int(str_slice(text, 0, digits), &serial)) {
        return false;
    }
    const bool listed = serial == 1 || serial == lister->serial || serial == lister->serial + 1;
    lister->serial = listed ? serial : lister->serial;
    return !listed;
}

static void add_entry(Lister *lister, size_t from, size_t body, size_t to) {
    SheetReader *reader = lister->reader;
    Heritage *heritage = &reader->builder.heritage;
    const Passage *passages = lister->layout.passages.at;
    const Look look = passages[from].look;
    Reading title;
    Address section = {0};
    const bool titled = body > from && read_titles(lister, from, body, &title, &section);
    if (look_is_placed(look)) {
        lister->outer = heritage->section = look.opener != OPENER_TITLED && !titled ? lister->outer : (Address){0};
        leave_pieces(heritage);
    } else if (titled && look.opener != OPENER_INNER) {
        heritage->section = heritage->previous = lister->outer;
    } else if (heritage->section.len && (look.opener != OPENER_INNER || look.cues & CUE_LISTED)) {
        heritage->previous = heritage->section;
    } else if (look.cues & CUE_LISTED && !look.opener) {
        // The items of a list owe nothing to one another.
        heritage->previous = (Address){0};
    }
    heritage->unlisted = count_entry(lister, from);
    reader_add_entry(reader, passages[from].from, passages[to - 1].to);
    if (titled) {
        enter_section(lister, &section, look_is_placed(look));
    } else if (look_is_placed(look) && !(look.cues & CUE_LISTED) && passage_has(&lister->layout, to, CUE_LISTED)) {
        Address whole = heritage->previous;
        while (whole.len && unit_rank(LAST(&whole).unit) > unit_rank(UNIT_NAMED)) {
            whole.len--;
        }
        enter_section(lister, &whole, true);
    } else if (look_is_placed(look)) {
        lister->outer = heritage->section = (Address){0};
    }
    lister->closed = false;
}

// "Withdrawn", or "These were rejected:". A sheet that is all proposals is still applied, since it was asked for.
static bool withholds(const Lister *lister, size_t at) {
    const Look look = lister->layout.passages.at[at].look;
    const Str text = passages_text(&lister->layout, at, at + 1);
    const bool heads =
        !ends_sentence(text) && !look_is_placed(look) && !(look.cues & (CUE_ORDER | CUE_QUOTES | CUE_MASTHEAD));
    return look.cues & CUE_WITHHOLDS && heads && lister->reader->builder.edits->len > 0;
}

// Prose under a title is no preamble if the next entries are set out in the same way, as reworded cards are.
static bool is_one_of_titled(const Lister *lister, size_t at, size_t body) {
    const Layout *layout = &lister->layout;
    for (int i = 0; i < LEAST_TITLED; i++, at = body + 1, body = titles_end(layout, at)) {
        if (body != at + 1 || passage_has(layout, body, CUE_PREAMBLE | CUE_CLUTTER)) {
            return false;
        }
    }
    return true;
}

// Reads what starts at a passage, and returns the one after it.
static size_t read_from(Lister *lister, size_t at) {
    const Layout *layout = &lister->layout;
    const size_t table_end = read_entry_table(lister->reader, layout->passages.at[at].from, LAST(&layout->passages).to);
    if (table_end > layout->passages.at[at].from) {
        while (at < layout->passages.len && layout->passages.at[at].from < table_end) {
            at++;
        }
        return at;
    }
    const bool fixed = reader_cut(lister->reader, layout->passages.at[at].from).end > 0;
    size_t body = titles_end(layout, at);
    if (body > at && !look_is_placed(layout->passages.at[at].look) && is_remark(lister, body) &&
        !is_one_of_titled(lister, at, body)) {
        body = at;
    }
    if (passage_is_furniture(layout, at)) {
        add_remark(lister, REMARK_FURNITURE, at, at + 1);
    } else if (!fixed && withholds(lister, at)) {
        lister->reader->builder.heritage.withheld = true;
        add_remark(lister, REMARK_HEADING, at, at + 1);
    } else if (!fixed && body == at && (passage_is_title(layout, at) || passage_has(layout, at, CUE_MASTHEAD))) {
        add_heading(lister, at);
    } else if (!fixed && body == at && is_remark(lister, at)) {
        add_preamble(lister, at);
    } else {
        const size_t end = entry_end(layout, at, body);
        add_entry(lister, at, body, end);
        return end;
    }
    return at + 1;
}

void read_entry_list(SheetReader *reader, size_t from, size_t to) {
    Arena arena = {0};
    Lister lister = {reader, layout_of(&arena, reader, from, to)};
    for (size_t at = 0; at < lister.layout.passages.len && !reader->failed;) {
        at = read_from(&lister, at);
    }
    arena_free(&arena);
}
