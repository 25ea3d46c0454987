#include "errata/compose.h"

#include "core/unicode.h"
#include "core/words.h"
#include "doc/flat.h"
#include "doc/outline.h"
#include "errata/address.h"
#include "sheet/date.h"
#include "sheet/exact.h"
#include "sheet/set_off.h"

enum { LEAST_HEADED = 6, LONGEST_HEADING = 70 }; // entries; characters

// Titles and names come from book.yaml, options and file names, so they may hold anything.
static Str printable(Arena *arena, Str name) {
    Buf out = {.arena = arena};
    buf_printable(&out, on_one_line(arena, name));
    return buf_str(&out);
}

static Block *add_block(Doc *doc, BlockKind kind, uint8_t level, Str text) {
    Block *block = block_new(doc, kind);
    block->level = level;
    span_insert(doc, block, NULL, &(Span){.text = printable(doc->arena, text), .line = NO_LINE});
    block_insert(doc, NULL, doc->last, block);
    return block;
}

static void add_masthead(Doc *doc, const ErrataOptions *options) {
    Arena *arena = doc->arena;
    doc->title = printable(arena, str_format(arena, "Errata for %.*s", FMT(fold(arena, options->title))));
    add_block(doc, BLOCK_HEADING, 1, doc->title)->flags = BLOCK_IS_COVER;
    if (options->date.len > 0) {
        const Str date = str_format(arena, "Dated %.*s", FMT(date_in_words(arena, options->date)));
        add_block(doc, BLOCK_PARAGRAPH, 0, date)->flags = BLOCK_IS_COVER;
    }
    const bool has_versions = options->new_version.len > 0;
    add_block(doc, BLOCK_PARAGRAPH, 0,
              str_format(arena,
                         has_versions ? "With these amendments, Version %.*s rules become Version %.*s."
                                      : "These amendments turn %.*s into %.*s.",
                         FMT(has_versions ? options->old_version : options->old_name),
                         FMT(has_versions ? options->new_version : options->new_name)));
    add_block(doc, BLOCK_PARAGRAPH, 0, S(EXACT_DECLARATION " All references are to the earlier text."));
}

// Chapters

// The outermost heading above a passage that is not the whole book's.
static const Passage *chapter_of(const Text *text, const Passage *passage) {
    const Passage *chapter = NULL;
    for (; passage; passage = passage->parent) {
        const bool is_most = 4 * (size_t)(passage->end - passage->index) > 3 * text->passages.len;
        chapter = passage->blocks[0]->kind == BLOCK_HEADING && !is_most ? passage : chapter;
    }
    return chapter;
}

// The chapter's title as the old text has it, since the addresses are of that. Empty if the task is in none.
static Str chapter_title(const Draft *draft, const DraftTask *task) {
    Arena *arena = draft->arena;
    const Text *text = task->new.len ? &draft->diff->new : &draft->diff->old;
    const Passage *passage = passage_of(text, task->new.len ? task->new.at[0] : task->old.at[0]);
    if (task->is_typographic || passage->matter == MATTER_CONTENTS) {
        return task->is_typographic ? S("Spacing, hyphens and quotation marks") : str_of(matter_title(MATTER_CONTENTS));
    }
    const Passage *chapter = chapter_of(text, passage);
    if (chapter && task->new.len &&passage_is_mutual(chapter) && chapter->match->blocks[0]->kind == BLOCK_HEADING) {
        chapter = chapter->match;
    }
    if (!chapter || chapter->blocks[0]->flags & BLOCK_IS_COVER) {
        return S("");
    }
    const Str title = single_spaced(arena, block_text(arena, chapter->blocks[0], STAGE_NOW), false);
    return utf8_shorten(arena, str_trim_set(title, ". "), LONGEST_HEADING);
}

static bool wants_headings(const Draft *draft, const DraftTasks *tasks) {
    const Str first = tasks->len >= LEAST_HEADED ? chapter_title(draft, tasks->at) : S("");
    for (size_t i = 1; tasks->len >= LEAST_HEADED && i < tasks->len; i++) {
        if (!str_eq(chapter_title(draft, &tasks->at[i]), first)) {
            return true;
        }
    }
    return false;
}

