// Reading and writing fixes files. docs/fixes.md describes them.
#include "fixes/parse.h"
#include "sheet/entry.h"

#include "core/file.h"
#include "core/limits.h"
#include "core/suggest.h"
#include "core/unicode.h"

enum { FORMAT_VERSION = 1, MOST_SEARCHING_FIXES = 1000 };

#define HEADER "emend fixes "

// From KEY_READ on, each says what to do, and a fix has one of them.
typedef enum Key {
    KEY_ENTRY,
    KEY_HOLDING,
    KEY_AT,
    KEY_EDIT,
    KEY_SHEET,
    KEY_PAGE,
    KEY_PARAGRAPH,
    KEY_WHY,
    KEY_READ,
    KEY_PLACE,
    KEY_WORD,
    KEY_NOTE,
    KEY_SKIP,
    KEY_CONFIRM,
    KEY_IS,
    KEY_BEGINS,
    KEY_BASE,
    KEY_DATE,
    KEY_COUNT
} Key;

static const char *const KEYS[KEY_COUNT] = {"entry",     "holding", "at",   "edit",   "sheet", "page",
                                            "paragraph", "why",     "read", "place",  "word",  "note",
                                            "skip",      "confirm", "is",   "begins", "base",  "date"};

#define BIT(key) (1U << (key))

// The lines of one fix.
typedef struct Stanza {
    Where where;
    Buf values[KEY_COUNT];
    uint32_t lines[KEY_COUNT]; // 0 for a key that is absent
    Key action;
} Stanza;

typedef struct FixesReader {
    Ctx *ctx;
    Fixes *fixes;
} FixesReader;

static Str value_of(const Stanza *stanza, Key key) { return (Str){stanza->values[key].p, stanza->values[key].len}; }
static Where where_of(const Stanza *stanza, Key key) { return (Where){stanza->where.file, stanza->lines[key]}; }

static bool require(Ctx *ctx, const Stanza *stanza, Key key) {
    if (!value_of(stanza, key).len) {
        report(ctx, ERROR, stanza->lines[key] ? where_of(stanza, key) : stanza->where,
               "this fix needs '%s:' with a value", KEYS[key]);
    }
    return value_of(stanza, key).len > 0;
}

static bool allow_only(Ctx *ctx, const Stanza *stanza, unsigned keys) {
    for (Key key = 0; key < KEY_COUNT; key++) {
        if (stanza->lines[key] && key != stanza->action && key != KEY_WHY && !(keys & BIT(key))) {
            report(ctx, ERROR, where_of(stanza, key), "'%s:' does not go with '%s:'; a blank line starts another fix",
                   KEYS[key], KEYS[stanza->action]);
            return false;
        }
    }
    return true;
}

static bool read_count(Ctx *ctx, const Stanza *stanza, Key key, int32_t *count) {
    int64_t value = 0;
    if (!str_to_int(value_of(stanza, key), &value) || value < 1 || value > LIMIT_EDITS) {
        report(ctx, ERROR, stanza->lines[key] ? where_of(stanza, key) : stanza->where, "'%s:' needs a number from 1",
               KEYS[key]);
        return false;
    }
    *count = (int32_t)value;
    return true;
}

static Str unquoted(Str text) {
    text = str_trim(text);
    return text.len > 2 && text.p[0] == '"' && str_last(text) == '"' ? str_slice(text, 1, text.len - 1) : text;
}

static bool add_paragraph_fix(const FixesReader *reader, const Stanza *stanza) {
    Ctx *ctx = reader->ctx;
    ParagraphFix fix = {stanza->where, page_label(ctx->arena, value_of(stanza, KEY_PAGE)),
                        .begins = unquoted(value_of(stanza, KEY_BEGINS))};
    if (!allow_only(ctx, stanza, BIT(KEY_PAGE) | BIT(KEY_PARAGRAPH)) || !require(ctx, stanza, KEY_PAGE) ||
        !read_count(ctx, stanza, KEY_PARAGRAPH, &fix.sheet_paragraph) ||
        !(stanza->action == KEY_IS ? read_count(ctx, stanza, KEY_IS, &fix.book_paragraph)
                                   : require(ctx, stanza, KEY_BEGINS))) {
        return false;
    }
    PUSH(ctx->arena, &reader->fixes->paragraphs, fix);
    return true;
}

// The edits of a fix's instruction, read by itself.
static Edits read_alone(Arena *arena, Entry *entry, Str instruction) {
    Arena scratch = {0};
    Shapes shapes = {0};
    Builder builder = {arena, &scratch, &(SheetText){0}, &shapes, .entry = entry, .heritage.settles = true};
    entry_build(&builder, instruction);
    arena_free(&scratch);
    arena_free(&shapes.arena);
    return builder.edits;
}

