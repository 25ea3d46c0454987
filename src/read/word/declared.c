#include "read/word/declared.h"

#include "doc/outline.h"
#include "shape/shaper.h"

#include <assert.h>

typedef struct Builder {
    Shaper shaper; // for building tables and pictures
    const Declared *declared;
    Block *open;        // the paragraph that the next line may go on with
    Span *last;         // its last span
    const Change *note; // that brought the attached prose being read, if any is
} Builder;

static uint16_t usual_style(uint16_t style) {
    const OwnStyle own = (OwnStyle)(style >> OWN_STYLE_SHIFT);
    style &= (1 << OWN_STYLE_SHIFT) - 1;
    return style | (own == OWN_RAISED ? STYLE_SUPER : 0) | (own == OWN_LOWERED ? STYLE_SUB : 0);
}

static OwnStyle own_style_at(const Line *line, size_t at) { return (OwnStyle)(style_at(line, at) >> OWN_STYLE_SHIFT); }

// Where the words in that style end that start at `at`, with the space after them.
static size_t own_style_end(const Line *line, size_t at, OwnStyle style) {
    for (size_t i = 0; i < line->run_count; i++) {
        const Run *run = &line->runs[i];
        if (run->from <= at && at < run->to && run->style >> OWN_STYLE_SHIFT == style) {
            at = run->to + (str_at(line->text, run->to) == ' ');
        }
    }
    return at;
}

static void add_span(Builder *builder, Span span) {
    builder->last = span_insert(builder->shaper.doc, builder->open, builder->last, &span);
}

static void add_spans(Builder *builder, uint32_t at, size_t from, size_t to, uint16_t flags) {
    const Line *line = &builder->shaper.lines[at];
    for (size_t i = 0; from < to;) {
        while (i < line->run_count && line->runs[i].to <= from) {
            i++;
        }
        const Run next = i < line->run_count ? line->runs[i] : (Run){(uint32_t)to, (uint32_t)to};
        const Run run = next.from <= from ? next : (Run){.to = next.from};
        const size_t end = MIN(to, (size_t)run.to);
        add_span(builder, (Span){.text = str_slice(line->text, from, end),
                                 .link = run.link,
                                 .line = builder->open->born ? NO_LINE : at,
                                 .offset = (uint32_t)from,
                                 .style = usual_style(run.style),
                                 .flags = flags});
        from = end;
    }
}

static const Layer *layer_named(Doc *doc, Str name) {
    for (size_t i = 0; i < doc->layers.len; i++) {
        if (str_eq(doc->layers.at[i]->name, name)) {
            return doc->layers.at[i];
        }
    }
    // Not a sheet's, since the book would then go by the name of the last that left a note.
    return doc_add_layer(doc, &(Layer){.kind = LAYER_COMMENTARY, .name = name, .file = doc->print.files.at[0].path});
}

// "[Clarification, 1991-07] " opens a note. Returns the label's length, or 0.
static size_t take_label(Builder *builder, const Line *line) {
    Doc *doc = builder->shaper.doc;
    const size_t close = str_rfind_char(str_slice(line->text, 0, own_style_end(line, 0, OWN_LABEL)), ']');
    if (close == NOT_FOUND || line->text.p[0] != '[') {
        return 0;
    }
    const Str words = str_slice(line->text, 1, close);
    const size_t comma = str_rfind_char(words, ',');
    const bool has_label = comma != NOT_FOUND && comma > 0 && str_at(words, comma + 1) == ' ';
    builder->note =
        doc_add_change(doc, &(Change){.layer = layer_named(doc, has_label ? str_from(words, comma + 2) : words),
                                      .status = STATUS_ATTACHED,
                                      .where = line_where(&doc->print, line),
                                      .label = has_label ? str_slice(words, 0, comma) : S("")});
    return close + 1 + (str_at(line->text, close + 1) == ' ');
}

