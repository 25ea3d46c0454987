#include "read/word/notes.h"

#include "core/xml.h"
#include "read/word/own.h"

static Str key_of(Arena *arena, const xmlNode *node) {
    return str_format(arena, "%c%.*s", node->name[0], FMT(xml_attribute(node, "id")));
}

void notes_index(WordNotes *notes, const xmlNode *root) {
    for (xmlNode *node = root ? root->children : NULL; node; node = node->next) {
        if (node->type == XML_ELEMENT_NODE) {
            *map_slot(notes->arena, &notes->uncited, key_of(notes->arena, node)) = node;
        }
    }
}

// What follows the stem in a bookmark's name; empty for any other node.
static Str bookmark_count(const xmlNode *node, Str stem) {
    const Str name = xml_is(node, "bookmarkStart") ? xml_attribute(node, "name") : S("");
    return str_starts(name, stem) ? str_from(name, stem.len) : S("");
}

void notes_find_places(WordNotes *notes, const xmlNode *body) {
    for (const xmlNode *block = body->children; block; block = block->next) {
        for (const xmlNode *node = xml_is(block, "p") ? block->children : NULL; node; node = node->next) {
            const Str count = bookmark_count(node, S(OWN_PLACE_BOOKMARK));
            if (count.len) {
                *map_slot(notes->arena, &notes->ahead, count) = NEW(notes->arena, CitedNote);
            }
        }
    }
}

// That of a bookmark which starts just before the reference.
static Str count_at(const xmlNode *reference, Str stem) {
    Str count = S("");
    for (const xmlNode *node = reference->parent->prev; node && !count.len; node = node->prev) {
        if (xml_child(node, "t") || xml_child(node, "footnoteReference")) {
            break;
        }
        count = bookmark_count(node, stem);
    }
    return count;
}

CitedNote notes_cite(WordNotes *notes, const xmlNode *reference) {
    void **slot = map_slot(notes->arena, &notes->uncited, key_of(notes->arena, reference));
    if (!*slot) {
        return (CitedNote){0};
    }
    const bool is_typed = str_in(xml_attribute(reference, "customMarkFollows"), "1 true on");
    const CitedNote note = {*slot, is_typed ? 0 : ++notes->count, count_at(reference, S(OWN_FIGURES_BOOKMARK)).len > 0};
    *slot = NULL;
    CitedNote *place = map_get(&notes->ahead, count_at(reference, S(OWN_NOTE_BOOKMARK)));
    if (place && !place->node) {
        *place = note;
    } else {
        PUSH(notes->arena, &notes->due, note);
    }
    return note;
}

// The first child that shows anything; the first of all, if none does.
static const xmlNode *first_words(const xmlNode *paragraph) {
    for (const xmlNode *node = paragraph->children; node; node = node->next) {
        if (xml_is(node, "hyperlink") || xml_child(node, "t") || xml_child(node, "drawing")) {
            return node;
        }
    }
    return paragraph->children;
}

// Bookmarks at one point may be saved in any order.
static void make_due(WordNotes *notes, CitedNote note) {
    PUSH(notes->arena, &notes->due, note);
    for (size_t i = notes->due.len - 1; i > 0 && notes->due.at[i - 1].number > note.number; i--) {
        notes->due.at[i] = notes->due.at[i - 1];
        notes->due.at[i - 1] = note;
    }
}

void notes_reach(WordNotes *notes, const xmlNode *paragraph, bool opening) {
    const xmlNode *end = opening ? first_words(paragraph) : NULL;
    for (const xmlNode *node = paragraph->children; node != end; node = node->next) {
        const Str count = bookmark_count(node, S(OWN_PLACE_BOOKMARK));
        const CitedNote *waiting = count.len ? map_get(&notes->ahead, count) : NULL;
        if (waiting) {
            *map_slot(notes->arena, &notes->ahead, count) = NULL;
        }
        if (waiting && waiting->node) {
            make_due(notes, *waiting);
        }
    }
}