static Edits edits_of(Arena *arena, const Stanza *stanza) {
    const Where where = where_of(stanza, stanza->action);
    Entry *entry = NEW(arena, Entry);
    *entry = (Entry){where, where.line, value_of(stanza, stanza->action), .fix_reason = value_of(stanza, KEY_WHY)};
    return read_alone(arena, entry, entry->text);
}

Edit *fix_read_back(Arena *arena, const Edit *published, Str instruction) {
    Buf saved = {.arena = arena};
    while (instruction.len) {
        buf_add(&saved, saved.len ? S("\n\n") : S(""));
        buf_add(&saved, str_cut(&instruction, '\n'));
    }
    Entry *entry = NEW(arena, Entry);
    *entry = published->entry ? *published->entry : (Entry){0};
    const Edits edits = read_alone(arena, entry, buf_str(&saved));
    for (Edit *edit = edits.at[0]; edit; edit = edit->or_else) {
        edit->line = published->line;
        edit->label = published->label;
        edit->confirmed = true;
        edit_borrow_lines(arena, edit, published);
    }
    return edits.len == 1 && edits.at[0]->op != OP_MANUAL ? edits.at[0] : NULL;
}

// An instruction in a fix must be understood, since it is there to settle one that was not.
static bool read_instruction(const FixesReader *reader, const Stanza *stanza, Edits *edits) {
    const Str text = value_of(stanza, stanza->action);
    *edits = edits_of(reader->ctx->arena, stanza);
    const Edit *edit = edits->at[0];
    const bool is_prose = (edit->op == OP_ATTACH && !edit->confirmed) || (edit->op == OP_MANUAL && edit->unparsed);
    if (!is_prose || (stanza->action == KEY_READ && edit->op == OP_ATTACH && edit->label.len)) {
        return true;
    }
    const Where where = where_of(stanza, stanza->action);
    report(reader->ctx, ERROR, where, "this is no instruction%s%.*s", edit->problem.len ? ": " : "",
           FMT(edit->problem));
    const size_t from = edit->stuck_at.len ? (size_t)(edit->stuck_at.p - text.p) : 0;
    report_excerpt(reader->ctx, where.line, str_slice(text, 0, str_find_char(text, '\n')), from,
                   from + edit->stuck_at.len);
    return false;
}

static bool add_base_fix(const FixesReader *reader, const Stanza *stanza) {
    Ctx *ctx = reader->ctx;
    Edits edits;
    if (!allow_only(ctx, stanza, 0) || !require(ctx, stanza, KEY_BASE) || !read_instruction(reader, stanza, &edits)) {
        return false;
    }
    Sheet *base = &reader->fixes->base;
    base->file = base->file.len ? base->file : stanza->where.file;
    base->version = S("fixes");
    for (size_t i = 0; i < edits.len; i++) {
        edits.at[i]->reason = edits.at[i]->entry->fix_reason;
        PUSH(ctx->arena, &base->edits, edits.at[i]);
    }
    return true;
}

static bool read_address(Ctx *ctx, const Stanza *stanza, Key key, Address *address) {
    if (value_of(stanza, key).len && !address_parse(ctx->arena, value_of(stanza, key), address)) {
        report(ctx, ERROR, where_of(stanza, key), "this is not one address, such as 'page 13, para 2' or '9.16'");
        return false;
    }
    return true;
}

static bool read_word(Ctx *ctx, const Stanza *stanza, EntryFix *fix) {
    size_t arrow = str_find(fix->text, S(" -> "));
    if (arrow == NOT_FOUND) {
        report(ctx, ERROR, where_of(stanza, KEY_WORD), "'word:' needs the form 'wrong -> right'");
        return false;
    }
    fix->wrong = unquoted(str_slice(fix->text, 0, arrow));
    fix->text = unquoted(str_from(fix->text, arrow + strlen(" -> ")));
    return true;
}

static bool is_date(Str text) {
    for (size_t i = 0; i < text.len; i++) {
        if (i == 4 || i == 7 ? text.p[i] != '-' : !is_digit(text.p[i])) {
            return false;
        }
    }
    return text.len == 4 || text.len == 7 || text.len == 10;
}

