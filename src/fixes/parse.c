#include "fixes/parse.h"

#include "core/limits.h"
#include "core/suggest.h"
#include "core/unicode.h"
#include "fixes/typing.h"
#include "sheet/date.h"
#include "sheet/entry.h"

#include <assert.h>

enum { MOST_SEARCHING_FIXES = 1000 };

// From KEY_READ on, each says what to do, and a fix has one of them.
typedef enum FixKey {
    KEY_ENTRY,
    KEY_HOLDING,
    KEY_AT,
    KEY_EDIT,
    KEY_SHEET,
    KEY_PAGE,
    KEY_PARAGRAPH,
    KEY_IN,
    KEY_OLD,
    KEY_WHICH,
    KEY_AFTER,
    KEY_ALSO,
    KEY_MISREAD,
    KEY_WHY,
    KEY_READ,
    KEY_PLACE,
    KEY_WORD,
    KEY_NOTE,
    KEY_SKIP,
    KEY_CONFIRM,
    KEY_NEW,
    KEY_IS,
    KEY_BEGINS,
    KEY_BASE,
    KEY_DATE,
    KEY_COUNT
} FixKey;

static const char *const KEYS[KEY_COUNT] = {"entry", "holding", "at",    "edit",  "sheet", "page",    "paragraph",
                                            "in",    "old",     "which", "after", "also",  "misread", "why",
                                            "read",  "place",   "word",  "note",  "skip",  "confirm", "new",
                                            "is",    "begins",  "base",  "date"};

#define BIT(key) (1U << (key))

static_assert(KEY_NEW - KEY_READ == FIX_TYPED, "the keys of entries' fixes are in the order of their kinds");

// The lines of one fix.
typedef struct Stanza {
    Fixes *fixes; // that it is to join
    Where where;
    Buf values[KEY_COUNT];
    uint32_t lines[KEY_COUNT]; // 0 for a key that is absent
    FixKey action;
} Stanza;

static Str value_of(const Stanza *stanza, FixKey key) { return (Str){stanza->values[key].p, stanza->values[key].len}; }

static Where where_of(const Stanza *stanza, FixKey key) {
    return stanza->lines[key] ? (Where){stanza->where.file, stanza->lines[key]} : stanza->where;
}

static bool require(Ctx *ctx, const Stanza *stanza, FixKey key) {
    if (!value_of(stanza, key).len) {
        report(ctx, where_of(stanza, key), MSG_FIX_NEEDS_VALUE, KEYS[key]);
    }
    return value_of(stanza, key).len > 0;
}

static bool allow_only(Ctx *ctx, const Stanza *stanza, unsigned keys) {
    for (FixKey key = 0; key < KEY_COUNT; key++) {
        if (stanza->lines[key] && key != stanza->action && key != KEY_WHY && !(keys & BIT(key))) {
            return fail(ctx, where_of(stanza, key), MSG_FIX_KEYS_CLASH, KEYS[key], KEYS[stanza->action]);
        }
    }
    return true;
}

static bool read_count(Ctx *ctx, const Stanza *stanza, FixKey key, int32_t *count) {
    int64_t value = 0;
    if (!str_to_int(value_of(stanza, key), &value) || value < 1 || value > LIMIT_EDITS) {
        return fail(ctx, where_of(stanza, key), MSG_FIX_NEEDS_NUMBER, KEYS[key]);
    }
    *count = (int32_t)value;
    return true;
}

static Str unquoted(Str text) {
    text = str_trim(text);
    return text.len > 2 && text.p[0] == '"' && str_last(text) == '"' ? str_slice(text, 1, text.len - 1) : text;
}

static bool add_paragraph_fix(Ctx *ctx, const Stanza *stanza) {
    ParagraphFix fix = {stanza->where, page_label(ctx->arena, value_of(stanza, KEY_PAGE)),
                        .begins = unquoted(value_of(stanza, KEY_BEGINS))};
    if (!allow_only(ctx, stanza, BIT(KEY_PAGE) | BIT(KEY_PARAGRAPH)) || !require(ctx, stanza, KEY_PAGE) ||
        !read_count(ctx, stanza, KEY_PARAGRAPH, &fix.sheet_paragraph)) {
        return false;
    }
    const bool says_which = stanza->action == KEY_IS ? read_count(ctx, stanza, KEY_IS, &fix.book_paragraph)
                                                     : require(ctx, stanza, KEY_BEGINS);
    if (says_which) {
        PUSH(ctx->arena, &stanza->fixes->paragraphs, fix);
    }
    return says_which;
}

