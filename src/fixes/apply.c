#include "fixes/apply.h"

#include "core/file.h"
#include "core/unicode.h"
#include "core/words.h"
#include "fixes/cuts.h"
#include "fixes/typing.h"

static bool is_for_sheet(const EntryFix *fix, const Sheet *sheet) {
    Str names[] = {S(""), sheet->version, sheet->date, sheet->or_date, path_name(sheet->file), path_stem(sheet->file)};
    return strs_have(&(Strs){names, COUNT_OF(names)}, fix->sheet);
}

static bool is_for_edit(const EntryFix *fix, const Edit *edit) {
    return !fix->part || (uint32_t)fix->part == edit->part;
}

// Whether an address has steps of that kind, and none is this one.
static bool contradicts(Arena *arena, const Address *address, const Step *step) {
    const Str said = address_text(arena, &(Address){(Step *)step, 1, 1});
    bool other = false;
    for (size_t i = 0; i < address->len; i++) {
        const Step *own = &address->at[i];
        const bool overlaps =
            str_ifind(own->name, step->name) != NOT_FOUND || str_ifind(step->name, own->name) != NOT_FOUND;
        const bool same_name = step->unit == UNIT_NAMED && own->unit == UNIT_NAMED && overlaps;
        if (same_name || str_ieq(said, address_text(arena, &(Address){(Step *)own, 1, 1}))) {
            return false;
        }
        other = other || own->unit == step->unit;
    }
    return other;
}

// Whether the entry's address starts as the fix says. Beside the entry's words, the address only tells twins apart;
// the release that wrote it may have read more or less of it.
static bool is_at(Arena *arena, const EntryFix *fix, const Entry *entry) {
    Address start = entry->address;
    if (!fix->at.len || str_eq(fix->at, address_text(arena, &start))) {
        return true;
    }
    if (fix->entry.len) {
        bool agrees = true;
        for (size_t i = 0; i < fix->at_address.len; i++) {
            agrees = agrees && !contradicts(arena, &entry->address, &fix->at_address.at[i]);
        }
        return agrees;
    }
    start.len = MIN(start.len, fix->at_address.len);
    return start.len && str_ieq(address_text(arena, &start), address_text(arena, &fix->at_address));
}

static int by_order(const void *left, const void *right) {
    return (*(EntryFix *const *)left)->order < (*(EntryFix *const *)right)->order ? -1 : 1;
}

static EntryFixes find_fixes(Arena *arena, const Fixes *fixes, const Sheet *sheet, const Entry *entry) {
    const Str words = fold(arena, entry->text);
    EntryFixes found = {0};
    EntryFix *quoting = map_get(&fixes->by_entry, words);
    for (size_t i = 0; quoting || i < fixes->searching.len;) {
        EntryFix *fix = quoting ? quoting : fixes->searching.at[i++];
        quoting = fix->same_entry;
        const bool fits =
            !fix->date.len && (uint32_t)fix->part <= entry->parts && str_find(words, fix->holding) != NOT_FOUND;
        if (fits && is_for_sheet(fix, sheet) && is_at(arena, fix, entry)) {
            PUSH(arena, &found, fix);
        }
    }
    sort_items(found.at, found.len, sizeof *found.at, by_order);
    return found;
}

static bool counts_by(const Edit *edit, const ParagraphFix *fix) {
    const Step *page = address_step(&edit->address, UNIT_PAGE);
    const Step *paragraph = address_step(&edit->address, UNIT_PARAGRAPH);
    return page && paragraph && str_eq(page->name, fix->page) && paragraph->first == fix->sheet_paragraph;
}

FixPlaces fixes_answering(Arena *arena, const Fixes *fixes, const Sheet *sheet, const Edit *edit) {
    FixPlaces places = {0};
    const EntryFixes found = edit->entry ? find_fixes(arena, fixes, sheet, edit->entry) : (EntryFixes){0};
    for (size_t i = 0; i < found.len; i++) {
        if (is_for_edit(found.at[i], edit)) {
            PUSH(arena, &places, found.at[i]->where);
        }
    }
    for (size_t i = 0; i < fixes->paragraphs.len; i++) {
        if (counts_by(edit, &fixes->paragraphs.at[i])) {
            PUSH(arena, &places, fixes->paragraphs.at[i].where);
        }
    }
    for (size_t i = 0; edit->entry && !edit->entry->parts && i < fixes->base.edits.len; i++) {
        const Entry *own = fixes->base.edits.at[i]->entry;
        if (str_eq(own->text, edit->entry->text)) {
            PUSH(arena, &places, own->where);
        }
    }
    return places;
}

// Replaces each whole occurrence, and says whether there was one.
static bool replace_word(Arena *arena, Str *text, const EntryFix *fix) {
    Buf out = {.arena = arena};
    size_t done = 0;
    for (size_t at = 0, next; fix->wrong.len && (next = str_find(str_from(*text, at), fix->wrong)) != NOT_FOUND;) {
        size_t from = at + next;
        at = from + fix->wrong.len;
        if (!rune_is_word(rune_before(*text, from)) && !rune_is_word(rune_at(*text, at))) {
            buf_add(&out, str_slice(*text, done, from));
            buf_add(&out, fix->text);
            done = at;
        }
    }
    if (done) {
        buf_add(&out, str_from(*text, done));
        *text = buf_str(&out);
    }
    return done > 0;
}