// A title such as "Map" or "Proposed Rules" would say something of the entries under it, unless it is quoted.
static void add_chapter(const Draft *draft, Doc *doc, Str title) {
    const Str ways[] = {title, in_marks(draft, title), S("Other rules")};
    size_t way = 0;
    while (way + 1 < COUNT_OF(ways) && !heading_only_guides(ways[way])) {
        way++;
    }
    add_block(doc, BLOCK_HEADING, 2, ways[way]);
}

// Entries

Str entry_text(Arena *arena, const DraftTask *task) {
    return str_trim(str_format(arena, "%.*s %.*s", FMT(task->address), FMT(task->order)));
}

bool shows_bullet(const Block *block) {
    return block->kind == BLOCK_ITEM && !(block->spans && block->spans->flags & (SPAN_NUMBER | SPAN_MARKER));
}

bool needs_bullet(const Block *block) {
    if (block->kind != BLOCK_ITEM || !block->spans || !(block->spans->flags & SPAN_MARKER) || block->level > 1) {
        return block->kind == BLOCK_ITEM;
    }
    return is_set_off(block->next) && block->next->kind == BLOCK_ITEM && block->next->level > 1;
}

// Keeps the styles that every form has.
static void plain_spans(Block *top) {
    for (Block *block = top; block; block = block_walk_within(top, block)) {
        for (Span *span = block->spans; span; span = span->next) {
            span->style &= STYLE_BOLD | STYLE_ITALIC;
        }
    }
}

static void set_off(Doc *doc, Blocks blocks) {
    int margin = blocks.at[0]->kind == BLOCK_ITEM ? MAX(blocks.at[0]->level, 1) - 1 : 0;
    for (size_t i = 0; i < blocks.len; i++) {
        Block *block = block_copy(doc, blocks.at[i]);
        const Str label = note_label(doc->arena, blocks.at[i]);
        if (label.len) {
            span_insert(doc, block, NULL, &(Span){.text = label, .line = NO_LINE});
        }
        margin = block->kind == BLOCK_ITEM ? margin : 0;
        if (block->kind == BLOCK_HEADING) {
            block->level = MIN(MAX(block->level, 1), DEEPEST_HEADING);
        } else if (block->kind == BLOCK_ITEM) {
            block->level = (uint8_t)MAX(block->level - margin, 1);
        } else if (block->kind != BLOCK_TABLE) {
            block->kind = BLOCK_PARAGRAPH;
        }
        block->role = ROLE_RULE;
        block->flags = BLOCK_IS_QUOTED;
        plain_spans(block);
        block_insert(doc, NULL, doc->last, block);
    }
}

static void add_entry(Doc *doc, const DraftTask *task) {
    Block *entry = add_block(doc, BLOCK_PARAGRAPH, 0, entry_text(doc->arena, task));
    if (task->address.len) {
        span_split(doc, entry->spans, printable(doc->arena, task->address).len);
        entry->spans->style = STYLE_BOLD;
    }
    if (task->kind == TASK_ADD || task->kind == TASK_REPLACE) {
        set_off(doc, task->new);
    }
}

Doc *compose_sheet(const Draft *draft, const DraftTasks *tasks) {
    Print print = {0};
    PUSH(draft->arena, &print.pages, (Page){0});
    Doc *doc = doc_new(draft->arena, &print);
    add_masthead(doc, draft->options);
    const bool headed = wants_headings(draft, tasks);
    Str last = {0};
    for (const DraftTask *task = tasks->at; task < tasks->at + tasks->len; task++) {
        const Str chapter = headed ? chapter_title(draft, task) : S("");
        if (chapter.len && !str_eq(chapter, last)) {
            add_chapter(draft, doc, chapter);
            last = chapter;
        }
        add_entry(doc, task);
    }
    return doc;
}