// An instruction in a fix must be understood, since it is there to settle one that was not.
static bool read_instruction(Ctx *ctx, const Stanza *stanza, Edits *edits) {
    const Str text = value_of(stanza, stanza->action);
    const Where where = where_of(stanza, stanza->action);
    *edits =
        entry_read_alone(ctx->arena, &(Entry){where, where.line, text, .fix_reason = value_of(stanza, KEY_WHY)}, text);
    const Edit *edit = edits->at[0];
    const bool is_prose = (edit->op == OP_ATTACH && !edit->confirmed) || (edit->op == OP_MANUAL && edit->unparsed);
    if (!is_prose || (stanza->action == KEY_READ && edit->op == OP_ATTACH && edit->label.len)) {
        return true;
    }
    report(ctx, where, MSG_FIX_NO_INSTRUCTION, edit->problem.len ? ": " : "", FMT(edit->problem));
    const size_t from = edit->stuck_at.len ? (size_t)(edit->stuck_at.p - text.p) : 0;
    report_excerpt(ctx, where.line, str_slice(text, 0, str_find_char(text, '\n')), from, from + edit->stuck_at.len);
    return false;
}

static void add_base_edit(Ctx *ctx, const Stanza *stanza, Edit *edit) {
    Sheet *base = &stanza->fixes->base;
    base->file = base->file.len ? base->file : stanza->where.file;
    base->version = S("fixes");
    edit->reason = edit->entry->fix_reason;
    PUSH(ctx->arena, &base->edits, edit);
}

static bool add_base_fix(Ctx *ctx, const Stanza *stanza) {
    Edits edits;
    if (!allow_only(ctx, stanza, 0) || !require(ctx, stanza, KEY_BASE) || !read_instruction(ctx, stanza, &edits)) {
        return false;
    }
    for (size_t i = 0; i < edits.len; i++) {
        add_base_edit(ctx, stanza, edits.at[i]);
    }
    return true;
}

static bool read_address(Ctx *ctx, const Stanza *stanza, FixKey key, Address *address) {
    if (value_of(stanza, key).len && !address_parse(ctx->arena, value_of(stanza, key), address)) {
        return fail(ctx, where_of(stanza, key), MSG_FIX_NO_ADDRESS);
    }
    return true;
}

// With one line end between them.
static Str paragraphs_of(Arena *arena, Str value) {
    Strs paragraphs = {0};
    while (value.len) {
        const Str paragraph = str_cut(&value, '\n');
        if (paragraph.len) {
            PUSH(arena, &paragraphs, paragraph);
        }
    }
    return str_join(arena, &paragraphs, S("\n"));
}

// `old` is the key that has the words to find.
static bool read_typing(Ctx *ctx, const Stanza *stanza, FixKey old, Typing *typing) {
    *typing = (Typing){paragraphs_of(ctx->arena, value_of(stanza, old)),
                       paragraphs_of(ctx->arena, value_of(stanza, KEY_NEW)), .after = value_of(stanza, KEY_AFTER),
                       .also = stanza->lines[KEY_ALSO] > 0, .misread = old == KEY_MISREAD};
    if (!require(ctx, stanza, old) || !read_address(ctx, stanza, KEY_IN, &typing->within)) {
        return false;
    }
    const Step *step = typing->within.at;
    const bool is_by_name = step && step->name.len && !step->last_name.len;
    if (step && (typing->within.len > 1 || !is_by_name || step->unit > UNIT_NAMED)) {
        return fail(ctx, where_of(stanza, KEY_IN), MSG_FIX_IN_FORM);
    }
    return !stanza->lines[KEY_WHICH] || read_count(ctx, stanza, KEY_WHICH, &typing->which);
}

static bool add_misreading(Ctx *ctx, const Stanza *stanza) {
    Typing typing;
    if (!allow_only(ctx, stanza, BIT(KEY_MISREAD) | BIT(KEY_IN) | BIT(KEY_WHICH)) ||
        !read_typing(ctx, stanza, KEY_MISREAD, &typing)) {
        return false;
    }
    const Str place = address_text(ctx->arena, &typing.within);
    Entry *entry = NEW(ctx->arena, Entry);
    *entry = (Entry){stanza->where, stanza->lines[KEY_NEW],
                     text_joined(ctx->arena, place, ": ", typing_text(ctx->arena, &typing)),
                     .fix_reason = value_of(stanza, KEY_WHY)};
    add_base_edit(ctx, stanza, typing_edit(ctx->arena, &typing, entry, stanza->fixes->base.edits.len));
    return true;
}

