#include "read/word/own.h"

#include "core/file.h"
#include "doc/flat.h"
#include "shape/cues.h"

static const char *const NAMES[OWN_STYLES] = {
    [OWN_OTHER] = "Normal",
    [OWN_BODY] = "Body Text",
    [OWN_RULE] = "Rule",
    [OWN_ITEM] = "List Paragraph",
    [OWN_QUOTE] = "Quote",
    [OWN_EXAMPLE] = "Example",
    [OWN_NOTE] = "Rule Note",
    [OWN_TERM] = "Glossary Entry",
    [OWN_CONTENTS] = "Contents Entry",
    [OWN_INDEX] = "Index Line",
    [OWN_ATTACHED] = "Attached Note",
    [OWN_CLOSING] = "Closing Heading",
    [OWN_CAPTION] = "caption",
    [OWN_PAGE_NOTE] = "Page Note",
    [OWN_VERBATIM] = "Preformatted",
    [OWN_FIGURE] = "Book Figure",
    [OWN_CORRECTION] = "Figure Correction",
    [OWN_NO_PICTURE] = "Missing Picture",
    [OWN_DIVIDER] = "Divider",
    [OWN_CELL] = "Cell Text",
    [OWN_HEADER_CELL] = "Cell Heading",
    [OWN_TIGHT_CELL] = "Small Cell Text",
    [OWN_TABLE_GAP] = "Table Gap",
    [OWN_NUMBER] = "Rule Number",
    [OWN_HEADING_NUMBER] = "Heading Number",
    [OWN_MARKER] = "Item Marker",
    [OWN_TITLE] = "Run-in Title",
    [OWN_PLAIN] = "Plain Opening",
    [OWN_LABEL] = "Note Label",
    [OWN_MARK] = "Note Mark",
    [OWN_RAISED] = "Raised Text",
    [OWN_LOWERED] = "Lowered Text",
    [OWN_CODE] = "Code",
    [OWN_CITATION] = "Rule Citation",
};

const char *own_style_name(OwnStyle style) { return NAMES[style]; }

OwnStyle own_style_named(Str name) {
    for (OwnStyle style = OWN_BODY; style < OWN_STYLES; style++) {
        if (str_ieq(name, str_of(NAMES[style]))) {
            return style;
        }
    }
    return OWN_OTHER;
}

static bool is_worded(const Block *block) {
    const Block *top = block_top(block);
    return block_lives(block, STAGE_NOW) && top->kind != BLOCK_PICTURE && top->role != ROLE_COMMENTARY;
}

static bool may_be_footnote(const Block *block) {
    return block->kind == BLOCK_FOOTNOTE || (block->spans && block->spans->style & (STYLE_MARK | STYLE_SUPER));
}

// Where its spaces fall is left to the program that saves the file.
static void add_letters(Buf *letters, const Block *block, uint16_t unwanted) {
    for (const Span *span = block->spans; span; span = span->next) {
        for (size_t i = 0; !span->died && !(span->style & unwanted) && i < span->text.len; i++) {
            buf_repeat(letters, span->text.p[i], !is_space(span->text.p[i]));
        }
    }
}

// Footnotes count in any order and without their marks, since another program may drop the bookmarks that give their
// places.
Str own_fingerprint(Arena *arena, const Doc *doc) {
    Arena scratch = {0};
    Buf letters = {.arena = &scratch};
    uint64_t footnotes = 0;
    for (const Block *block = doc->first; block; block = block_walk(block)) {
        if (!is_worded(block)) {
            continue;
        }
        if (!block->parent && may_be_footnote(block)) {
            Buf note = {.arena = &scratch};
            add_letters(&note, block, STYLE_MARK | STYLE_SUPER);
            footnotes += note.len ? str_hash(buf_str(&note)) : 0;
            continue;
        }
        buf_repeat(&letters, '\n', block->kind == BLOCK_HEADING && block_text(&scratch, block, STAGE_NOW).len);
        add_letters(&letters, block, 0);
    }
    buf_format(&letters, "\n%llu", (unsigned long long)footnotes);
    const Str hash = sha256_hex(arena, buf_str(&letters));
    arena_free(&scratch);
    return hash;
}

bool own_seems_to_lead(const Line *line, bool is_heading) {
    const bool has_title = !is_heading && run_in_end(line, 0, ends_paragraph(line), false) > 0;
    return has_title || lead_of(line, is_heading).kind != LEAD_NONE;
}
