#include "diff/passage.h"

#include "core/pattern.h"
#include "core/unicode.h"
#include "diff/align.h"
#include "doc/flat.h"
#include "doc/outline.h"

enum { LONGEST_HEADING_NAME = 60 };

static PassageKind kind_started_by(const Block *block) {
    if (block->role == ROLE_CONTENTS) {
        return PASSAGE_CONTENTS;
    }
    if (block->number.len > 0) {
        return PASSAGE_RULE;
    }
    if (block->role == ROLE_TERM) {
        return PASSAGE_TERM;
    }
    return block->kind == BLOCK_HEADING ? PASSAGE_HEADING : PASSAGE_PARAGRAPH;
}

static bool continues(const Passage *passage, const Block *block) {
    const PassageKind kind = kind_started_by(block);
    if (kind != PASSAGE_PARAGRAPH) {
        return kind == PASSAGE_CONTENTS && passage->kind == PASSAGE_CONTENTS;
    }
    if (passage->kind == PASSAGE_PARAGRAPH) {
        return block->kind == BLOCK_ITEM ||
               (block->kind == BLOCK_TABLE && passage->blocks[passage->block_count - 1]->kind == BLOCK_CAPTION);
    }
    return passage->kind == PASSAGE_RULE || passage->kind == PASSAGE_TERM;
}

static bool in_force(const Block *block) {
    return !block->died && block->role != ROLE_COMMENTARY && block->kind != BLOCK_DIVIDER &&
           block->kind != BLOCK_PICTURE;
}

Str block_wording(Arena *arena, const Block *block) {
    return block->number.len > 0 ? block_words(arena, block, STAGE_NOW) : block_text(arena, block, STAGE_NOW);
}

static Passage *start_passage(Arena *arena, Text *text, Block **blocks) {
    const Block *block = blocks[0];
    Passage *passage = NEW(arena, Passage);
    *passage = (Passage){.blocks = blocks,
                         .index = (uint32_t)text->passages.len,
                         .kind = kind_started_by(block),
                         .matter = text->matters[block->id].matter};
    if (passage->kind == PASSAGE_RULE) {
        passage->number = block_number(block);
    }
    for (const Block *owner = block->owner; owner && !passage->parent; owner = owner->owner) {
        passage->parent = text->by_block[owner->id];
    }
    if (passage->kind == PASSAGE_PARAGRAPH) {
        passage->ordinal = text->passages.len > 0 ? LAST(&text->passages)->ordinal + 1 : 1;
    }
    PUSH(arena, &text->passages, passage);
    return passage;
}

// Whether a passage is in the section of a head. An example or the credits end where their matter does, whatever the
// ranks of the headings say, and the headings of a cover head nothing.
static bool encloses(const Text *text, const Passage *head, const Passage *passage) {
    const Block *first = head->blocks[0];
    if (text->matters[first->id].opener == first) {
        return text->matters[passage->blocks[0]->id].opener == first;
    }
    if (head->matter != MATTER_RULES && passage->matter == MATTER_RULES) {
        return false;
    }
    return block_is_head(first) && block_is_under(passage->blocks[0], first);
}

static void find_section_ends(Arena *scratch, const Text *text) {
    Passages open = {0};
    for (size_t i = 0; i <= text->passages.len; i++) {
        Passage *passage = i < text->passages.len ? text->passages.at[i] : NULL;
        size_t depth = 0;
        while (passage && depth < open.len && encloses(text, open.at[depth], passage)) {
            depth++;
        }
        while (open.len > depth) {
            open.at[--open.len]->end = (uint32_t)i;
        }
        PUSH(scratch, &open, passage);
    }
}

static void index_citations(Arena *arena, Text *text) {
    text->first_citation = NEW_ARRAY(arena, uint32_t, (size_t)text->doc->block_count + 1);
    for (size_t i = text->links ? text->links->citations.len : 0; i > 0; i--) {
        text->first_citation[text->links->citations.at[i - 1].in->id] = (uint32_t)i;
    }
}