static bool read_word(Ctx *ctx, const Stanza *stanza, EntryFix *fix) {
    size_t arrow = str_find(fix->text, S(" -> "));
    if (arrow == NOT_FOUND) {
        return fail(ctx, where_of(stanza, KEY_WORD), MSG_FIX_WORD_FORM);
    }
    fix->wrong = unquoted(str_slice(fix->text, 0, arrow));
    fix->text = unquoted(str_from(fix->text, arrow + strlen(" -> ")));
    return true;
}

static bool read_date(Ctx *ctx, const Stanza *stanza, EntryFix *fix) {
    fix->date = value_of(stanza, KEY_DATE);
    if (!date_has_iso_form(fix->date)) {
        return fail(ctx, where_of(stanza, KEY_DATE), MSG_FIX_DATE_FORM);
    }
    return allow_only(ctx, stanza, BIT(KEY_SHEET)) && require(ctx, stanza, KEY_SHEET);
}

// The keys that say which entry a fix is for.
static bool read_finder(Ctx *ctx, const Stanza *stanza, EntryFix *fix) {
    const bool searches = fix->holding.len || fix->at.len;
    const unsigned typing_keys = stanza->action == KEY_NEW ? BIT(KEY_MISREAD) - BIT(KEY_IN) : 0;
    if (!allow_only(ctx, stanza, (BIT(KEY_PAGE) - 1) | typing_keys) || !(searches || require(ctx, stanza, KEY_ENTRY))) {
        return false;
    }
    // An address that `review` wrote is matched as text, even if it cannot be read back.
    if (fix->at.len) {
        address_parse(ctx->arena, fix->at, &fix->at_address);
    }
    return !stanza->lines[KEY_EDIT] || read_count(ctx, stanza, KEY_EDIT, &fix->part);
}

static bool read_action(Ctx *ctx, const Stanza *stanza, EntryFix *fix) {
    Edits edits;
    fix->kind = (FixKind)(stanza->action - KEY_READ);
    fix->text = value_of(stanza, stanza->action);
    switch (stanza->action) {
    case KEY_READ:
        return require(ctx, stanza, KEY_READ) && read_instruction(ctx, stanza, &edits);
    case KEY_PLACE:
        return require(ctx, stanza, KEY_PLACE) && read_address(ctx, stanza, KEY_PLACE, &fix->address);
    case KEY_NOTE:
        return read_address(ctx, stanza, KEY_NOTE, &fix->address);
    case KEY_WORD:
        return read_word(ctx, stanza, fix);
    case KEY_NEW:
        return read_typing(ctx, stanza, KEY_OLD, &fix->typing);
    default:
        fix->reason = fix->reason.len ? fix->reason : fix->text;
        return true;
    }
}

static bool add_entry_fix(Ctx *ctx, const Stanza *stanza) {
    Fixes *fixes = stanza->fixes;
    EntryFix *fix = NEW(ctx->arena, EntryFix);
    *fix = (EntryFix){stanza->where,
                      fixes->entries.len,
                      .entry = fold(ctx->arena, value_of(stanza, KEY_ENTRY)),
                      .holding = fold(ctx->arena, value_of(stanza, KEY_HOLDING)),
                      .sheet = value_of(stanza, KEY_SHEET),
                      .at = value_of(stanza, KEY_AT),
                      .reason = value_of(stanza, KEY_WHY)};
    const bool fine = stanza->action == KEY_DATE ? read_date(ctx, stanza, fix)
                                                 : read_finder(ctx, stanza, fix) && read_action(ctx, stanza, fix);
    if (!fine) {
        return false;
    }
    PUSH(ctx->arena, &fixes->entries, fix);
    if (fix->entry.len) {
        void **slot = map_slot(ctx->arena, &fixes->by_entry, fix->entry);
        fix->same_entry = *slot;
        *slot = fix;
    } else if (fixes->searching.len == MOST_SEARCHING_FIXES) {
        ctx_limit(ctx, fix->where, "fixes without 'entry:'", MOST_SEARCHING_FIXES);
        return false;
    } else {
        PUSH(ctx->arena, &fixes->searching, fix);
    }
    return true;
}

