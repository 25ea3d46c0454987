// Footnotes that Word can set at the foot of the page: those whose mark stands in the text above, and of which
// neither is tracked. The others stay where the book has them.
#include "core/unicode.h"
#include "doc/flat.h"
#include "doc/footnote.h"
#include "write/word/writer.h"

static Str unraised(Arena *arena, Str mark) {
    Buf plain = {.arena = arena};
    for (size_t at = 0; at < mark.len;) {
        buf_rune(&plain, rune_unraised(rune_next(mark, &at)));
    }
    return buf_str(&plain);
}

typedef struct Citing {
    const Span *span;
    size_t order;
} Citing;

// A PDF does not say which raised figures are marks, so there a note can have only one on its own page.
static Str key_of(const WordWriter *writer, const Span *span) {
    const Print *print = &writer->copy.doc->print;
    if (span->style & STYLE_MARK) {
        return span->text;
    }
    const bool may_be_mark = span->style & STYLE_SUPER && span->line < print->lines.len;
    return may_be_mark ? str_format(writer->arena, "%.*s %u", FMT(span->text), print->lines.at[span->line].page)
                       : S("");
}

static void list_marks(const WordWriter *writer, const Block *top, Track outer, Map *marks, size_t *count) {
    outer = track_of(writer, outer, top->born, top->died);
    for (const Span *span = top->spans; span; span = span->next) {
        const Track track = track_of(writer, outer, span->born, span->died);
        const Str key = key_of(writer, span);
        if (key.len && !(span->flags & SPAN_LEAD) && !is_tracked(track)) {
            Citing **citing = (Citing **)map_slot(writer->arena, marks, key);
            if (!*citing) {
                *citing = NEW(writer->arena, Citing);
                **citing = (Citing){span, (*count)++};
            }
        }
    }
    for (const Block *child = top->first; child; child = child->next) {
        list_marks(writer, child, outer, marks, count);
    }
}

// `marks` has the first of each mark that no note has claimed.
static void claim_mark(WordWriter *writer, const Block *block, Map *marks, WordNote **by_order) {
    Arena *arena = writer->arena;
    const Span *first = block->spans;
    const bool is_plain = first && (first->style & (STYLE_SUPER | STYLE_MARK)) == STYLE_SUPER;
    const Str text = flat_of(arena, block, STAGE_NOW).text;
    const Str mark = is_plain ? first->text : str_slice(text, 0, mark_length(text, 0));
    const Str key = is_plain ? key_of(writer, first) : mark;
    const Citing *citing = key.len && str_starts(text, mark) ? map_get(marks, key) : NULL;
    if (!citing) {
        return;
    }
    *map_slot(arena, marks, key) = NULL;
    if (!block->died && !block_changed(block, writer->since) && block->role == ROLE_RULE) {
        WordNote *note = NEW(arena, WordNote);
        *note = (WordNote){block, mark, is_plain ? own_style_name(OWN_RAISED) : "footnote reference"};
        by_order[citing->order] = note;
        *map_slot(arena, &writer->notes, pointer_key(arena, block)) = note;
        *map_slot(arena, &writer->notes, pointer_key(arena, citing->span)) = note;
    }
}

static size_t count_marks(const Doc *doc) {
    size_t count = 0;
    for (const Block *top = doc->first; top; top = top->next) {
        for (const Block *block = top; block; block = block_walk_within(block_top(block), block)) {
            for (const Span *span = block->spans; span; span = span->next) {
                count += (span->style & (STYLE_MARK | STYLE_SUPER)) != 0;
            }
        }
    }
    return count;
}

void find_footnotes(WordWriter *writer) {
    Arena *arena = writer->arena;
    WordNote **by_order = NEW_ARRAY(arena, WordNote *, count_marks(writer->copy.doc) + 1);
    Map marks = {0};
    size_t count = 0;
    for (const Block *block = writer->copy.doc->first; block; block = block->next) {
        if (block->kind == BLOCK_FOOTNOTE) {
            claim_mark(writer, block, &marks, by_order);
        } else if (block->kind != BLOCK_PICTURE && block->role != ROLE_COMMENTARY) {
            list_marks(writer, block, (Track){0}, &marks, &count);
        }
    }
    for (size_t i = 0, counted = 0; i < count; i++) {
        WordNote *note = by_order[i];
        if (note) {
            PUSH(arena, &writer->notes_in_order, note);
            note->id = writer->notes_in_order.len;
            note->is_counted = str_eq(unraised(arena, note->mark), str_format(arena, "%zu", counted + 1));
            counted += note->is_counted;
        }
    }
}

void add_note_reference(WordWriter *writer, xmlNode *paragraph, const WordNote *note) {
    xmlNode *run = add_run(paragraph, note->style_name);
    xmlNode *reference = xml_add(run, "w:footnoteReference");
    xml_set_int(reference, "w:id", (int64_t)note->id);
    if (!note->is_counted) {
        xml_set(reference, "w:customMarkFollows", S("1"));
        add_run_text(run, unraised(writer->arena, note->mark), false);
    }
}

static void add_point(WordWriter *writer, xmlNode *paragraph, const char *stem, const WordNote *note) {
    close_bookmark(paragraph, open_bookmark(writer, paragraph, str_format(writer->arena, "%s%zu", stem, note->id)));
}

void add_note_place(WordWriter *writer, const WordNote *note) {
    add_point(writer, writer->last.node, OWN_PLACE_BOOKMARK, note);
}

static xmlNode *add_note(xmlNode *root, int64_t id, const char *type) {
    xmlNode *node = xml_add(root, "w:footnote");
    xml_set(node, "w:type", str_of(type));
    xml_set_int(node, "w:id", id);
    return xml_add(node, "w:p");
}

Str footnotes_part(WordWriter *writer) {
    xmlNode *root = part_text_root("w:footnotes");
    xml_add(add_run(add_note(root, -1, "separator"), NULL), "w:separator");
    xml_add(add_run(add_note(root, 0, "continuationSeparator"), NULL), "w:continuationSeparator");
    writer->in_note = true;
    for (size_t i = 0; i < writer->notes_in_order.len; i++) {
        const WordNote *note = writer->notes_in_order.at[i];
        xmlNode *paragraph = add_note(root, (int64_t)note->id, NULL);
        add_style(xml_add(paragraph, "w:pPr"), "w:pStyle", S("footnote text"));
        xmlNode *run = add_run(paragraph, note->style_name);
        if (note->is_counted) {
            xml_add(run, "w:footnoteRef");
        } else {
            add_run_text(run, unraised(writer->arena, note->mark), false);
        }
        add_runs(writer, paragraph, note->block, (Track){0}, note->mark.len);
        add_point(writer, paragraph, OWN_NOTE_BOOKMARK, note);
    }
    writer->in_note = false;
    return part_bytes(writer->arena, root);
}
