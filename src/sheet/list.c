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

typedef struct ListReader {
    SheetReader *reader;
    Heritage *heritage; // its builder's
    SheetLayout layout;
    Address outer;  // of the last title that has a page or a rule
    int64_t serial; // of the last entry, where they are numbered
    bool headed;    // a heading of the sheet's own has said that entries follow
    bool closed;    // the sheet's last words have begun
} ListReader;

static bool has_started(const ListReader *list) { return list->reader->sheet->edits.len > 0; }

static void add_remark(ListReader *list, RemarkKind kind, const ListPassage *at) {
    reader_add_remark(list->reader, kind, at->from, at->to);
}

static Masthead masthead_at(ListReader *list, const ListPassage *at) {
    arena_reset(&list->reader->scratch);
    return masthead_read(list->reader->ctx->arena, &list->reader->scratch, at->text);
}

static void leave_section(ListReader *list) {
    list->outer = list->heritage->section = list->heritage->previous = (Address){0};
    list->heritage->hint = S("");
}

// A dated title after some entries starts the next sheet, with the heading just above it.
static void add_title(ListReader *list, const Masthead *masthead, const ListPassage *at) {
    SheetReader *reader = list->reader;
    Sheet *sheet = reader->sheet;
    const bool news = (masthead->date.len && !str_eq(masthead->date, sheet->date)) ||
                      (masthead->version.len && !str_eq(masthead->version, sheet->version));
    if (has_started(list) && news && !sheet->module.len) {
        const Remark above = sheet->remarks.len ? LAST(&sheet->remarks) : (Remark){0};
        const bool headed = above.kind == REMARK_HEADING && above.lines + 1 == at->line;
        sheet->remarks.len -= headed;
        sheet = reader_start_sheet(reader);
        if (headed) {
            sheet->title = above.text;
            reader_add_remark(reader, REMARK_TITLE, at->from - 1, at->from);
        }
        *list = (ListReader){reader, list->heritage, list->layout};
    }
    masthead_apply(masthead, true, sheet);
    const Str text = text_tidy(reader->ctx->arena, &reader->text, at->text, true);
    sheet->title = sheet->title.len ? sheet->title : text;
    leave_section(list);
    // A sheet may start with its first heading.
    list->heritage->hint = at->cues & CUE_MASTHEAD ? S("") : text;
    add_remark(list, REMARK_TITLE, at);
}

// "Clarifications" or "Map Errata" says what the entries under it are, up to the next of its kind.
static void enter_part(ListReader *list, const EntryReading *title) {
    Heritage *heritage = list->heritage;
    leave_section(list);
    if (title->part.len || heritage->scope != SCOPE_BOOKLET) {
        heritage->scope = title->scope;
        heritage->part = builder_text(&list->reader->builder, title->part);
    }
    heritage->gist = title->gist;
    heritage->label = title->gist == GIST_CORRECTS ? S("") : builder_text(&list->reader->builder, title->label);
    list->headed |= title->gist > GIST_CORRECTS || title->scope;
}

static void leave_pieces(Heritage *heritage) {
    if (heritage->scope == SCOPE_PIECES) {
        heritage->scope = SCOPE_RULES;
        heritage->part = S("");
    }
}

// The address that titles give, read inside the last that had a page or a rule.
static bool read_titles(ListReader *list, const ListPassage *from, const ListPassage *to, EntryReading *title,
                        Address *address) {
    EditBuilder under = list->reader->builder;
    under.heritage.section = list->outer;
    under.heritage.previous = from->opener == OPENER_INNER ? under.heritage.previous : list->outer;
    arena_reset(under.scratch);
    return title_read(&under, passages_text(&list->layout, from, to), title, address);
}

static void enter_section(ListReader *list, const Address *address, bool placed) {
    list->heritage->section = list->heritage->previous = *address;
    list->outer = placed ? *address : list->outer;
}

static void add_heading(ListReader *list, const ListPassage *at) {
    const Sheet *sheet = list->reader->sheet;
    if (sheet->title.len && str_ieq(at->text, sheet->title)) {
        add_remark(list, REMARK_FURNITURE, at);
        return;
    }
    const Masthead masthead = at->cues & CUE_MASTHEAD ? masthead_at(list, at) : (Masthead){0};
    const bool opens_sheet = !sheet->remarks.len && !has_started(list) && !at->placed && !(at->cues & CUE_SECTION);
    if (masthead.date.len || masthead.version.len || masthead.base.len || opens_sheet) {
        add_title(list, &masthead, at);
        return;
    }
    EntryReading title = {0};
    Address address = {0};
    if (!read_titles(list, at, at + 1, &title, &address) || at->cues & (CUE_SECTION | CUE_MASTHEAD)) {
        enter_part(list, at->cues & CUE_SECTION ? &title : &(EntryReading){0});
    } else if (!(at->cues & CUE_CLUTTER)) {
        enter_section(list, &address, at->placed);
        list->heritage->hint = address.len && LAST(&address).unit == UNIT_NAMED ? LAST(&address).name : S("");
        leave_pieces(list->heritage);
    }
    list->heritage->withheld &= at->placed;
    list->closed = at->cues & CUE_CLUTTER;
    add_remark(list, REMARK_HEADING, at);
}

