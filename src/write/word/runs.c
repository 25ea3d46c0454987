// A block's spans as runs, within their links and tracked changes.
#include "doc/flat.h"
#include "write/word/writer.h"

// Spans that can share a run.
typedef struct Stint {
    Buf text;
    Track track;
    const Link *link;
    const WordNote *note; // whose mark it is
    OwnStyle named;
    uint16_t style;
} Stint;

typedef VEC(Stint) Stints;

// A comment that is open, and the last stint that it covers.
typedef struct SourceNote {
    size_t id, last;
} SourceNote;

// A style's id is its name without spaces, as Word makes it: "heading 1" gives "Heading1".
void add_style(xmlNode *properties, const char *element, Str name) {
    char id[32] = {0};
    for (size_t i = 0, length = 0; i < name.len && length + 1 < sizeof id; i++) {
        if (is_alnum(name.p[i])) {
            id[length++] = (char)(is_alnum(str_at(name, i - 1)) ? name.p[i] : to_upper(name.p[i]));
        }
    }
    word_add(properties, element, id);
}

xmlNode *add_run(xmlNode *parent, const char *style_name) {
    xmlNode *run = xml_add(parent, "w:r");
    if (style_name) {
        add_style(xml_add(run, "w:rPr"), "w:rStyle", str_of(style_name));
    }
    return run;
}

void add_run_text(xmlNode *run, Str text, bool is_deleted) {
    for (size_t from = 0, to = 0; from < text.len; from = ++to) {
        while (to < text.len && !is_one_of(text.p[to], "\n\t")) {
            to++;
        }
        if (to > from) {
            xmlNode *node = xml_add(run, is_deleted ? "w:delText" : "w:t");
            xml_set(node, "xml:space", S("preserve"));
            xml_add_text(node, str_slice(text, from, to));
        }
        if (to < text.len) {
            xml_add(run, text.p[to] == '\n' ? "w:br" : "w:tab");
        }
    }
}

static void add_emphasis(xmlNode *run, uint16_t style) {
    static const struct { // in the order that Word insists on
        Style style;
        const char *element, *value;
    } SWITCHES[] = {{STYLE_BOLD, "w:b"},
                    {STYLE_ITALIC, "w:i"},
                    {STYLE_STRUCK, "w:strike"},
                    {STYLE_UNDERLINE, "w:u", "single"},
                    {STYLE_SUPER, "w:vertAlign", "superscript"},
                    {STYLE_SUB, "w:vertAlign", "subscript"}};
    style &= (uint16_t) ~(style & STYLE_SUPER ? STYLE_SUB : 0);
    for (size_t i = 0; i < COUNT_OF(SWITCHES); i++) {
        if (style & SWITCHES[i].style) {
            word_add(run->children ? run->children : xml_add(run, "w:rPr"), SWITCHES[i].element, SWITCHES[i].value);
        }
    }
}

static OwnStyle named_style(const Block *block, const Span *span) {
    if (span->flags & SPAN_IS_LABEL) {
        return OWN_LABEL;
    }
    if (span->flags & SPAN_NUMBER) {
        const OwnStyle style = block->kind == BLOCK_HEADING ? OWN_HEADING_NUMBER : OWN_NUMBER;
        return block->number.len ? style : OWN_PLAIN;
    }
    if (span->flags & (SPAN_MARKER | SPAN_TITLE)) {
        return span->flags & SPAN_MARKER ? OWN_MARKER : OWN_TITLE;
    }
    if (span->style & STYLE_MARK) {
        return OWN_MARK;
    }
    if (span->style & (STYLE_SUPER | STYLE_SUB)) {
        return span->style & STYLE_SUPER ? OWN_RAISED : OWN_LOWERED;
    }
    return span->style & STYLE_CODE ? OWN_CODE : OWN_OTHER;
}

// The span that opens the block at that stage, if a reader would wrongly take it for a number, a marker or a title.
static const Span *misleading_span(Arena *scratch, const Block *block, Stage stage) {
    const Flat flat = flat_of(scratch, block, stage);
    if (!flat.pieces.len || flat.pieces.at[0].span->flags & (SPAN_LEAD | SPAN_IS_LABEL)) {
        return NULL;
    }
    Line line = {.text = str_trim(str_slice(flat.text, 0, str_find_char(flat.text, '\n')))};
    Run *runs = NEW_ARRAY(scratch, Run, flat.pieces.len);
    for (size_t i = 0; i < flat.pieces.len && flat.pieces.at[i].at < line.text.len; i++) {
        const Piece *piece = &flat.pieces.at[i];
        const size_t end = MIN(piece->at + piece->span->text.len, line.text.len);
        if (piece->span->style) {
            runs[line.run_count++] = (Run){(uint32_t)piece->at, (uint32_t)end, piece->span->style};
        }
    }
    line.runs = runs;
    return line.text.len && own_seems_to_lead(&line, block->kind == BLOCK_HEADING) ? flat.pieces.at[0].span : NULL;
}

