#include "doc/count.h"

#include "core/pattern.h"
#include "core/suggest.h"
#include "doc/figure.h"
#include "doc/outline.h"

#include <stdlib.h>

enum { LONGEST_TYPE_LINE = 60 };

struct PageIndex {
    const Doc *doc;
    Paragraph *pages; // all that is printed on each
    Map labels;       // to the entry of `pages`
};

static void widen(uint32_t *first, uint32_t *last, uint32_t line) {
    *last = *first == NO_LINE ? line : MAX(*last, line);
    *first = MIN(*first, line);
}

static bool is_within(const Span *span, uint32_t low, uint32_t high) {
    return span->line != NO_LINE && span->line >= low && span->line <= high;
}

// The same as block_line_range, for the lines in [low, high] only.
static bool lines_within(const Block *block, uint32_t low, uint32_t high, uint32_t *first, uint32_t *last) {
    *first = *last = NO_LINE;
    for (const Block *part = block; part; part = block_walk_within(block, part)) {
        for (const Span *span = part->spans; span; span = span->next) {
            if (is_within(span, low, high)) {
                widen(first, last, span->line);
            }
        }
    }
    return *first != NO_LINE;
}

bool block_line_range(const Block *block, uint32_t *first, uint32_t *last) {
    return lines_within(block, 0, NO_LINE, first, last);
}

bool block_is_title(const Block *block) {
    if (block->kind == BLOCK_HEADING) {
        return true;
    }
    const Span *span = block->spans;
    while (span && (span->flags & SPAN_LEAD || span->born)) {
        span = span->next;
    }
    return block->spans && !span && !block->born && block->kind == BLOCK_PARAGRAPH;
}

static void extend(Paragraph *extent, Block *block, uint32_t line) {
    if (!extent->first) {
        *extent = (Paragraph){block, block, line, line};
    }
    extent->last = block;
    widen(&extent->first_line, &extent->last_line, line);
}

PageIndex *page_index_build(Arena *arena, const Doc *doc) {
    const Print *print = &doc->print;
    PageIndex *index = NEW(arena, PageIndex);
    index->doc = doc;
    index->pages = NEW_ARRAY(arena, Paragraph, print->pages.len + 1);
    for (size_t i = print->pages.len; i-- > 0;) {
        if (print->pages.at[i].label.len) {
            *map_slot(arena, &index->labels, print->pages.at[i].label) = &index->pages[i];
        }
    }
    for (const Block *block = doc->first; block; block = block_walk(block)) {
        for (const Span *span = block->spans; span; span = span->next) {
            if (span->line < print->lines.len) {
                extend(&index->pages[print->lines.at[span->line].page], block_top(block), span->line);
            }
        }
    }
    return index;
}

size_t page_find(const PageIndex *index, Str label) {
    const Paragraph *page = map_get(&index->labels, label);
    return page ? (size_t)(page - index->pages) : NOT_FOUND;
}

bool page_extent(const PageIndex *index, size_t page, uint8_t column, Paragraph *extent) {
    *extent = page < index->doc->print.pages.len ? index->pages[page] : (Paragraph){0};
    if (!extent->first || column == 0) {
        return extent->first != NULL;
    }
    uint32_t low = NO_LINE;
    uint32_t high = NO_LINE;
    bool has_columns = false;
    for (uint32_t line = extent->first_line; line <= extent->last_line; line++) {
        const uint8_t its = index->doc->print.lines.at[line].column;
        has_columns = has_columns || its > 1;
        if (MAX(its, 1) == column && (its > 0 || low == NO_LINE || high + 1 == line)) {
            widen(&low, &high, line);
        }
    }
    if (!has_columns) {
        return true;
    }
    Paragraph found = {0};
    for (Block *block = extent->first; low != NO_LINE && block != extent->last->next; block = block->next) {
        uint32_t first;
        uint32_t last;
        if (lines_within(block, low, high, &first, &last)) {
            extend(&found, block, first);
            extend(&found, block, last);
        }
    }
    *extent = found;
    return found.first != NULL;
}

// The last printed character of a block, past any marks that close it; and the length of its printed text.
static char last_printed(const Block *block, size_t *length) {
    char last = 0;
    *length = 0;
    for (const Span *span = block->spans; span; span = span->next) {
        const Str text = span->born ? S("") : span->text;
        *length += text.len;
        for (size_t at = 0; at < text.len; at++) {
            last = (char)(is_alnum(text.p[at]) || is_one_of(text.p[at], ".,:;!?") ? text.p[at] : last);
        }
    }
    return last;
}