static bool read_action(const FixesReader *reader, const Stanza *stanza, EntryFix *fix) {
    Ctx *ctx = reader->ctx;
    Edits edits;
    fix->kind = (FixKind)(stanza->action - KEY_READ);
    fix->text = value_of(stanza, stanza->action);
    switch (stanza->action) {
    case KEY_READ:
        return require(ctx, stanza, KEY_READ) && read_instruction(reader, stanza, &edits);
    case KEY_PLACE:
        return require(ctx, stanza, KEY_PLACE) && read_address(ctx, stanza, KEY_PLACE, &fix->address);
    case KEY_NOTE:
        return read_address(ctx, stanza, KEY_NOTE, &fix->address);
    case KEY_WORD:
        return read_word(ctx, stanza, fix);
    default:
        fix->reason = fix->reason.len ? fix->reason : fix->text;
        return true;
    }
}

static bool add_entry_fix(const FixesReader *reader, const Stanza *stanza) {
    Ctx *ctx = reader->ctx;
    Fixes *fixes = reader->fixes;
    EntryFix *fix = NEW(ctx->arena, EntryFix);
    *fix = (EntryFix){stanza->where,
                      fixes->entries.len,
                      .entry = fold(ctx->arena, value_of(stanza, KEY_ENTRY)),
                      .holding = fold(ctx->arena, value_of(stanza, KEY_HOLDING)),
                      .sheet = value_of(stanza, KEY_SHEET),
                      .at = value_of(stanza, KEY_AT),
                      .reason = value_of(stanza, KEY_WHY)};
    int32_t part = 0;
    if (stanza->action == KEY_DATE) {
        fix->date = value_of(stanza, KEY_DATE);
        if (!is_date(fix->date)) {
            report(ctx, ERROR, where_of(stanza, KEY_DATE), "'date:' needs the form 1991-07-23, 1991-07 or 1991");
        }
        if (!is_date(fix->date) || !allow_only(ctx, stanza, BIT(KEY_SHEET)) || !require(ctx, stanza, KEY_SHEET)) {
            return false;
        }
    } else if (!allow_only(ctx, stanza, BIT(KEY_PAGE) - 1) ||
               (!fix->holding.len && !fix->at.len && !require(ctx, stanza, KEY_ENTRY)) ||
               (stanza->lines[KEY_EDIT] && !read_count(ctx, stanza, KEY_EDIT, &part)) ||
               !read_action(reader, stanza, fix)) {
        return false;
    }
    // An address that `review` wrote is matched as text, even if it cannot be read back.
    if (fix->at.len) {
        address_parse(ctx->arena, fix->at, &fix->at_address);
    }
    fix->part = (uint32_t)part;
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

static bool end_stanza(const FixesReader *reader, Stanza *stanza) {
    bool fine = true;
    if (stanza->where.line && !stanza->action) {
        report(reader->ctx, ERROR, stanza->where,
               "this fix does not say what to do: give it one of read, place, word, note, skip, confirm, is, begins, "
               "base and date");
        fine = false;
    } else if (stanza->where.line) {
        fine = stanza->action == KEY_BASE                                 ? add_base_fix(reader, stanza)
               : stanza->action == KEY_IS || stanza->action == KEY_BEGINS ? add_paragraph_fix(reader, stanza)
                                                                          : add_entry_fix(reader, stanza);
    }
    *stanza = (Stanza){.where.file = stanza->where.file};
    return fine;
}

// line = key (":" value)?. Returns KEY_COUNT after reporting any other.
static Key start_value(Ctx *ctx, Stanza *stanza, Str line, Where where) {
    Str name = str_trim(str_cut(&line, ':'));
    Strs names = {0};
    for (Key key = 0; key < KEY_COUNT; key++) {
        if (!str_ieq(name, str_of(KEYS[key]))) {
            continue;
        }
        if (stanza->lines[key] || (key >= KEY_READ && stanza->action)) {
            report(ctx, ERROR, where, "this fix already has '%s:'; a blank line starts another",
                   KEYS[stanza->lines[key] ? key : stanza->action]);
            return KEY_COUNT;
        }
        stanza->where.line = stanza->where.line ? stanza->where.line : where.line;
        stanza->lines[key] = where.line;
        stanza->action = key >= KEY_READ ? key : stanza->action;
        stanza->values[key].arena = ctx->arena;
        buf_add(&stanza->values[key], str_trim(line));
        return key;
    }
    for (Key key = 0; key < KEY_COUNT; key++) {
        PUSH(ctx->arena, &names, str_of(KEYS[key]));
    }
    report(ctx, ERROR, where, "unknown key '%.*s'%s", FMT(utf8_shorten(ctx->arena, name, 30)),
           did_you_mean(ctx->arena, name, &names));
    return KEY_COUNT;
}

static bool check_header(Ctx *ctx, Where where, Str line) {
    int64_t version = 0;
    if (!str_starts(line, S(HEADER)) || !str_to_int(str_trim(str_from(line, strlen(HEADER))), &version)) {
        report(ctx, ERROR, where, "a fixes file starts with the line '" HEADER "%d'", FORMAT_VERSION);
    } else if (version != FORMAT_VERSION) {
        report(ctx, ERROR, where, "this emend reads fixes files of version %d only", FORMAT_VERSION);
    }
    return version == FORMAT_VERSION;
}

// A value goes on in indented lines, of which a lone full stop is a new paragraph.
static void continue_value(Buf *value, Str words) {
    bool paragraph = str_eq(words, S("."));
    buf_add(value, paragraph ? S("\n\n") : value->len && value->p[value->len - 1] != '\n' ? S(" ") : S(""));
    buf_add(value, paragraph ? S("") : words);
}

bool fixes_parse(Ctx *ctx, Str file, Str text, Fixes *fixes) {
    if (utf8_invalid_at(text) != NOT_FOUND || str_find_char(text, '\0') != NOT_FOUND) {
        report(ctx, ERROR, (Where){file, 0}, "a fixes file must be text in UTF-8");
        return false;
    }
    FixesReader reader = {ctx, fixes};
    Stanza stanza = {.where.file = file};
    Key key = KEY_COUNT;
    bool headed = false;
    text = str_from(text, str_starts(text, S("\xef\xbb\xbf")) ? 3 : 0);
    for (Where where = {file, 1}; text.len; where.line++) {
        Str line = str_cut(&text, '\n');
        Str words = str_trim(line);
        bool fine = true;
        if (!words.len) {
            key = KEY_COUNT;
            fine = end_stanza(&reader, &stanza);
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
    return end_stanza(&reader, &stanza);
}

void fixes_report_unused(Ctx *ctx, const Fixes *fixes) {
    for (size_t i = 0; i < fixes->entries.len; i++) {
        const EntryFix *fix = fixes->entries.at[i];
        if (!fix->used) {
            report(ctx, WARNING, fix->where, "this fix finds no %s, and does nothing",
                   fix->date.len           ? "such sheet"
                   : fix->kind == FIX_WORD ? "entry with that word"
                                           : "entry");
        }
    }
}

static void add_value(Buf *out, Key key, Str value) {
    value = str_trim(value);
    buf_format(out, "%s:", KEYS[key]);
    for (bool first = true; value.len; first = false) {
        Str line = str_trim(str_cut(&value, '\n'));
        if (line.len) {
            buf_add(out, first || str_eq(line, S(".")) ? S(" ") : key == KEY_ENTRY ? S("\n  ") : S("\n  .\n  "));
            buf_add(out, line);
        }
    }
    buf_char(out, '\n');
}

static void add_finder(Buf *out, const Fix *fix) {
    const Entry *entry = fix->edit->entry;
    add_value(out, KEY_ENTRY, entry->text);
    if (entry->address.len) {
        add_value(out, KEY_AT, address_text(out->arena, &entry->address));
    }
    if (entry->parts > 1) {
        buf_format(out, "%s: %u\n", KEYS[KEY_EDIT], fix->edit->part);
    }
}

Str fix_text(Arena *arena, const Fix *fix) {
    Buf out = {.arena = arena};
    if (fix->kind == FIX_PARAGRAPH) {
        const ParagraphFix *paragraph = &fix->paragraph;
        add_value(&out, KEY_PAGE, paragraph->page);
        buf_format(&out, "%s: %d\n", KEYS[KEY_PARAGRAPH], paragraph->sheet_paragraph);
        add_value(&out, paragraph->book_paragraph ? KEY_IS : KEY_BEGINS,
                  paragraph->book_paragraph ? str_format(arena, "%d", paragraph->book_paragraph) : paragraph->begins);
    } else if (fix->kind == FIX_BASE) {
        add_value(&out, KEY_BASE, fix->text);
    } else {
        add_finder(&out, fix);
        add_value(&out, (Key)(KEY_READ + fix->kind),
                  fix->kind == FIX_WORD ? str_format(arena, "%.*s -> %.*s", FMT(fix->wrong), FMT(fix->text))
                                        : fix->text);
    }
    if (fix->reason.len) {
        add_value(&out, KEY_WHY, fix->reason);
    }
    return buf_str(&out);
}

bool fixes_add(Ctx *ctx, Str file, Str before, const Fix *fix, Str *after) {
    Buf all = {.arena = ctx->arena};
    buf_add(&all, before);
    buf_trim(&all);
    if (!all.len) {
        buf_format(&all, HEADER "%d", FORMAT_VERSION);
    }
    buf_add(&all, S("\n\n"));
    buf_add(&all, fix_text(ctx->arena, fix));
    *after = buf_str(&all);
    return fixes_parse(ctx, file, *after, &(Fixes){0});
}