// The style says what the opening is, but the words say how long it is: what is typed beside it takes its style too.
static Lead declared_lead(const Line *line, const Declared *declared) {
    const bool is_heading = line->kind == LINE_HEADING;
    const OwnStyle opening = own_style_at(line, 0);
    const bool says_number = opening == OWN_NUMBER || opening == OWN_HEADING_NUMBER;
    if (opening == OWN_PLAIN) {
        return (Lead){0};
    }
    Lead lead = lead_of(line, is_heading);
    lead = says_number && !lead.kind ? lead_of(line, !is_heading) : lead;
    if (opening == OWN_MARKER && lead.kind == LEAD_NUMBER && lead.parts == 1) {
        lead.kind = LEAD_DIGIT;
    } else if (lead.kind && (says_number || (declared->style == OWN_RULE && lead.kind == LEAD_NUMBER))) {
        lead.kind = lead.kind == LEAD_DIGIT || lead.kind == LEAD_NUMBER ? LEAD_NUMBER : lead.kind;
    } else if (lead.kind == LEAD_NUMBER && !lead.certain && !declared->is_counted) {
        lead = (Lead){0};
    }
    return lead;
}

static size_t title_end(const Line *line, const Declared *declared, size_t from) {
    const OwnStyle opening = own_style_at(line, 0);
    if (opening != OWN_OTHER || declared->is_counted) {
        return own_style_end(line, from, OWN_TITLE);
    }
    return run_in_end(line, from, ends_paragraph(line), false);
}

static BlockKind kind_of(const Line *line, const Declared *declared) {
    if (line->kind == LINE_HEADING || line->kind == LINE_DIVIDER) {
        return line->kind == LINE_HEADING ? BLOCK_HEADING : BLOCK_DIVIDER;
    }
    if (line->kind == LINE_FOOTNOTE || declared->style == OWN_PAGE_NOTE) {
        return BLOCK_FOOTNOTE;
    }
    if (line->kind == LINE_CAPTION || declared->style == OWN_VERBATIM) {
        return line->kind == LINE_CAPTION ? BLOCK_CAPTION : BLOCK_VERBATIM;
    }
    return line->kind == LINE_BULLET ? BLOCK_ITEM : BLOCK_PARAGRAPH;
}

static Role styled_role(OwnStyle style) {
    static const Role ROLES[OWN_STYLES] = {
        [OWN_EXAMPLE] = ROLE_EXAMPLE,   [OWN_NOTE] = ROLE_NOTE,      [OWN_TERM] = ROLE_TERM,
        [OWN_CONTENTS] = ROLE_CONTENTS, [OWN_INDEX] = ROLE_CONTENTS, [OWN_ATTACHED] = ROLE_ATTACHED};
    return ROLES[style];
}

// `is_attached` says that the block comes right after a note's label, and so belongs to it whatever its style.
static void add_block(Builder *builder, Block *block, uint32_t at, bool is_attached) {
    const Declared *declared = &builder->declared[at];
    Doc *doc = builder->shaper.doc;
    block->role = (uint8_t)(block->number.len ? ROLE_RULE : is_attached ? ROLE_ATTACHED : styled_role(declared->style));
    builder->note = block->role == ROLE_ATTACHED ? builder->note : NULL;
    block->born = builder->note;
    block->role = block->role == ROLE_ATTACHED && !block->born ? ROLE_RULE : block->role;
    block->flags |= builder->shaper.lines[at].flags & LINE_QUOTED ? BLOCK_IS_QUOTED : 0;
    block->flags |= declared->style == OWN_CONTENTS ? BLOCK_IS_LISTING : 0;
    block->flags |= declared->style == OWN_CLOSING ? BLOCK_IS_CLOSING : 0;
    block_insert(doc, NULL, doc->last, block);
}

static bool awaits_note(const Builder *builder) {
    const Block *last = builder->shaper.doc->last;
    return builder->note && (!last || last->born != builder->note);
}