static bool starts_lower(const Block *block) {
    const Span *span = block->spans;
    while (span && span->born) {
        span = span->next;
    }
    return span && !span->flags && is_lower(span->text.p[0]);
}

static bool is_printed_paragraph(const Block *block) { return block && block->kind == BLOCK_PARAGRAPH && !block->born; }

static bool is_plain_paragraph(const Block *block) {
    return is_printed_paragraph(block) && block->spans && !(block->spans->flags & SPAN_LEAD);
}

static bool stands_aside(const Block *block) {
    return block->kind == BLOCK_FOOTNOTE || block->kind == BLOCK_CAPTION || block->kind == BLOCK_PICTURE;
}

static bool follows_heading(const Block *block) {
    const Block *before = text_before(block);
    return before && before->kind == BLOCK_HEADING;
}

bool block_is_type_line(const Block *block) {
    size_t length;
    if (!is_plain_paragraph(block) || !follows_heading(block) || !is_alnum(last_printed(block, &length))) {
        return false;
    }
    const bool italic = block->spans->style & STYLE_ITALIC;
    const Block *next = text_after(block);
    if (length > (italic ? 2 : 1) * LONGEST_TYPE_LINE || !next || starts_lower(next)) {
        return false;
    }
    return italic ? next->kind != BLOCK_HEADING : next->kind == BLOCK_PARAGRAPH;
}

size_t flat_prose_start(const Flat *flat) {
    if (!is_plain_paragraph(flat->block) || !follows_heading(flat->block)) {
        return flat->body;
    }
    for (size_t i = 0; i < flat->pieces.len; i++) {
        const Piece *piece = &flat->pieces.at[i];
        const bool italic = piece->span->style & STYLE_ITALIC;
        if (piece->span->line != flat->pieces.at[0].span->line) {
            const char last = str_last(str_trim(str_slice(flat->text, 0, piece->at)));
            const bool is_open = is_alnum(last) || last == ')';
            return is_open && is_upper(piece->span->text.p[0]) && !italic ? piece->at : flat->body;
        }
        if (!italic && str_trim(piece->span->text).len) {
            break;
        }
    }
    return flat->body;
}

bool block_resumes(const Block *block) {
    if (!is_plain_paragraph(block) || !starts_lower(block)) {
        return false;
    }
    const Block *before = block->prev;
    while (before && (before->born || stands_aside(before))) {
        before = before->prev;
    }
    size_t length;
    const bool prose = before && (before->kind == BLOCK_PARAGRAPH || before->kind == BLOCK_ITEM);
    return prose && !is_one_of(last_printed(before, &length), ".:;!?");
}

static bool is_counted(const Block *block, const Counting *counting) {
    if (!lives_at(block->born, block->died, counting->stage) || block_is_type_line(block) || block_is_remark(block)) {
        return false;
    }
    if (block_is_title(block) && block_is_head(block)) {
        return counting->headings;
    }
    return block->kind == BLOCK_PARAGRAPH || block->kind == BLOCK_ITEM || block->kind == BLOCK_VERBATIM;
}

// Whether a block is a bullet of the paragraph before it.
static bool continues(const Block *block, const Counting *counting) {
    if (block->kind != BLOCK_ITEM || block->number.len || counting->bullets) {
        return false;
    }
    const Block *before = block->prev;
    while (before && (stands_aside(before) || !lives_at(before->born, before->died, counting->stage))) {
        before = before->prev;
    }
    return before && is_counted(before, counting) && before->kind != BLOCK_HEADING;
}

// On the page, an example that starts a line but not a paragraph is a part of the one above.
static bool runs_on(const Doc *doc, const Block *block) {
    const Line *line = block->role == ROLE_EXAMPLE || block->role == ROLE_NOTE ? block_line(doc, block) : NULL;
    return line && line->gap == GAP_NONE && is_printed_paragraph(block) && text_before(block) &&
           !follows_heading(block);
}