static bool can_share_run(const Stint *a, const Stint *b) {
    const bool same_track = a->track.born == b->track.born && a->track.died == b->track.died;
    return same_track && a->link == b->link && a->named == b->named && a->style == b->style && !a->note && !b->note;
}

static void add_text(Arena *scratch, Stints *stints, Stint stint, Str text) {
    if (!text.len) {
        return;
    }
    if (!stints->len || !can_share_run(&LAST(stints), &stint)) {
        stint.text.arena = scratch;
        PUSH(scratch, stints, stint);
    }
    buf_add(&LAST(stints).text, text);
}

static Stints stints_of(Arena *scratch, const WordWriter *writer, const Block *block, Track track, size_t skipped) {
    const bool may_lead = block->kind <= BLOCK_ITEM && block->role != ROLE_CONTENTS;
    const Span *misleads_now = may_lead ? misleading_span(scratch, block, STAGE_NOW) : NULL;
    const Span *misled = may_lead && writer->since != STAGE_NOW ? misleading_span(scratch, block, writer->since) : NULL;
    Stints stints = {0};
    for (const Span *span = block->spans; span; span = span->next) {
        Stint stint = {.track = track_of(writer, track, span->born, span->died),
                       .note = map_get_pointer(&writer->notes, span),
                       .named = named_style(block, span),
                       .style = span->style};
        if (stint.track.is_hidden) {
            continue;
        }
        const bool may_link = !stint.track.died && !stint.note && !(span->flags & SPAN_NUMBER);
        stint.link = may_link && link_leads_on(writer, span->link) ? span->link : NULL;
        Str text = str_from(span->text, skipped);
        skipped -= span->text.len - text.len;
        if ((span == misleads_now || span == misled) && !stint.note) {
            Stint opening = stint;
            opening.named = OWN_PLAIN;
            const Str word = str_slice(text, 0, MAX(str_find_char(text, ' '), 1));
            add_text(scratch, &stints, opening, word);
            text = str_from(text, word.len);
        }
        add_text(scratch, &stints, stint, text);
    }
    return stints;
}

static const char *style_name_of(const Stint *stint) {
    if (stint->named != OWN_OTHER) {
        return own_style_name(stint->named);
    }
    if (!stint->link) {
        return NULL;
    }
    return stint->link->kind == LINK_URL ? "Hyperlink" : own_style_name(OWN_CITATION);
}

// A tracked change cannot hold a w:hyperlink, and a footnote has no relationships: there a link is a field.
static void add_stint(WordWriter *writer, xmlNode *paragraph, Stint *stint) {
    const bool is_field = stint->link && (is_tracked(stint->track) || writer->in_note);
    xmlNode *within = stint->link && !is_field ? add_hyperlink(writer, paragraph, stint->link)
                                               : add_tracked(writer, paragraph, stint->track);
    if (is_field) {
        open_field(within, link_field(writer, stint->link));
    }
    xmlNode *run = add_run(within, style_name_of(stint));
    add_emphasis(run, stint->style);
    add_run_text(run, buf_str(&stint->text), stint->track.died && !stint->track.is_move);
    if (is_field) {
        close_field(within);
    }
}

// An item's text starts at the tab stop of its hanging indent.
static void hang_marker(const Block *block, const Stints *stints) {
    for (size_t i = 0; block->kind == BLOCK_ITEM && i + 1 < stints->len; i++) {
        Stint *stint = &stints->at[i];
        if (stint->named == OWN_MARKER && str_last(buf_str(&stint->text)) == ' ') {
            stint->text.p[stint->text.len - 1] = '\t';
        }
    }
}

// The last of the stints from `first` on that a change made without a break.
static size_t last_made_by(const Stints *stints, size_t first, const Change *change) {
    while (first + 1 < stints->len) {
        const Track next = stints->at[first + 1].track;
        if (next.born != change && next.died != change) {
            break;
        }
        first++;
    }
    return first;
}

void add_runs(WordWriter *writer, xmlNode *paragraph, const Block *block, Track track, size_t skipped_bytes) {
    Arena scratch = {0};
    const Stints stints = stints_of(&scratch, writer, block, track, skipped_bytes);
    hang_marker(block, &stints);
    VEC(SourceNote) sources = {0};
    for (size_t i = 0; i < stints.len; i++) {
        Stint *stint = &stints.at[i];
        const Change *const changes[] = {stint->track.born, stint->track.died};
        for (size_t j = 0; j < COUNT_OF(changes); j++) {
            if (!is_tracked(track) && wants_source(writer, changes[j])) {
                const size_t id = open_source(writer, paragraph, changes[j]);
                PUSH(&scratch, &sources, (SourceNote){id, last_made_by(&stints, i, changes[j])});
            }
        }
        if (stint->note) {
            add_note_reference(writer, paragraph, stint->note);
        } else {
            add_stint(writer, paragraph, stint);
        }
        while (sources.len && LAST(&sources).last <= i) {
            close_comment(writer, (WordPlace){paragraph, track}, sources.at[--sources.len].id);
        }
    }
    arena_free(&scratch);
}