// Prose with no address is the sheet's own if it comes before the entries, speaks of the sheet, or signs it off.
static bool is_remark(const ListReader *list, const ListPassage *at) {
    const Address *section = &list->heritage->section;
    if (at->placed || at->cues & (CUE_ORDER | CUE_DEMAND)) {
        return false;
    }
    if (at->cues & CUE_QUESTION) {
        return at->cues & CUE_CLUTTER;
    }
    const bool is_sheets_own = at->cues & (CUE_PREAMBLE | CUE_CLUTTER) && at->text.len <= LONGEST_PREAMBLE;
    if (at->cues & (CUE_COMPLAINT | CUE_CITES) && !is_sheets_own) {
        return false;
    }
    if (at->cues & CUE_CLUTTER || (list->closed && !at->opener)) {
        return true;
    }
    if (at[1].cues & (CUE_PIVOT | CUE_ANSWER) || (at->cues & CUE_AWAITS && at->opener)) {
        return false;
    }
    if (has_started(list) || list->headed || address_is_absolute(section)) {
        return at->cues & CUE_PREAMBLE && !at->opener && !(at->cues & CUE_LISTED) && section->len < 2;
    }
    const bool is_aside = at->opener == OPENER_LABEL && at->cues & CUE_REASON;
    const bool starts_list = at->cues & CUE_LISTED && (section->len || is_digit(str_at(at->text, 0)));
    return (!at->opener && !starts_list) || is_aside || at->cues & CUE_PREAMBLE;
}

static void add_preamble(ListReader *list, const ListPassage *at) {
    if (!has_started(list) || !list->reader->sheet->date.len) {
        const Masthead masthead = masthead_at(list, at);
        masthead_apply(&masthead, false, list->reader->sheet);
    }
    list->closed |= has_started(list) && at->cues & CUE_CLUTTER;
    add_remark(list, REMARK_PREAMBLE, at);
}

// Whether the entry starts with a number that is not the next of a list, and so may be a rule's.
static bool count_entry(ListReader *list, const ListPassage *at) {
    int64_t serial = 0;
    if (!(at->cues & CUE_LISTED) || !str_to_int(str_slice(at->text, 0, run_length(at->text, 0, is_digit)), &serial)) {
        return false;
    }
    const bool listed = serial == 1 || serial == list->serial || serial == list->serial + 1;
    list->serial = listed ? serial : list->serial;
    return !listed;
}

static void add_entry(ListReader *list, const ListPassage *from, const ListPassage *body, const ListPassage *to) {
    Heritage *heritage = list->heritage;
    const bool listed = from->cues & CUE_LISTED;
    EntryReading title;
    Address section = {0};
    const bool titled = body > from && read_titles(list, from, body, &title, &section);
    if (from->placed) {
        list->outer = heritage->section = from->opener != OPENER_TITLED && !titled ? list->outer : (Address){0};
        leave_pieces(heritage);
    } else if (titled && from->opener != OPENER_INNER) {
        heritage->section = heritage->previous = list->outer;
    } else if (heritage->section.len && (from->opener != OPENER_INNER || listed)) {
        heritage->previous = heritage->section;
    } else if (listed && !from->opener) {
        // The items of a list owe nothing to one another.
        heritage->previous = (Address){0};
    }
    heritage->unlisted = count_entry(list, from);
    reader_add_entry(list->reader, from->from, to->from);
    if (titled) {
        enter_section(list, &section, from->placed);
    } else if (from->placed && !listed && to->cues & CUE_LISTED) {
        Address whole = heritage->previous;
        while (whole.len && !unit_is_outer(LAST(&whole).unit)) {
            whole.len--;
        }
        enter_section(list, &whole, true);
    } else if (from->placed) {
        list->outer = heritage->section = (Address){0};
    }
    list->closed = false;
}

// "Withdrawn", or "These were rejected:". A sheet that is all proposals is still applied, since it was asked for.
static bool withholds(const ListReader *list, const ListPassage *at) {
    const bool heads = !ends_sentence(at->text) && !at->placed && !(at->cues & (CUE_ORDER | CUE_QUOTES | CUE_MASTHEAD));
    return at->cues & CUE_WITHHOLDS && heads && has_started(list);
}

// Prose under a title is no preamble if the next entries are set out in the same way, as reworded cards are.
static bool is_one_of_titled(const SheetLayout *layout, const ListPassage *at) {
    for (int i = 0; i < LEAST_TITLED; i++, at += 2) {
        if (titles_end(layout, at) != at + 1 || at[1].cues & (CUE_PREAMBLE | CUE_CLUTTER)) {
            return false;
        }
    }
    return true;
}

// Reads what starts at a passage, and returns the one after it.
static const ListPassage *read_from(ListReader *list, const ListPassage *at) {
    const SheetLayout *layout = &list->layout;
    const size_t table_end = read_entry_table(list->reader, at->from, LAST(&layout->passages).to);
    if (table_end > at->from) {
        while (at->from < table_end) {
            at++;
        }
        return at;
    }
    const ListPassage *body = titles_end(layout, at);
    if (body > at && !at->placed && is_remark(list, body) && !is_one_of_titled(layout, at)) {
        body = at;
    }
    const bool may_be_remark = !at->cut.end && body == at;
    if (at->is_furniture) {
        add_remark(list, REMARK_FURNITURE, at);
    } else if (!at->cut.end && withholds(list, at)) {
        list->heritage->withheld = true;
        add_remark(list, REMARK_HEADING, at);
    } else if (may_be_remark && (at->is_title || at->cues & CUE_MASTHEAD)) {
        add_heading(list, at);
    } else if (may_be_remark && is_remark(list, at)) {
        add_preamble(list, at);
    } else {
        const ListPassage *end = entry_end(layout, at, body);
        add_entry(list, at, body, end);
        return end;
    }
    return at + 1;
}

void read_entry_list(SheetReader *reader, size_t from, size_t to) {
    Arena arena = {0};
    ListReader list = {reader, &reader->builder.heritage, layout_of(&arena, reader, from, to)};
    for (const ListPassage *at = list.layout.passages.at; at->line && !reader->failed;) {
        at = read_from(&list, at);
    }
    arena_free(&arena);
}
