// Rule numbers that lead nowhere, or to two places.
#include "book/replay.h"
#include "check/checks.h"
#include "core/unicode.h"
#include "doc/number.h"
#include "doc/outline.h"
#include "doc/sentence.h"

enum { LONGEST_TITLE = 100 };

Where flat_where(const Doc *doc, const Flat *flat, size_t at) {
    const Block *block = block_top(flat->block);
    const Piece *piece = flat_piece(flat, at);
    const Span *span = piece ? piece->span : NULL;
    if (span && span->born) {
        return span->born->where;
    }

    if (span && span->line != NO_LINE && !block->born) {
        return line_where(&doc->print, &doc->print.lines.at[span->line]);
    }
    return block_where(doc, block);
}

// The edit that took this number from the rule that was printed with it, or NULL.
static const Change *renumbering_of(const Block *rule) {
    for (const Span *span = rule && rule->renumbered.len ? rule->spans : NULL; span; span = span->next) {
        if (span->flags & SPAN_NUMBER && span->born && !span->died) {
            return span->born;
        }
    }
    return NULL;
}

static Str why_it_dangles(Arena *arena, const Doc *doc, Str number) {
    const Block *rule = rule_first(doc, number);
    if (rule && rule->died) {
        return str_format(arena, "which %.*s removed", FMT(rule->died->layer->name));
    }
    if (rule && rule->renumbered.len) {
        return str_format(arena, "which is now %.*s", FMT(rule->renumbered));
    }
    return S("which the book does not have");
}

// Whether the citation is older than the renumbering that gave its number to another rule.
static bool is_left_behind(const Doc *doc, const Citation *citation, const Flat *flat) {
    const Block *meant = rule_first(doc, citation->cites);
    const Change *renumbering = meant != citation->target ? renumbering_of(meant) : NULL;
    const Change *born = renumbering ? flat_piece(flat, citation->to - 1)->span->born : NULL;
    born = born ? born : block_top(citation->in)->born;
    return renumbering && (!born || born->layer->stage < renumbering->layer->stage);
}

// `finding->kind` stays NULL if the citation is sound.
static bool judge(Ctx *ctx, const Edition *edition, const Citation *citation, const Flat *flat, Finding *finding) {
    const Doc *doc = edition->doc;
    OtherBook *other = other_book_titled(edition->book, citation->book);
    Str why = {0};
    if (other && other->files.len && !citation->by_name) {
        if (!other_book_read(ctx, edition->book, other)) {
            return false;
        }
        why = other_rule(ctx->arena, other, citation->cites)
                  ? why
                  : str_format(ctx->arena, "which is not in %.*s", FMT(other->title));
    } else if (citation_dangles(citation)) {
        why = why_it_dangles(ctx->arena, doc, citation->cites);
    }
    finding->kind = why.len ? "dangling" : NULL;
    if (citation->target && !citation->book.len && is_left_behind(doc, citation, flat)) {
        finding->kind = "stale";
        why = why_it_dangles(ctx->arena, doc, citation->cites);
    }
    if (finding->kind) {
        finding->in = block_place_name(ctx->arena, citation->in);
        finding->cites = citation->cites;
        const Mentions *mentions = map_get_pointer(&edition->replay->mentions, citation->in);
        finding->where = mentions ? mentions->where : flat_where(doc, flat, citation->from);
        Str citer = finding->in.len ? finding->in : S("this");
        if (block_top(citation->in)->role == ROLE_COMMENTARY) {
            citer = S("commentary");
        }
        finding->message = str_format(ctx->arena, "%.*s cites %.*s, %.*s", FMT(citer), FMT(citation->cites), FMT(why));
    }
    return true;
}

bool check_citations(Ctx *ctx, Edition *edition, Findings *findings) {
    const Links *links = edition_citations(ctx, edition);
    Flat flat = {0};
    for (size_t i = 0; i < links->citations.len; i++) {
        const Citation *citation = &links->citations.at[i];
        if (flat.block != citation->in) {
            flat = flat_of(ctx->arena, citation->in, STAGE_NOW);
        }
        Finding finding = {0};
        if (!judge(ctx, edition, citation, &flat, &finding)) {
            return false;
        }
        if (finding.kind) {
            PUSH(ctx->arena, findings, finding);
        }
    }
    return true;
}