static void replace_in_lines(Arena *arena, Edit *edit, const EntryFix *fix) {
    Line *lines = NEW_ARRAY(arena, Line, edit->line_count);
    for (size_t i = 0; i < edit->line_count; i++) {
        lines[i] = edit->lines[i];
        if (replace_word(arena, &lines[i].text, fix)) {
            lines[i].run_count = lines[i].word_count = 0;
        }
    }
    edit->lines = edit->line_count ? lines : NULL;
}

static bool replace_in_operands(Arena *arena, Edit *edit, const EntryFix *fix) {
    bool found = false;
    for (; edit; edit = edit->or_else) {
        found |= replace_word(arena, &edit->new_text, fix);
        replace_in_lines(arena, edit, fix);
        Edit published = *edit;
        Str *sought[] = {&edit->old_text, &edit->anchor, &edit->anchor2, &edit->context};
        bool changed = false;
        for (size_t i = 0; i < COUNT_OF(sought); i++) {
            changed |= replace_word(arena, sought[i], fix);
        }
        // A scan of the book may have the same damage as the sheet.
        if (changed && !edit->or_else) {
            edit->or_else = edit_clone(arena, &published);
            return true;
        }
        found |= changed;
    }
    return found;
}

static void add_words(Arena *arena, Str *to, Str more) {
    if (str_find(*to, more) == NOT_FOUND) {
        *to = text_joined(arena, *to, "; ", more);
    }
}

static void record(Arena *arena, Entry *entry, EntryFix *fix) {
    static const char *const LEADS[] = {[FIX_READ] = "read as: ",
                                        [FIX_PLACE] = "placed at ",
                                        [FIX_NOTE] = "kept as a note",
                                        [FIX_SKIP] = "skipped",
                                        [FIX_CONFIRM] = "confirmed"};
    fix->used = true;
    Str words = str_format(arena, "\"%.*s\" read as \"%.*s\"", FMT(fix->wrong), FMT(fix->text));
    if (fix->kind == FIX_TYPED) {
        words = typing_text(arena, &fix->typing);
    } else if (fix->kind != FIX_WORD) {
        words = text_joined(arena, str_of(LEADS[fix->kind]), "", fix->kind <= FIX_PLACE ? fix->text : S(""));
    }
    add_words(arena, &entry->fix, words);
    add_words(arena, &entry->fix_reason, fix->reason);
}

static void build_from(EditBuilder *builder, Str text) {
    const Roles published = builder->entry->roles;
    entry_build(builder, text);
    builder->entry->roles = published;
}

// A word that is in no quotation is in the address or the wording, so the entry is read again, and so bequeaths anew.
static void mend_words(SheetReader *reader, Entry *entry, const EntryFixes *found) {
    Arena *arena = reader->ctx->arena;
    EditBuilder *builder = &reader->builder;
    Str text = entry->text;
    for (size_t i = 0; i < found->len; i++) {
        EntryFix *fix = found->at[i];
        bool replaced = false;
        if (fix->kind != FIX_WORD) {
            continue;
        }
        for (size_t k = builder->entry_start; k < builder->edits->len; k++) {
            Edit *edit = builder->edits->at[k];
            replaced |= is_for_edit(fix, edit) && replace_in_operands(arena, edit, fix);
        }
        if (replace_word(arena, &text, fix) && !replaced) {
            builder->edits->len = builder->entry_start;
            builder->heritage = reader->inherited;
            build_from(builder, text);
            replaced = true;
        }
        if (replaced) {
            record(arena, entry, fix);
        }
    }
}

// The instruction inherits what it leaves out from the edit that it stands for.
static void read_instead(EditBuilder *builder, const Edit *published, Str text) {
    Heritage heritage = builder->heritage;
    size_t first = builder->edits->len;
    builder->heritage = (Heritage){published->address, published->address, .settles = true};
    build_from(builder, text);
    builder->heritage = heritage;
    for (size_t i = first; i < builder->edits->len; i++) {
        for (Edit *edit = builder->edits->at[i]; edit; edit = edit->or_else) {
            edit->part = published->part;
            edit->line = published->line;
            edit->label = edit->label.len ? edit->label : published->label;
            edit->reason = edit->reason.len ? edit->reason : published->reason;
            edit->confirmed = true;
            edit_borrow_lines(builder->arena, edit, published);
        }
    }
}

static void add_typed(EditBuilder *builder, const Edit *published, const EntryFix *fix) {
    Edit *edit = typing_edit(builder->arena, &fix->typing, published->entry, fix->order);
    edit->published = fix->typing.also ? NULL : published;
    edit->part = published->part;
    edit->line = published->line;
    edit->label = published->label;
    edit->reason = published->reason;
    PUSH(builder->arena, builder->edits, edit);
}

