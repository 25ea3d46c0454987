// Items as Word's lists. A marker is left to Word's counting only where that is sure to give the same in the old text
// and the new; a rule's number never is, since it must not shift.
#include "core/pattern.h"
#include "doc/flat.h"
#include "read/lines.h"
#include "write/word/writer.h"

enum { MOST_LISTS = 2000 }; // Word holds few more
enum { BULLETS = 1 };       // the id of their list, after which come the counted ones

// The way of counting that has this marker, and its value there; 0 if it is past counting.
static int64_t first_value(Str bare, char *style) {
    int64_t value = 0;
    const bool is_capital = is_upper(bare.p[0]);
    if (str_to_int(bare, &value)) {
        *style = '1';
        return value;
    }
    if (bare.len > 1 || to_lower(bare.p[0]) == 'i') {
        *style = is_capital ? 'I' : 'i';
        return roman_value(bare);
    }
    *style = is_capital ? 'A' : 'a';
    return to_lower(bare.p[0]) - 'a' + 1;
}

static bool comes_next(Arena *arena, const CountedList *list, Str pattern, Str bare) {
    return str_eq(list->pattern, pattern) && str_eq(lines_counter(arena, list->next, list->style), bare);
}

// The id of the list that the marker goes on with or starts, or 0.
static size_t count_marker(WordWriter *writer, Str marker, uint8_t level) {
    PATTERN(MARKER, "(\\(?)(\\d{1,4}|[a-z]{1,5}|[A-Z]{1,5})([.)]) ");
    Arena *arena = writer->arena;
    Groups found;
    if (!pattern_is(&MARKER, marker, &found)) {
        return 0;
    }
    const Str pattern = str_format(arena, "%.*s%%%d%.*s", FMT(found.at[1]), level + 1, FMT(found.at[3]));
    size_t *open = &writer->open_lists[level];
    if (!*open || !comes_next(arena, &writer->lists.at[*open - 1], pattern, found.at[2])) {
        CountedList list = {.pattern = pattern, .level = level};
        list.start = list.next = first_value(found.at[2], &list.style);
        if (!list.start || writer->lists.len >= MOST_LISTS || !comes_next(arena, &list, pattern, found.at[2])) {
            return 0;
        }
        PUSH(arena, &writer->lists, list);
        *open = writer->lists.len;
    }
    writer->lists.at[*open - 1].next++;
    return BULLETS + *open;
}

ListPlace list_place(WordWriter *writer, const Block *item, bool may_count) {
    bool has_lead = false;
    for (const Span *span = item->spans; span; span = span->next) {
        if (span->flags & (SPAN_NUMBER | SPAN_MARKER)) {
            const Track track = track_of(writer, (Track){0}, span->born, span->died);
            has_lead = true;
            may_count &= span->flags & SPAN_MARKER && (track.is_hidden || !is_tracked(track));
        }
    }
    if (!has_lead) {
        return (ListPlace){BULLETS};
    }
    const Flat flat = flat_of(writer->arena, item, STAGE_NOW);
    const Str marker = str_slice(flat.text, 0, flat.title);
    may_count &= str_starts(flat_of(writer->arena, item, writer->since).text, marker);
    const size_t list =
        may_count ? count_marker(writer, marker, (uint8_t)(MIN(MAX(item->level, 1), LIST_LEVELS) - 1)) : 0;
    return (ListPlace){list, list ? marker.len : 0};
}

static void add_level(xmlNode *definition, int64_t level, const CountedList *list) {
    static const char *const FORMATS[] = {"decimal", "lowerLetter", "upperLetter", "lowerRoman", "upperRoman"};
    xmlNode *node = xml_add(definition, "w:lvl");
    xml_set_int(node, "w:ilvl", level);
    word_add_int(node, "w:start", list ? list->start : 1);
    word_add(node, "w:numFmt", list ? FORMATS[str_find_char(S("1aAiI"), list->style)] : "bullet");
    word_add(node, "w:lvlText", list ? list->pattern.p : level % 2 ? "–" : "•");
    word_add(node, "w:lvlJc", "left");
    xmlNode *indent = xml_add(xml_add(node, "w:pPr"), "w:ind");
    xml_set_int(indent, "w:left", (level + 2) * OWN_INDENT);
    xml_set_int(indent, "w:hanging", OWN_INDENT);
}

// Each list has a definition to itself, since those that share one share their count.
Str numbering_part(const WordWriter *writer) {
    xmlNode *root = part_text_root("w:numbering");
    const size_t last = BULLETS + writer->lists.len;
    for (size_t id = BULLETS; id <= last; id++) {
        const CountedList *list = id > BULLETS ? &writer->lists.at[id - BULLETS - 1] : NULL;
        xmlNode *definition = xml_add(root, "w:abstractNum");
        xml_set_int(definition, "w:abstractNumId", (int64_t)id);
        word_add(definition, "w:nsid", str_format(writer->arena, "%08zX", 0x0E000000 + id).p);
        word_add(definition, "w:multiLevelType", "hybridMultilevel");
        for (int64_t level = 0; level < LIST_LEVELS; level++) {
            add_level(definition, level, list && list->level == level ? list : NULL);
        }
    }
    for (size_t id = BULLETS; id <= last; id++) {
        xmlNode *use = xml_add(root, "w:num");
        xml_set_int(use, "w:numId", (int64_t)id);
        word_add_int(use, "w:abstractNumId", (int64_t)id);
    }
    return part_bytes(writer->arena, root);
}
