// Footnotes that Word can set at the foot of the page: those whose mark stands in the text above and is the number
// that Word would give, and of which nothing is tracked. The others stay where the book has them.
#include "core/unicode.h"
#include "write/word/writer.h"

static Str unraised(Arena *arena, Str mark) {
    Buf plain = {.arena = arena};
    for (size_t at = 0; at < mark.len;) {
        buf_rune(&plain, rune_unraised(rune_next(mark, &at)));
    }
    return buf_str(&plain);
}

// A mark in the text.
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

typedef struct NoteFinder {
    WordWriter *writer;
    Map marks;    // by key_of: the first Citing that no note has claimed
    size_t count; // of those that were listed
    size_t next;  // the least order that the next note's may have
} NoteFinder;

static void list_marks(NoteFinder *finder, const Block *block, Track outer) {
    const WordWriter *writer = finder->writer;
    outer = track_of(writer, outer, block->born, block->died);
    for (const Span *span = block->spans; span; span = span->next) {
        const Str key = key_of(writer, span);
        const bool is_tracked_mark = is_tracked(track_of(writer, outer, span->born, span->died));
        if (key.len && !(span->flags & SPAN_LEAD) && !is_tracked_mark && !map_get(&finder->marks, key)) {
            Citing *citing = NEW(writer->arena, Citing);
            *citing = (Citing){span, finder->count++};
            *map_slot(writer->arena, &finder->marks, key) = citing;
        }
    }
    for (const Block *child = block->first; child; child = child->next) {
        list_marks(finder, child, outer);
    }
}

static bool is_settled(const WordWriter *writer, const Block *block) {
    const bool is_changed = block_changed(block, writer->since) || map_get_pointer(&writer->copy.former, block);
    return !is_changed && !block->died && !block->spans->died && block->role == ROLE_RULE;
}

static void claim_mark(NoteFinder *finder, const Block *block) {
    WordWriter *writer = finder->writer;
    Arena *arena = writer->arena;
    const Span *mark = block->spans;
    const size_t number = writer->notes_in_order.len + 1;
    const Citing *citing = mark ? map_get(&finder->marks, key_of(writer, mark)) : NULL;
    if (!citing || citing->order < finder->next || !is_settled(writer, block) ||
        !str_eq(unraised(arena, mark->text), str_format(arena, "%zu", number))) {
        return;
    }
    WordNote *note = NEW(arena, WordNote);
    *note = (WordNote){block, number};
    PUSH(arena, &writer->notes_in_order, note);
    *map_slot(arena, &writer->notes, pointer_key(arena, block)) = note;
    *map_slot(arena, &writer->notes, pointer_key(arena, citing->span)) = note;
    finder->next = citing->order + 1;
}

void find_footnotes(WordWriter *writer) {
    NoteFinder finder = {writer};
    for (const Block *block = writer->copy.doc->first; block; block = block->next) {
        if (block->kind == BLOCK_FOOTNOTE) {
            claim_mark(&finder, block);
        } else if (block->kind <= BLOCK_CAPTION && block->role != ROLE_COMMENTARY) {
            list_marks(&finder, block, (Track){0});
        }
    }
}

static size_t open_at(WordWriter *writer, xmlNode *paragraph, const char *stem, const WordNote *note) {
    return open_bookmark(writer, paragraph, str_format(writer->arena, "%s%zu", stem, note->id));
}

void add_note_reference(WordWriter *writer, xmlNode *paragraph, const WordNote *note) {
    const size_t bookmark = open_at(writer, paragraph, OWN_NOTE_BOOKMARK, note);
    if (is_digit(note->block->spans->text.p[0])) {
        close_bookmark(paragraph, open_at(writer, paragraph, OWN_FIGURES_BOOKMARK, note));
    }
    xml_set_int(xml_add(add_run(paragraph, "footnote reference"), "w:footnoteReference"), "w:id", (int64_t)note->id);
    close_bookmark(paragraph, bookmark);
}

void add_note_place(WordWriter *writer, const WordNote *note) {
    close_bookmark(writer->last.node, open_at(writer, writer->last.node, OWN_PLACE_BOOKMARK, note));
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
        xml_add(add_run(paragraph, "footnote reference"), "w:footnoteRef");
        add_runs(writer, paragraph, note->block, (Track){0}, note->block->spans->text.len);
    }
    writer->in_note = false;
    return part_bytes(writer->arena, root);
}
