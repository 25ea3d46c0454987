// All that is no part of the book's text stands in comments: unapplied edits, the sources of changes, and commentary.
#include "core/words.h"
#include "doc/flat.h"
#include "write/word/writer.h"

static xmlNode *add_line(xmlNode *comment) {
    xmlNode *paragraph = xml_add(comment, "w:p");
    add_style(xml_add(paragraph, "w:pPr"), "w:pStyle", S("annotation text"));
    return paragraph;
}

// Its id is the writer's latest.
static xmlNode *start_comment(WordWriter *writer, const Change *change, Str heading) {
    writer->comments = writer->comments ? writer->comments : part_text_root("w:comments");
    xmlNode *comment = add_signed(writer, writer->comments, "w:comment", change);
    xmlNode *paragraph = add_line(comment);
    xml_add(add_run(paragraph, "annotation reference"), "w:annotationRef");
    add_run_text(add_run(paragraph, "Strong"), heading, false);
    return comment;
}

static void say(WordWriter *writer, xmlNode *comment, const char *lead, Str text) {
    if (text.len) {
        const Strs words = split_words(writer->arena, text);
        const Str line = str_format(writer->arena, "%s%s", lead, str_join(writer->arena, &words, S(" ")).p);
        add_run_text(add_run(add_line(comment), NULL), line, false);
    }
}

static size_t describe_edit(WordWriter *writer, const Change *change, const char *lead) {
    const Str heading = str_format(writer->arena, "%s%s", lead, change_source(writer->arena, change).p);
    xmlNode *comment = start_comment(writer, change, heading);
    say(writer, comment, "", change_quote(change));
    say(writer, comment, "", change->message);
    say(writer, comment, "Fix: ", change->fix);
    say(writer, comment, "Why: ", change->fix_reason);
    return writer->annotations;
}

static xmlNode *add_end(xmlNode *parent, const char *name, size_t id) {
    xmlNode *node = xml_add(parent, name);
    xml_set_int(node, "w:id", (int64_t)id);
    return node;
}

// An attached note says itself where it is from.
bool wants_source(const WordWriter *writer, const Change *change) {
    if (!change || writer->commented[change->id] || change->layer->kind == LAYER_COMMENTARY) {
        return false;
    }
    return change->layer->unconfirmed || (writer->view == VIEW_MARKED && change->status != STATUS_ATTACHED);
}

size_t open_source(WordWriter *writer, xmlNode *paragraph, const Change *change) {
    writer->commented[change->id] = true;
    const size_t id = describe_edit(writer, change, "");
    add_end(paragraph, "w:commentRangeStart", id);
    return id;
}

// The reference comes and goes with its paragraph, which could not go while it held anything.
static void add_reference(WordWriter *writer, WordPlace place, size_t id) {
    place.track.is_move = false;
    add_end(add_run(add_tracked(writer, place.node, place.track), "annotation reference"), "w:commentReference", id);
}

void close_comment(WordWriter *writer, WordPlace place, size_t id) {
    add_end(place.node, "w:commentRangeEnd", id);
    add_reference(writer, place, id);
}

// A range within a new paragraph would cut its change in two for LibreOffice, which then rejects it wrongly.
void comment_source(WordWriter *writer, WordPlace place, const Change *change) {
    if (is_tracked(place.track)) {
        writer->commented[change->id] = true;
        add_reference(writer, place, describe_edit(writer, change, ""));
    } else {
        close_comment(writer, place, open_source(writer, place.node, change));
    }
}

static void cover_paragraph(WordWriter *writer, WordPlace place, size_t id) {
    xmlAddNextSibling(place.node->children, add_end(place.node, "w:commentRangeStart", id));
    close_comment(writer, place, id);
}

void comment_unapplied(WordWriter *writer, WordPlace place, const Change *change) {
    cover_paragraph(writer, place, describe_edit(writer, change, "NOT APPLIED: "));
}

void comment_commentary(WordWriter *writer, WordPlace place, const Block *first) {
    xmlNode *comment = start_comment(writer, first->born, attached_label(writer->arena, first));
    const size_t id = writer->annotations;
    for (const Block *block = first; block && block->role == ROLE_COMMENTARY && block->born == first->born;
         block = block->next) {
        add_run_text(add_run(add_line(comment), NULL), block_text(writer->arena, block, STAGE_NOW), false);
    }
    cover_paragraph(writer, place, id);
}