// Whether a rule's number is meant to be its alone. Plain counts start again under each heading.
static bool claims_number(const Block *block) {
    Number number;
    const bool only_shows_it =
        block->role == ROLE_CONTENTS || block->role == ROLE_COMMENTARY || block->flags & BLOCK_IS_QUOTED;
    return !block->died && !only_shows_it && number_scan(block_number(block), &number) && number.parts > 1;
}

static bool has_word(Str text, const char *words) {
    for (Str word = str_next_word(&text); word.len; word = str_next_word(&text)) {
        if (str_in(str_trim_set(word, "()[]:,."), words)) {
            return true;
        }
    }
    return false;
}

// A chart, a list of charts and a book's own addenda all bear the number of the case that they belong to.
static bool borrows_number(Arena *arena, const Block *block) {
    Str words = block_words(arena, block, STAGE_NOW);
    Str opening = words;
    opening = str_next_word(&opening);
    bool labelled = is_one_of(str_at(opening, 0), "([") &&
                    has_word(opening, "clarification correction addition change deletion omission errata");
    bool title = words.len < LONGEST_TITLE && !ends_sentence(words);
    const bool over_table = block->next && block->next->kind == BLOCK_TABLE;
    const bool names_chart =
        title && (over_table || has_word(words, "table tables chart charts track schedule summary key display record"));
    return labelled || block->kind == BLOCK_CAPTION || names_chart;
}

// A title that is printed again, as where a section is continued.
static bool repeats_title(Arena *arena, const Block *first, const Block *second) {
    Str words = block_words(arena, second, STAGE_NOW);
    return words.len < LONGEST_TITLE && !ends_sentence(words) &&
           (str_starts(fold_name(arena, block_words(arena, first, STAGE_NOW)), fold_name(arena, words)) ||
            has_word(words, "continued cont cont'd"));
}

static void add_duplicate(Arena *arena, Str number, Where first, Where second, Findings *findings) {
    PUSH(arena, findings,
         (Finding){.kind = "duplicate",
                   .where = second,
                   .in = number,
                   .message = str_format(arena, "the number %.*s is given twice", FMT(number)),
                   .other = first});
}

static void check_book_numbers(Arena *arena, const Doc *doc, Findings *findings) {
    Map seen = {0};
    for (Block *block = doc->first; block; block = block->next) {
        if (!claims_number(block)) {
            continue;
        }
        void **slot = map_slot(arena, &seen, block_number(block));
        const Block *first = *slot;
        if (!first || borrows_number(arena, first)) {
            *slot = block;
        } else if (!borrows_number(arena, block) && !repeats_title(arena, first, block) &&
                   !(first->kind == BLOCK_HEADING && block->kind != BLOCK_HEADING && block->owner == first)) {
            add_duplicate(arena, block_number(block), block_where(doc, first), block_where(doc, block), findings);
        }
    }
}

// A passage of an overlay that states a rule, rather than titling a section or a table, or being one of
// several labelled notes.
static bool states_rule(const Edit *edit) {
    for (size_t i = 0; i < edit->line_count; i++) {
        if (edit->lines[i].kind == LINE_ROW) {
            return false;
        }
    }
    Str text = edit->new_text;
    Number number;
    text = str_from(text, number_scan(text, &number) ? number.length : 0);
    bool labelled = edit->label.len || str_last(str_next_word(&text)) == ':';
    return edit->overlay && !labelled && ends_sentence(edit->new_text);
}

static void check_sheet_numbers(Arena *arena, const Sheet *sheet, Findings *findings) {
    Map seen = {0};
    for (size_t i = 0; i < sheet->edits.len; i++) {
        Edit *edit = sheet->edits.at[i];
        void **slot = states_rule(edit) ? map_slot(arena, &seen, edit->number) : NULL;
        if (slot && *slot) {
            add_duplicate(arena, edit->number, ((const Edit *)*slot)->entry->where, edit->entry->where, findings);
        } else if (slot) {
            *slot = edit;
        }
    }
}

void check_duplicates(Arena *arena, const Edition *edition, Findings *findings) {
    check_book_numbers(arena, edition->doc, findings);
    for (size_t i = 0; i < edition->results.len; i++) {
        check_sheet_numbers(arena, edition->results.at[i]->sheet, findings);
    }
}
