#include "read/word/word.h"

#include "read/word/reader.h"
#include "read/word/restyled.h"
#include "read/word/tracked.h"

// A section's properties stand at its end, but say how it starts.
static void find_sections(WordReader *reader, const xmlNode *body) {
    Nodes paragraphs = {0};
    word_gather(reader, body, "p", &paragraphs);
    for (size_t i = 0; i <= paragraphs.len; i++) {
        const xmlNode *properties = xml_child(i < paragraphs.len ? xml_child(paragraphs.at[i], "pPr") : body, "sectPr");
        if (properties) {
            PUSH(reader->scratch, &reader->sections, (WordSection){properties, reader->sections.len ? SIZE_MAX : 0});
        }
    }
}

// The custom properties say whether emend wrote the file, and which of its tracked changes.
static Str read_own_properties(WordReader *reader, Strs *authors, NumberOrder *order) {
    const xmlNode *root = package_custom_properties(&reader->package);
    Str fingerprint = {0};
    for (xmlNode *node = root ? root->children : NULL; node; node = node->next) {
        const Str name = xml_attribute(node, "name");
        if (str_eq(name, S(OWN_PROPERTY_TEXT))) {
            fingerprint = xml_text(reader->lines->ctx->arena, xmlFirstElementChild(node));
        } else if (str_eq(name, S(OWN_PROPERTY_DECIMAL))) {
            *order = ORDER_DECIMAL;
        } else if (str_eq(name, S(OWN_PROPERTY_OUTLINE)) && reader->lines->options->uncounted) {
            report(reader->lines->ctx, (Where){lines_where(reader->lines).file, 0}, MSG_TRACKED_OUTLINE_DIFFERS);
        } else if (str_starts(name, S(OWN_PROPERTY_AUTHOR))) {
            PUSH(reader->scratch, authors, xml_text(reader->scratch, xmlFirstElementChild(node)));
        }
    }
    return fingerprint;
}

// False after reporting why the text cannot be read as the options ask.
static bool prepare(WordReader *reader, xmlNode *body, Declarations *declarations) {
    static const char *const NOTE_PARTS[] = {"footnotes.xml", "endnotes.xml"};
    Lines *lines = reader->lines;
    Tracking tracking = {reader->scratch, lines->options};
    NumberOrder order = ORDER_INTEGER;
    const Str fingerprint = read_own_properties(reader, &tracking.own, &order);
    reader->styles = styles_read(&reader->package, reader->scratch);
    reader->styles.by_emend = fingerprint.len > 0;
    if (declarations && fingerprint.len && reader->styles.has_own) {
        reader->declarations = declarations;
        reader->styles.takes_own = true;
        declarations->fingerprint = fingerprint;
        declarations->order = order;
        restore_headings(body);
    }
    tracking_settle(&tracking, body);
    for (size_t i = 0; i < COUNT_OF(NOTE_PARTS); i++) {
        xmlNode *root = package_part(&reader->package, NOTE_PARTS[i]);
        tracking_settle(&tracking, root);
        notes_index(&reader->notes, root);
    }
    notes_find_places(&reader->notes, body);
    find_sections(reader, body);
    return !lines->failed && tracking_check(lines->ctx, &tracking, (Where){lines_where(lines).file, 0});
}

void read_docx(Lines *lines, Str bytes, Declarations *declarations) {
    Arena scratch = {0};
    WordReader reader = {.lines = lines, .scratch = &scratch, .notes.arena = &scratch, .field.arena = &scratch};
    xmlNode *body = package_open(&reader.package, lines, bytes);
    lines->failed = !body || !prepare(&reader, body, declarations);
    if (!lines->failed) {
        word_read_blocks(&reader, body);
        word_end_line(&reader);
        settle_pages(lines, &reader.sections, reader.laid_out);
        for (size_t i = 0; i < lines->print->lines.len && !reader.has_headings; i++) {
            lines->print->lines.at[i].flags |= LINE_PLAIN;
        }
    }
    package_close(&reader.package);
    arena_free(&scratch);
}