Text text_without(Arena *arena, const Doc *doc, const Links *links, MatterSet without) {
    Text text = {.doc = doc,
                 .links = links,
                 .by_block = NEW_ARRAY(arena, Passage *, (size_t)doc->block_count + 1),
                 .matters = matters_of(arena, doc),
                 .without = without};
    text.blocks.at = NEW_ARRAY(arena, Block *, (size_t)doc->block_count + 1);
    Arena scratch = {0};
    Passage *passage = NULL;
    for (Block *block = doc->first; block; block = block->next) {
        arena_reset(&scratch);
        const bool is_wanted = in_force(block) && !(without & matter_bit(text.matters[block->id].matter));
        const Str words = is_wanted ? block_wording(&scratch, block) : S("");
        if (!is_wanted || (words.len == 0 && block->number.len == 0)) {
            continue;
        }
        text.blocks.at[text.blocks.len++] = block;
        if (!passage || !continues(passage, block)) {
            passage = start_passage(arena, &text, &LAST(&text.blocks));
        }
        passage->block_count++;
        passage->hash = key_mix(passage->hash, str_hash(words));
        passage->size += words.len;
        text.size += words.len;
        text.by_block[block->id] = passage;
    }
    find_section_ends(&scratch, &text);
    arena_free(&scratch);
    index_citations(arena, &text);
    return text;
}

Passage *passage_of(const Text *text, const Block *block) {
    return block ? text->by_block[block_top(block)->id] : NULL;
}

Citations citations_in(const Text *text, const Block *block) {
    const uint32_t first = text->first_citation[block->id];
    Citations own = {first > 0 ? &text->links->citations.at[first - 1] : NULL};
    while (first > 0 && first + own.len <= text->links->citations.len && own.at[own.len].in == block) {
        own.len++;
    }
    return own;
}

Str passage_page(const Text *text, const Passage *passage) {
    const Line *line = block_line(text->doc, passage->blocks[0]);
    return line ? text->doc->print.pages.at[line->page].label : S("");
}

Str passage_title(Arena *arena, const Passage *passage) {
    return passage->kind == PASSAGE_RULE ? block_title(arena, passage->blocks[0], STAGE_NOW) : S("");
}

static Str head_name(Arena *arena, const Passage *passage) {
    if (passage->kind == PASSAGE_RULE) {
        return passage->number;
    }
    return utf8_shorten(arena, block_title(arena, passage->blocks[0], STAGE_NOW), LONGEST_HEADING_NAME);
}

Str passage_name(Arena *arena, const Passage *passage) {
    if (passage->kind == PASSAGE_CONTENTS) {
        return S("Contents");
    }
    if (passage->kind != PASSAGE_PARAGRAPH) {
        return head_name(arena, passage);
    }
    const Str head = passage->parent ? head_name(arena, passage->parent) : S("Opening");
    return str_format(arena, "%.*s, paragraph %u", FMT(head), passage->ordinal);
}

Str passage_text(Arena *arena, const Passage *passage) {
    Strs parts = {0};
    for (size_t i = 0; i < passage->block_count; i++) {
        PUSH(arena, &parts, block_wording(arena, passage->blocks[i]));
    }
    return str_join(arena, &parts, S("\n"));
}

// Whether a passage has this name, and stands on this page if one is given.
static bool answers_to(Arena *arena, const Text *text, const Passage *passage, Str name, Str page) {
    const bool has_name = str_eq(fold_name(arena, passage_name(arena, passage)), name) ||
                          str_eq(fold_name(arena, passage_title(arena, passage)), name);
    return name.len > 0 && has_name && (page.len == 0 || str_ieq(passage_page(text, passage), page));
}

Passage *passage_find(Arena *arena, const Text *text, Str name) {
    PATTERN(PAGED, "(.*) \\((?:old )?p\\. ([^ ]+)\\)");
    Groups parts = {.at[1] = name};
    pattern_is(&PAGED, name, &parts);
    const Str words = fold_name(arena, parts.at[1]);
    Passage *rule = passage_of(text, rule_now(text->doc, str_trim_set(name, "[](). ")));
    for (size_t i = 0; !rule && i < text->passages.len; i++) {
        if (answers_to(arena, text, text->passages.at[i], words, parts.at[2])) {
            return text->passages.at[i];
        }
    }
    return rule;
}
