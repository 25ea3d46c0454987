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

static CitedNote *place_of(const WordNotes *notes, const xmlNode *note) {
    const xmlNode *paragraph = xml_child(note, "p");
    for (const xmlNode *node = paragraph ? paragraph->children : NULL; node; node = node->next) {
        const Str count = bookmark_count(node, S(OWN_NOTE_BOOKMARK));
        if (count.len) {
            return map_get(&notes->ahead, count);
        }
    }
    return NULL;
}

size_t notes_cite(WordNotes *notes, const xmlNode *reference) {
    void **slot = map_slot(notes->arena, &notes->uncited, key_of(notes->arena, reference));
    if (!*slot) {
        return 0;
    }
    const bool is_typed = str_in(xml_attribute(reference, "customMarkFollows"), "1 true on");
    const CitedNote note = {*slot, is_typed ? 0 : ++notes->count};
    *slot = NULL;
    CitedNote *place = place_of(notes, note.node);
    if (place && !place->node) {
        *place = note;
    } else {
        PUSH(notes->arena, &notes->due, note);
    }
    return note.number;
}

static bool shows_something(const xmlNode *node) {
    return xml_is(node, "hyperlink") || xml_child(node, "t") || xml_child(node, "drawing") ||
           xml_child(node, "footnoteReference");
}

void notes_reach(WordNotes *notes, const xmlNode *paragraph, bool opening) {
    for (const xmlNode *node = paragraph->children; node && notes->ahead.len; node = node->next) {
        if (opening && shows_something(node)) {
            return;
        }
        const Str count = bookmark_count(node, S(OWN_PLACE_BOOKMARK));
        const CitedNote *waiting = count.len ? map_get(&notes->ahead, count) : NULL;
        if (waiting) {
            *map_slot(notes->arena, &notes->ahead, count) = NULL;
        }
        if (waiting && waiting->node) {
            PUSH(notes->arena, &notes->due, *waiting);
        }
    }
}
