// Blocks as paragraphs, each in the style that says what it is, with the comments that stand at them.
#include "doc/flat.h"
#include "write/word/writer.h"

OwnStyle role_style(const Block *block) {
    static const OwnStyle STYLES[] = {
        [ROLE_RULE] = OWN_OTHER,      [ROLE_EXAMPLE] = OWN_EXAMPLE, [ROLE_NOTE] = OWN_NOTE,
        [ROLE_CONTENTS] = OWN_INDEX,  [ROLE_TERM] = OWN_TERM,       [ROLE_ATTACHED] = OWN_ATTACHED,
        [ROLE_COMMENTARY] = OWN_OTHER};
    return block->role == ROLE_CONTENTS && block->flags & BLOCK_IS_LISTING ? OWN_CONTENTS : STYLES[block->role];
}

static OwnStyle text_style(const Block *block) {
    if (role_style(block) != OWN_OTHER) {
        return role_style(block);
    }
    if (block->kind == BLOCK_ITEM) {
        return OWN_ITEM;
    }
    if (block->flags & BLOCK_IS_QUOTED) {
        return OWN_QUOTE;
    }
    return block->number.len ? OWN_RULE : OWN_BODY;
}

// OWN_OTHER for a heading, which has Word's own.
static OwnStyle style_of(const Block *block) {
    switch (block->kind) {
    case BLOCK_HEADING:
        return block->flags & BLOCK_IS_CLOSING ? OWN_CLOSING : OWN_OTHER;
    case BLOCK_CAPTION:
        return block->flags & BLOCK_IS_CORRECTION ? OWN_CORRECTION : OWN_CAPTION;
    case BLOCK_FOOTNOTE:
        return OWN_PAGE_NOTE;
    case BLOCK_VERBATIM:
        return OWN_VERBATIM;
    case BLOCK_PICTURE:
        return picture_fits_word(block) ? OWN_FIGURE : OWN_NO_PICTURE;
    case BLOCK_DIVIDER:
        return OWN_DIVIDER;
    default:
        return text_style(block);
    }
}

static bool leads_on(const WordWriter *writer, const Block *block) {
    const bool is_above_table = block->next && block->next->kind == BLOCK_TABLE;
    const bool is_label = block->spans && !block->spans->next && block->spans->flags & SPAN_IS_LABEL;
    const bool stands_beside = block->picture && block->picture->beside != BESIDE_NOTHING;
    const bool opens_list =
        block->next && block->next->kind == BLOCK_ITEM && str_last(block_text(writer->arena, block, STAGE_NOW)) == ':';
    return is_above_table || is_label || stands_beside || opens_list;
}

static void add_indent(xmlNode *properties, int64_t left, int64_t hanging) {
    xmlNode *indent = xml_add(properties, "w:ind");
    xml_set_int(indent, "w:left", left);
    xml_set_int(indent, "w:hanging", hanging);
}

// The elements stand in the order that Word insists on.
static void add_look(WordWriter *writer, xmlNode *properties, const Block *block, size_t list) {
    const OwnStyle style = style_of(block);
    const int64_t level = MIN(MAX(block->level, 1), LIST_LEVELS);
    add_style(properties, "w:pStyle",
              style ? str_of(own_style_name(style)) : str_format(writer->arena, "heading %d", (int)level));
    if (leads_on(writer, block)) {
        xml_add(properties, "w:keepNext");
    }
    if (list) {
        xmlNode *numbering = xml_add(properties, "w:numPr");
        word_add_int(numbering, "w:ilvl", level - 1);
        word_add_int(numbering, "w:numId", (int64_t)list);
    }
    if (block->flags & BLOCK_IS_QUOTED && style != OWN_QUOTE) {
        xmlNode *bar = word_add(xml_add(properties, "w:pBdr"), "w:left", "single");
        xml_set(bar, "w:sz", S("12"));
        xml_set(bar, "w:space", S("8"));
        xml_set(bar, "w:color", S("A6B1BF"));
    }
    if (block->kind == BLOCK_ITEM && !list) {
        add_indent(properties, (level + 1) * OWN_INDENT, OWN_INDENT);
    } else if ((style == OWN_RULE || style == OWN_BODY) && rule_depth(block)) {
        add_indent(properties, rule_depth(block) * OWN_INDENT, 0);
    }
    if (style == OWN_FIGURE && block->picture->beside != BESIDE_NOTHING) {
        word_add(properties, "w:jc", block->picture->beside == BESIDE_LEFT ? "left" : "right");
    }
}

static void track_paragraph(WordWriter *writer, xmlNode *properties, Track track) {
    if (is_tracked(track)) {
        track_mark(writer, xml_add(properties, "w:rPr"), track);
    }
}

