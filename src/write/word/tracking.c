// A document's history as Word's tracked changes: who made each and when, and which are moves.
#include "core/path.h"
#include "core/pattern.h"
#include "core/unicode.h"
#include "core/words.h"
#include "doc/flat.h"
#include "write/word/writer.h"

static bool is_shown_as_change(const WordWriter *writer, const Change *change) {
    return change && change->layer->stage > writer->since;
}

Track track_of(const WordWriter *writer, Track outer, const Change *born, const Change *died) {
    Track track = outer;
    track.born = is_shown_as_change(writer, born) ? born : outer.born;
    track.died = died ? died : outer.died;
    if (track.died) {
        const bool was_never_seen = track.born && track.born->layer->stage >= track.died->layer->stage;
        track.is_hidden |= was_never_seen || !is_shown_as_change(writer, track.died);
    }
    return track;
}

Track block_track(const WordWriter *writer, const Block *block) {
    Track track = track_of(writer, (Track){.is_move = writer->moves[block->id] != 0}, block->born, block->died);
    track.is_whole = is_tracked(track);
    return track;
}

// Word's move is of the very same words, and holds no other change.
static bool is_plain_move(const WordWriter *writer, const Block *from, const Block *to) {
    Arena *arena = writer->arena;
    if (!is_shown_as_change(writer, from->died) || to->born != from->died || !from->spans) {
        return false;
    }
    const bool is_only_change =
        block_changes(arena, from, writer->since).len == 1 && block_changes(arena, to, writer->since).len == 1;
    return is_only_change && !to->died && from->kind != BLOCK_PICTURE && !writer->moves[to->id] &&
           str_eq(block_text(arena, from, writer->since), block_text(arena, to, STAGE_NOW));
}

void find_moves(WordWriter *writer) {
    const Doc *doc = writer->copy.doc;
    writer->moves = NEW_ARRAY(writer->arena, uint32_t, (size_t)doc->block_count + 1);
    for (const Block *block = doc->first; block; block = block->next) {
        if (block->moved_to && is_plain_move(writer, block, block->moved_to)) {
            writer->moves[block->id] = writer->moves[block->moved_to->id] = block->id;
        }
    }
}

// "7.4 (errata.txt)". Word keeps no longer names than these.
static Str author_of(Arena *arena, const Layer *layer) {
    enum { LONGEST_NAME = 50 };
    const Str file = path_name(layer->file);
    Str name = file.len ? file : layer->name;
    if (file.len && layer->name.len && !str_eq(layer->name, path_stem(file))) {
        name = str_format(arena, "%.*s (%.*s)", FMT(layer->name), FMT(file));
    }
    name = single_spaced(arena, name, false);
    return name.len ? utf8_shorten(arena, name, LONGEST_NAME) : S("emend");
}

// A sheet may give only its year or month. Noon is the same day in most time zones.
// LibreOffice runs changes of one author and minute together, even across a paragraph's mark that neither touched.
// So those to whole paragraphs have another minute, or Word's own stand-in for no date.
static Str moment_of(Arena *arena, Str date, bool is_whole) {
    PATTERN(DATE, "([12]\\d{3})(?:-(0[1-9]|1[0-2])(?:-(0[1-9]|[12]\\d|3[01]))?)?");
    Groups found;
    if (!pattern_is(&DATE, date, &found)) {
        return is_whole ? S("1900-01-01T00:00:00Z") : S("");
    }
    const Str month = found.at[2].len ? found.at[2] : S("01");
    const Str day = found.at[3].len ? found.at[3] : S("01");
    return str_format(arena, "%.*s-%.*s-%.*sT12:0%d:00Z", FMT(found.at[1]), FMT(month), FMT(day), is_whole ? 5 : 0);
}

static xmlNode *add_dated(WordWriter *writer, xmlNode *parent, const char *name, const Change *change, bool is_whole) {
    const Str author = author_of(writer->arena, change->layer);
    if (!strs_have(&writer->authors, author)) {
        PUSH(writer->arena, &writer->authors, author);
    }
    xmlNode *node = xml_add(parent, name);
    xml_set_int(node, "w:id", (int64_t)++writer->annotations);
    xml_set(node, "w:author", author);
    xml_set(node, "w:date", moment_of(writer->arena, change->layer->date, is_whole));
    return node;
}

xmlNode *add_signed(WordWriter *writer, xmlNode *parent, const char *name, const Change *change) {
    return add_dated(writer, parent, name, change, false);
}

static const char *arrival_name(Track track) { return track.is_move ? "w:moveTo" : "w:ins"; }
static const char *removal_name(Track track) { return track.is_move ? "w:moveFrom" : "w:del"; }

xmlNode *add_tracked(WordWriter *writer, xmlNode *paragraph, Track track) {
    xmlNode *within =
        track.born ? add_dated(writer, paragraph, arrival_name(track), track.born, track.is_whole) : paragraph;
    return track.died ? add_dated(writer, within, removal_name(track), track.died, track.is_whole) : within;
}

void track_mark(WordWriter *writer, xmlNode *properties, Track track) {
    if (track.born) {
        add_dated(writer, properties, arrival_name(track), track.born, track.is_whole);
    }
    if (track.died) {
        add_dated(writer, properties, removal_name(track), track.died, track.is_whole);
    }
}

size_t open_move(WordWriter *writer, xmlNode *paragraph, const Block *block, Track track) {
    const Change *change = track.died ? track.died : track.born;
    xmlNode *node =
        add_dated(writer, paragraph, track.died ? "w:moveFromRangeStart" : "w:moveToRangeStart", change, true);
    xml_set(node, "w:name", str_format(writer->arena, "move%u", writer->moves[block->id]));
    return writer->annotations;
}

void close_move(xmlNode *parent, size_t id, Track track) {
    xml_set_int(xml_add(parent, track.died ? "w:moveFromRangeEnd" : "w:moveToRangeEnd"), "w:id", (int64_t)id);
}