static void settle(EditBuilder *builder, Edit *edit, const EntryFix *fix) {
    if (fix->kind == FIX_TYPED) {
        add_typed(builder, edit, fix);
        return;
    }
    if (fix->kind == FIX_READ) {
        read_instead(builder, edit, fix->text);
        return;
    }
    const Address address = address_inherit(builder->arena, &edit->address, &fix->address);
    if (fix->kind == FIX_NOTE) {
        *edit = (Edit){OP_ATTACH,         edit->entry, edit->line, .new_text = edit->entry->words, .label = edit->label,
                       .part = edit->part};
        for (size_t i = 0; !fix->address.len && i < address.len; i++) {
            address.at[i].loose = address.at[i].unit == UNIT_NAMED;
        }
    }
    for (Edit *reading = edit; reading; reading = reading->or_else) {
        reading->address = address;
        reading->skipped = fix->kind == FIX_SKIP;
        reading->confirmed = true;
    }
    PUSH(builder->arena, builder->edits, edit);
}

// The last fix that settles an edit, or else one that confirms it.
static EntryFix *deciding_fix(const EntryFixes *found, Edit *edit) {
    EntryFix *last = NULL;
    for (size_t i = 0; i < found->len; i++) {
        EntryFix *fix = found->at[i];
        if (fix->kind != FIX_WORD && is_for_edit(fix, edit)) {
            fix->used = true;
            edit->confirmed |= fix->kind == FIX_CONFIRM;
            last = fix->typing.also || (fix->kind == FIX_CONFIRM && last) ? last : fix;
        }
    }
    return last;
}

// The fixes that add to an edit, since the one that settled it. One for the whole entry follows its last edit.
static void add_further(EditBuilder *builder, const EntryFixes *found, const Edit *edit, const EntryFix *settling) {
    for (size_t i = 0; i < found->len; i++) {
        EntryFix *fix = found->at[i];
        const bool is_overruled = settling && settling->kind != FIX_CONFIRM && settling->order > fix->order;
        const uint32_t part = fix->part ? (uint32_t)fix->part : builder->entry->parts;
        if (fix->typing.also && !is_overruled && part == edit->part) {
            record(builder->arena, builder->entry, fix);
            add_typed(builder, edit, fix);
        }
    }
}

static void fix_entry(void *fixes, SheetReader *reader, Entry *entry) {
    Arena *arena = reader->ctx->arena;
    EditBuilder *builder = &reader->builder;
    const EntryFixes found = find_fixes(arena, fixes, reader->sheet, entry);
    if (!found.len) {
        return;
    }
    mend_words(reader, entry, &found);
    Edits published = {0};
    for (size_t i = builder->entry_start; i < builder->edits->len; i++) {
        PUSH(arena, &published, builder->edits->at[i]);
    }
    builder->edits->len = builder->entry_start;
    const EntryFix *whole = NULL;
    for (size_t i = 0; i < published.len; i++) {
        Edit *edit = published.at[i];
        EntryFix *fix = deciding_fix(&found, edit);
        if (fix) {
            record(arena, entry, fix);
        }
        if (!fix || fix->kind == FIX_CONFIRM) {
            PUSH(arena, builder->edits, edit);
        } else if (fix != whole) {
            settle(builder, edit, fix);
            // One new wording or one note stands for all the edits of the entry.
            whole = fix->kind == FIX_READ || fix->kind == FIX_NOTE || fix->kind == FIX_TYPED ? fix : whole;
        }
        add_further(builder, &found, edit, fix);
    }
}

static void fix_date(void *context, Sheet *sheet) {
    const Fixes *fixes = context;
    for (size_t i = 0; i < fixes->searching.len; i++) {
        EntryFix *fix = fixes->searching.at[i];
        if (fix->date.len && is_for_sheet(fix, sheet)) {
            fix->used = true;
            sheet->version = str_eq(sheet->version, sheet->date) ? fix->date : sheet->version;
            sheet->date = fix->date;
            sheet->or_date = (Str){0};
        }
    }
}

static void cut_entries(void *fixes, SheetReader *reader) { reader->cuts = fixes_find_cuts(fixes, reader); }

const SheetHooks *fixes_hooks(Arena *arena, Fixes *fixes) {
    SheetHooks *hooks = NEW(arena, SheetHooks);
    *hooks = (SheetHooks){fixes, cut_entries, fix_entry, fix_date};
    return fixes->entries.len ? hooks : NULL;
}

void fixes_report_unused(Ctx *ctx, const Fixes *fixes) {
    for (size_t i = 0; i < fixes->entries.len; i++) {
        const EntryFix *fix = fixes->entries.at[i];
        const char *entry = fix->kind == FIX_WORD ? "entry with that word" : "entry";
        if (!fix->used) {
            report(ctx, fix->where, MSG_FIX_UNUSED, fix->date.len ? "such sheet" : entry);
        }
    }
}