xmlNode *add_styled(WordWriter *writer, xmlNode *parent, OwnStyle style, Track track) {
    xmlNode *paragraph = xml_add(parent, "w:p");
    xmlNode *properties = xml_add(paragraph, "w:pPr");
    add_style(properties, "w:pStyle", str_of(own_style_name(style)));
    track_paragraph(writer, properties, track);
    return paragraph;
}

static ListPlace place_in_list(WordWriter *writer, const Block *block, bool may_count) {
    return block->kind == BLOCK_ITEM ? list_place(writer, block, may_count) : (ListPlace){0};
}

static void add_content(WordWriter *writer, xmlNode *paragraph, const Block *block, Track track, size_t skipped) {
    if (block->kind != BLOCK_PICTURE) {
        add_runs(writer, paragraph, block, track, skipped);
        return;
    }
    xmlNode *run = add_run(add_tracked(writer, paragraph, track), NULL);
    if (picture_fits_word(block)) {
        add_picture(writer, run, block);
    } else {
        const Str words = block_text(writer->arena, block, STAGE_NOW);
        add_run_text(run, str_format(writer->arena, "[%.*s]", FMT(words)), track.died != NULL);
    }
}

static WordPlace add_paragraph(WordWriter *writer, const Block *block, Track track) {
    const Block *former = map_get_pointer(&writer->copy.former, block);
    const ListPlace place = place_in_list(writer, block, !is_tracked(track) && !former);
    xmlNode *paragraph = xml_add(writer->body, "w:p");
    xmlNode *properties = xml_add(paragraph, "w:pPr");
    add_look(writer, properties, block, place.list);
    track_paragraph(writer, properties, track);
    if (former) {
        xmlNode *change = add_signed(writer, properties, "w:pPrChange", former->died);
        add_look(writer, xml_add(change, "w:pPr"), former, place_in_list(writer, former, false).list);
    }
    const size_t move = track.is_move ? open_move(writer, paragraph, block, track) : 0;
    const Str name = writer->bookmarks[block->id];
    const size_t bookmark = name.len ? open_bookmark(writer, paragraph, name) : 0;
    add_content(writer, paragraph, block, track, place.marker_length);
    if (bookmark) {
        close_bookmark(paragraph, bookmark);
    }
    if (move) {
        close_move(writer->body, move, track);
    }
    return writer->last = (WordPlace){paragraph, track};
}

// Returns the paragraph that a comment on the block belongs at, if it has one that stays.
static WordPlace add_block(WordWriter *writer, const Block *block) {
    const Track track = block_track(writer, block);
    const WordNote *note = map_get_pointer(&writer->notes, block);
    if (track.is_hidden || block->role == ROLE_COMMENTARY) {
        return (WordPlace){0};
    }
    if (note) {
        add_note_place(writer, note);
        return (WordPlace){0};
    }
    const WordPlace place =
        block->kind == BLOCK_TABLE ? add_table(writer, block, track) : add_paragraph(writer, block, track);
    return !track.died ? place : (WordPlace){0};
}

static bool opens_commentary(const Block *block) {
    const Block *above = block->prev;
    const bool continues = above && above->role == ROLE_COMMENTARY && above->born == block->born;
    return block->role == ROLE_COMMENTARY && block->born && !block->died && !continues;
}

// A comment on a paragraph that goes would go with it, so it stands at the last one above that stays.
static void add_comments(WordWriter *writer, const WordPlace *places, WordPlace first) {
    const Changes unplaced = changes_unplaced(writer->arena, writer->copy.doc);
    for (size_t i = 0; i < unplaced.len; i++) {
        comment_unapplied(writer, first, unplaced.at[i]);
    }
    WordPlace place = first;
    for (const Block *block = writer->copy.doc->first; block; block = block->next) {
        place = places[block->id].node ? places[block->id] : place;
        for (const Change *change = block->pending; change; change = change->next_pending) {
            comment_unapplied(writer, place, change);
        }
        const Changes changes = block_changes(writer->arena, block, writer->since);
        for (size_t i = 0; i < changes.len && block->role != ROLE_COMMENTARY; i++) {
            if (wants_source(writer, changes.at[i])) {
                comment_source(writer, place, changes.at[i]);
            }
        }
        if (opens_commentary(block)) {
            comment_commentary(writer, place, block);
        }
    }
}

void add_blocks(WordWriter *writer) {
    const Doc *doc = writer->copy.doc;
    WordPlace *places = NEW_ARRAY(writer->arena, WordPlace, (size_t)doc->block_count + 1);
    WordPlace first = {0};
    for (const Block *block = doc->first; block; block = block->next) {
        places[block->id] = add_block(writer, block);
        first = first.node ? first : places[block->id];
    }
    // Word can neither add nor remove the last paragraph's mark.
    if (!first.node || is_tracked(writer->last.track)) {
        xmlNode *end = add_styled(writer, writer->body, OWN_TABLE_GAP, (Track){0});
        first.node = first.node ? first.node : end;
    }
    if (writer->view != VIEW_CLEAN) {
        add_comments(writer, places, first);
    }
}
