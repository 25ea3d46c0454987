#include "write/changes.h"

#include "core/path.h"
#include "doc/outline.h"

enum { LONGEST_QUOTED = 400 };

bool block_is_shown(const Block *block, const WriteOptions *options) {
    if (options->view == VIEW_CLEAN) {
        return !block->died && block->role != ROLE_COMMENTARY;
    }
    return !block->died || lives_at(block->born, block->died, options->since);
}

const char *block_fate(const Block *block) {
    if (block->died->supersedes) {
        return "superseded";
    }
    return block->moved_to ? "moved" : "removed";
}

int64_t rule_depth(const Block *block) {
    const Block *rule = block_is_head(block) ? block : block->owner;
    int64_t depth = 0;
    for (rule = rule ? rule->owner : NULL; rule && rule->kind != BLOCK_HEADING && depth < 3; rule = rule->owner) {
        depth++;
    }
    return depth;
}

uint32_t block_line_index(const Doc *doc, const Block *block) {
    const Line *line = block_line(doc, block);
    return line ? (uint32_t)(line - doc->print.lines.at) : NO_LINE;
}

Str line_page_label(const Doc *doc, uint32_t line) {
    return line == NO_LINE ? S("") : doc->print.pages.at[doc->print.lines.at[line].page].label;
}

Str attached_label(Arena *arena, const Block *block) {
    const bool continues = block->prev && block_is_remark(block->prev) && block->prev->born == block->born;
    if (!block_is_remark(block) || !block->born || continues) {
        return S("");
    }
    const Str source = block->born->layer->name;
    const Str label = block->role == ROLE_COMMENTARY && !block->born->label.len ? S("Comment") : block->born->label;
    return label.len ? str_format(arena, "%.*s, %.*s", FMT(label), FMT(source)) : source;
}

Str change_source(Arena *arena, const Change *change) {
    return str_format(arena, "%.*s, %.*s:%u", FMT(change->layer->name), FMT(path_name(change->where.file)),
                      change->where.line);
}

Str edition_with(Arena *arena, const Edition *edition) {
    return edition->modules.len ? str_format(arena, ", with %s", str_join(arena, &edition->modules, S(", ")).p) : S("");
}

void names_add(Arena *arena, Strs *names, Str name) {
    if (!names->len || !str_eq(LAST(names), name)) {
        PUSH(arena, names, name);
    }
}

Str change_quote(const Change *change) {
    const bool is_brief = change->status != STATUS_ATTACHED && change->entry.len < LONGEST_QUOTED;
    return is_brief || status_needs_person(change->status) ? change->entry : change->place;
}

Changes changes_ending_at(Arena *arena, const Block *block, const Block *next, Stage since) {
    const Changes all = block_changes(arena, block, since);
    Changes ending = {0};
    for (size_t i = 0; i < all.len; i++) {
        if (!next || (next->born != all.at[i] && next->died != all.at[i])) {
            PUSH(arena, &ending, all.at[i]);
        }
    }
    return ending;
}

Changes changes_unplaced(Arena *arena, const Doc *doc) {
    bool *placed = NEW_ARRAY(arena, bool, doc->changes.len + 1);
    for (const Block *block = doc->first; block; block = block->next) {
        for (const Change *change = block->pending; change; change = change->next_pending) {
            placed[change->id] = true;
        }
    }
    Changes unplaced = {0};
    for (size_t i = 0; i < doc->changes.len; i++) {
        if (status_needs_person(doc->changes.at[i]->status) && !placed[i + 1]) {
            PUSH(arena, &unplaced, doc->changes.at[i]);
        }
    }
    return unplaced;
}

Stage stage_on_paper(const Doc *doc, Stage since) {
    while (since < doc->layers.len && doc->layers.at[since]->kind == LAYER_FIXES) {
        since++;
    }
    return since;
}