static void add_paragraph(Builder *builder, uint32_t at) {
    Shaper *shaper = &builder->shaper;
    const Line *line = &shaper->lines[at];
    const Declared *declared = &builder->declared[at];
    const size_t label = take_label(builder, line);
    if (label && label == line->text.len) {
        return;
    }
    Block *block = builder->open = block_new(shaper->doc, kind_of(line, declared));
    const bool may_lead = block->kind <= BLOCK_ITEM && styled_role(declared->style) != ROLE_CONTENTS;
    const Lead lead = may_lead && !label ? declared_lead(line, declared) : (Lead){0};
    if (block->kind == BLOCK_PARAGRAPH && (lead_is_marker(&lead) || (lead.kind && declared->style == OWN_ITEM))) {
        block->kind = BLOCK_ITEM;
    }
    if (block->kind == BLOCK_HEADING || block->kind == BLOCK_ITEM) {
        block->level = MAX(line->level ? line->level : declared->depth, 1);
    }
    if (lead.kind == LEAD_NUMBER) {
        block->number = lead.bare;
    }
    add_block(builder, block, at, awaits_note(builder));
    if (block->kind == BLOCK_PARAGRAPH && block->role == ROLE_RULE && !lead.kind) {
        block->role = (uint8_t)labelled_role(line->text);
    }
    const size_t words = label + lead.length;
    const size_t body = may_lead && block->kind != BLOCK_HEADING ? title_end(line, declared, words) : words;
    builder->last = NULL;
    add_spans(builder, at, label, words, lead.kind == LEAD_NUMBER ? SPAN_NUMBER : SPAN_MARKER);
    add_spans(builder, at, words, body, SPAN_TITLE);
    add_spans(builder, at, body, line->text.len, 0);
}

static void add_picture(Builder *builder, uint32_t at) {
    Block *block = build_picture(&builder->shaper, at);
    if (!block->picture) {
        block->picture = NEW(builder->shaper.doc->arena, Picture);
        block->spans->text = str_trim_set(block->spans->text, "[]");
        block->spans = block->spans->text.len ? block->spans : NULL;
    }
    block_insert(builder->shaper.doc, NULL, builder->shaper.doc->last, block);
}

static void correct_picture(Doc *doc, Str correction) {
    Picture *picture = NEW(doc->arena, Picture);
    *picture = *doc->last->picture;
    picture->correction = correction;
    doc->last->picture = picture;
}

// Returns the count of its lines, or 0 after reporting a limit.
static uint32_t add_table(Builder *builder, uint32_t at) {
    Shaper *shaper = &builder->shaper;
    uint32_t end = at + 1;
    while (end < shaper->count && shaper->lines[end].kind == LINE_ROW && builder->declared[end].continues) {
        end++;
    }
    Block *table = build_block(shaper, &(Group){at, end - 1, end - at, .kind = BLOCK_TABLE});
    if (!table) {
        return 0;
    }
    for (const Block *block = table; block; block = block_walk_within(table, block)) {
        for (Span *span = block->spans; span; span = span->next) {
            span->style = usual_style(span->style);
        }
    }
    add_block(builder, table, at, awaits_note(builder));
    return end - at;
}

static uint32_t add_lines(Builder *builder, uint32_t at) {
    Doc *doc = builder->shaper.doc;
    const Line *line = &builder->shaper.lines[at];
    const Declared *declared = &builder->declared[at];
    if (line->kind == LINE_ROW) {
        return add_table(builder, at);
    }
    if (line->kind == LINE_PICTURE || (declared->style == OWN_NO_PICTURE && str_at(line->text, 0) == '[')) {
        add_picture(builder, at);
    } else if (declared->style == OWN_CORRECTION && doc->last && doc->last->picture) {
        correct_picture(doc, line->text);
    } else if (declared->continues && builder->last) {
        if (declared->joint.len) {
            add_span(builder, (Span){.text = declared->joint, .line = builder->last->line});
        }
        add_spans(builder, at, 0, line->text.len, 0);
    } else {
        builder->last = NULL;
        add_paragraph(builder, at);
    }
    return 1;
}

Doc *declared_doc(Ctx *ctx, const Print *print, const Declarations *declarations) {
    assert(declarations->lines.len == print->lines.len);
    Arena scratch = {0};
    Doc *doc = doc_new(ctx->arena, print);
    const uint32_t count = (uint32_t)print->lines.len;
    Builder builder = {{ctx, doc, &scratch, print->lines.at, print->lines.at, .count = count}, declarations->lines.at};
    builder.shaper.listed = NEW_ARRAY(&scratch, uint8_t, count + 1);
    uint32_t at = 0;
    for (uint32_t taken = 1; at < count && taken; at += taken) {
        taken = add_lines(&builder, at);
    }
    doc->order = declarations->order;
    arena_free(&scratch);
    if (at < count) {
        return NULL;
    }
    outline_build(doc);
    find_cover(doc);
    return doc;
}