static bool add_fix(Ctx *ctx, const Stanza *stanza) {
    if (!stanza->action) {
        return fail(ctx, stanza->where, MSG_FIX_IDLE);
    }
    if (stanza->action == KEY_IS || stanza->action == KEY_BEGINS) {
        return add_paragraph_fix(ctx, stanza);
    }
    if (stanza->action == KEY_NEW && stanza->lines[KEY_MISREAD]) {
        return add_misreading(ctx, stanza);
    }
    return stanza->action == KEY_BASE ? add_base_fix(ctx, stanza) : add_entry_fix(ctx, stanza);
}

static bool end_stanza(Ctx *ctx, Stanza *stanza) {
    const bool fine = !stanza->where.line || add_fix(ctx, stanza);
    *stanza = (Stanza){stanza->fixes, .where.file = stanza->where.file};
    return fine;
}

// line = key (":" value)?. Returns KEY_COUNT after reporting any other.
static FixKey start_value(Ctx *ctx, Stanza *stanza, Str line, Where where) {
    Str name = str_trim(str_cut(&line, ':'));
    Strs names = {0};
    for (FixKey key = 0; key < KEY_COUNT; key++) {
        PUSH(ctx->arena, &names, str_of(KEYS[key]));
        if (!str_ieq(name, LAST(&names))) {
            continue;
        }
        if (stanza->lines[key] || (key >= KEY_READ && stanza->action)) {
            report(ctx, where, MSG_FIX_KEY_TWICE, KEYS[stanza->lines[key] ? key : stanza->action]);
            return KEY_COUNT;
        }
        stanza->where.line = stanza->where.line ? stanza->where.line : where.line;
        stanza->lines[key] = where.line;
        stanza->action = key >= KEY_READ ? key : stanza->action;
        stanza->values[key].arena = ctx->arena;
        buf_add(&stanza->values[key], str_trim(line));
        return key;
    }
    report(ctx, where, MSG_KEY_UNKNOWN, FMT(utf8_shorten(ctx->arena, name, 30)),
           did_you_mean(ctx->arena, name, &names));
    return KEY_COUNT;
}

static bool check_header(Ctx *ctx, Where where, Str line) {
    int64_t version = 0;
    if (!str_starts(line, S(FIXES_HEADER)) || !str_to_int(str_trim(str_from(line, strlen(FIXES_HEADER))), &version)) {
        report(ctx, where, MSG_FIXES_HEADER, FIXES_VERSION);
    } else if (version != FIXES_VERSION) {
        report(ctx, where, MSG_FIXES_VERSION, FIXES_VERSION);
    }
    return version == FIXES_VERSION;
}

// A value goes on in indented lines, of which a lone full stop is a new paragraph.
static void continue_value(Buf *value, Str words) {
    const bool paragraph = str_eq(words, S("."));
    if (!paragraph && value->len && value->p[value->len - 1] != '\n') {
        buf_char(value, ' ');
    }
    buf_add(value, paragraph ? S("\n\n") : words);
}

bool fixes_parse(Ctx *ctx, Str file, Str text, Fixes *fixes) {
    if (utf8_invalid_at(text) != NOT_FOUND || str_find_char(text, '\0') != NOT_FOUND) {
        return fail(ctx, (Where){file, 0}, MSG_FIXES_NOT_UTF8);
    }
    Stanza stanza = {fixes, .where.file = file};
    FixKey key = KEY_COUNT;
    bool headed = false;
    text = str_from(text, str_starts(text, S("\xef\xbb\xbf")) ? 3 : 0);
    for (Where where = {file, 1}; text.len; where.line++) {
        Str line = str_cut(&text, '\n');
        Str words = str_trim(line);
        bool fine = true;
        if (!words.len) {
            key = KEY_COUNT;
            fine = end_stanza(ctx, &stanza);
        } else if (key < KEY_COUNT && is_space(line.p[0])) {
            continue_value(&stanza.values[key], words);
        } else if (words.p[0] == '#') {
            continue;
        } else if (!headed) {
            fine = headed = check_header(ctx, where, words);
        } else {
            key = start_value(ctx, &stanza, words, where);
            fine = key < KEY_COUNT;
        }
        if (!fine) {
            return false;
        }
    }
    return end_stanza(ctx, &stanza);
}