// `paged` is the document if the extent is a page or column of it.
static Paragraphs count_paragraphs(Arena *arena, const Doc *paged, const Paragraph *extent, const Counting *counting,
                                   bool *carried) {
    Paragraphs found = {0};
    for (Block *block = extent->first; block && block != extent->last->next; block = block->next) {
        uint32_t first = NO_LINE;
        uint32_t last = NO_LINE;
        const bool anywhere = extent->last_line == NO_LINE;
        if (!is_counted(block, counting) ||
            (!lines_within(block, extent->first_line, extent->last_line, &first, &last) && !anywhere)) {
            continue;
        }
        const bool joins = continues(block, counting) || (paged ? runs_on(paged, block) : block_resumes(block));
        if (joins && found.len) {
            LAST(&found).last = block;
            LAST(&found).last_line = last == NO_LINE ? LAST(&found).last_line : last;
            continue;
        }
        if (found.len == 0) {
            uint32_t start;
            uint32_t end;
            *carried = joins || (block_line_range(block, &start, &end) && start < first);
        }
        PUSH(arena, &found, (Paragraph){block, block, first, last});
    }
    return found;
}

Paragraphs page_paragraphs(Arena *arena, const PageIndex *index, size_t page, uint8_t column,
                           const Counting *counting) {
    Paragraph extent;
    bool carried = false;
    if (!page_extent(index, page, column, &extent)) {
        return (Paragraphs){0};
    }
    const Paragraphs found = count_paragraphs(arena, index->doc, &extent, counting, &carried);
    if (carried && counting->skip_carried) {
        return (Paragraphs){found.at + 1, found.len - 1, found.len - 1};
    }
    return found;
}

Paragraphs range_paragraphs(Arena *arena, const Block *first, const Block *last, const Counting *counting) {
    bool carried = false;
    const Paragraph extent = {(Block *)first, (Block *)last, 0, NO_LINE};
    return count_paragraphs(arena, NULL, &extent, counting, &carried);
}

Paragraphs head_paragraphs(Arena *arena, const Block *head, const Counting *counting) {
    const Block *first = block_is_title(head) ? head->next : head;
    const Paragraphs own = range_paragraphs(arena, first, head_last_own(head), counting);
    return own.len ? own : range_paragraphs(arena, first, head_last_within(head), counting);
}

LineList paragraph_lines(Arena *arena, const Paragraph *paragraph) {
    LineList lines = {0};
    for (const Block *block = paragraph->first; block && block != paragraph->last->next; block = block->next) {
        if (block_is_figure(block) || (block != paragraph->first && stands_aside(block))) {
            continue;
        }
        for (const Block *part = block; part; part = block_walk_within(block, part)) {
            for (const Span *span = part->spans; span; span = span->next) {
                const bool is_new = lines.len == 0 || span->line > LAST(&lines);
                if (is_new && is_within(span, paragraph->first_line, paragraph->last_line)) {
                    PUSH(arena, &lines, span->line);
                }
            }
        }
    }
    return lines;
}

static bool parse_offset(Str word, int32_t *offset) {
    PATTERN(PAGE_OFFSET, "(?i)pages([+-]\\d+)");
    Groups found;
    int64_t value;
    if (!pattern_is(&PAGE_OFFSET, word, &found) || !str_to_int(found.at[1], &value) || llabs(value) > 100000) {
        return false;
    }
    *offset = (int32_t)value;
    return true;
}

bool counting_parse(Ctx *ctx, Where where, Str text, Counting *counting) {
    *counting = (Counting){0};
    Str words[] = {S("headings"), S("bullets"), S("skip-carried"), S("other-printing"), S("plain")};
    bool plain = false;
    bool *const flags[] = {&counting->headings, &counting->bullets, &counting->skip_carried, &counting->other_printing,
                           &plain};
    do {
        const Str word = str_trim(str_cut(&text, ','));
        size_t i = 0;
        while (i < COUNT_OF(words) && !str_ieq(word, words[i])) {
            i++;
        }
        if (i < COUNT_OF(words)) {
            *flags[i] = true;
        } else if (!parse_offset(word, &counting->page_offset)) {
            const Strs choices = {words, COUNT_OF(words), COUNT_OF(words)};
            return fail(ctx, where, MSG_COUNTING_UNKNOWN, FMT(word), did_you_mean(ctx->arena, word, &choices));
        }
    } while (text.len);
    return true;
}

Str counting_name(Arena *arena, const Counting *counting) {
    Buf out = {.arena = arena};
    buf_add(&out, counting->headings ? S(",headings") : S(""));
    buf_add(&out, counting->bullets ? S(",bullets") : S(""));
    buf_add(&out, counting->skip_carried ? S(",skip-carried") : S(""));
    buf_add(&out, counting->other_printing ? S(",other-printing") : S(""));
    if (counting->page_offset) {
        buf_format(&out, ",pages%+d", counting->page_offset);
    }
    return out.len ? str_from(buf_str(&out), 1) : S("plain");
}
