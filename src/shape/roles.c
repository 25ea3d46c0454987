// Items, examples, notes, captions and the terms of a glossary.
#include "shape/shaper.h"

#include "core/pattern.h"

enum { MOST_MARKER_KINDS = 6, LEAST_CUT_WORDS = 5 };

static bool names_glossary(Str title) {
    enum { LONGEST = 50 };
    PATTERN(GLOSSARY, "(?i)glossary|definitions|terminology|terms$");
    return title.len <= LONGEST && pattern_find(&GLOSSARY, title, 0, NULL);
}

static bool is_short_line(const Shaper *shaper, const Group *group) {
    enum { LONGEST_TERM = 70 };
    const Str text = group_line(shaper, group)->text;
    return group_is_lone_line(group) && text.len <= LONGEST_TERM && !is_one_of(str_last(text), ".:,;") &&
           (!ends_sentence(text) || reads_as_title(text));
}

// In plain text, a term has its definition right below it, where a heading has a blank line.
void find_terms(Shaper *shaper) {
    bool in_glossary = false;
    for (size_t i = 0; i + 1 < shaper->groups.len; i++) {
        Group *group = &shaper->groups.at[i];
        const Line *line = group_line(shaper, group);
        const bool is_short = is_short_line(shaper, group);
        const bool defined = group[1].kind != BLOCK_HEADING && !is_short_line(shaper, &group[1]) &&
                             (!(line->flags & LINE_PLAIN) || group_line(shaper, &group[1])->gap == GAP_NONE);
        if (in_glossary && is_short && defined && !group->lead.kind) {
            group->is_term = true;
        } else if (group->kind == BLOCK_HEADING || (is_short && reads_as_title(group_words(shaper, group)))) {
            in_glossary = names_glossary(line->text) || (in_glossary && line->text.len == 1);
        }
    }
}

static bool is_bare(const Group *group, BlockKind kind) { return group && group->kind == kind && !group->lead.kind; }

static bool is_table_caption(const Shaper *shaper, const Group *group) {
    const Str text = group_line(shaper, group)->text;
    const bool above_table = is_bare(group_after(shaper, group), BLOCK_TABLE) && is_bare(group, BLOCK_PARAGRAPH);
    const bool says_table = str_istarts(text, S("table")) && !is_alpha(str_at(text, strlen("table")));
    return above_table && says_table && group->count == 1 && reads_as_title(text);
}

// A heading in the middle of a sentence is a running head that a conversion left there. It stands aside.
static bool is_stray_head(const Shaper *shaper, const Group *group) {
    const Group *above = group_before(shaper, group);
    const bool amid_text =
        above && above->kind == BLOCK_PARAGRAPH && is_bare(group_after(shaper, group), BLOCK_PARAGRAPH);
    if (!is_bare(group, BLOCK_HEADING) || !amid_text) {
        return false;
    }
    const Str before = group_end(shaper, above)->text;
    const bool open = str_last(before) == ',' ||
                      (is_lower(str_last(before)) && word_count(before, LEAST_CUT_WORDS) > LEAST_CUT_WORDS);
    return open && starts_lower(group_line(shaper, &group[1])->text);
}

void find_captions(Shaper *shaper) {
    for (size_t i = 0; i < shaper->groups.len; i++) {
        if (is_table_caption(shaper, &shaper->groups.at[i]) || is_stray_head(shaper, &shaper->groups.at[i])) {
            shaper->groups.at[i].kind = BLOCK_CAPTION;
        }
    }
}

// Where the format gives no depth, a list is as deep as the kinds of marker that are open.
static void set_item_level(Group *group, Lead *open, size_t *depth) {
    size_t at = 0;
    while (at < *depth && !(marker_follows(&open[at], &group->lead) && leads_are_alike(&open[at], &group->lead))) {
        at++;
    }
    for (size_t i = 0; i < *depth && at == *depth; i++) {
        const bool roman_within = open[i].kind != LEAD_DIGIT && str_in(group->lead.bare, "i");
        at = leads_are_alike(&open[i], &group->lead) && !roman_within ? i : at;
    }
    at = MIN(at, (size_t)MOST_MARKER_KINDS - 1);
    open[at] = group->lead;
    *depth = at + 1;
    group->level = (uint8_t)MAX(group->level, *depth);
    group->kind = BLOCK_ITEM;
}

static Role role_of(const Shaper *shaper, const Group *group, bool in_glossary) {
    const Line *line = group_line(shaper, group);
    const Group *before = group_before(shaper, group);
    if (group->lead.kind == LEAD_NUMBER) {
        return ROLE_RULE;
    }
    const Role labelled = group->kind == BLOCK_PARAGRAPH ? labelled_role(line->text) : ROLE_RULE;
    if (group->is_term || labelled != ROLE_RULE) {
        return group->is_term ? ROLE_TERM : labelled;
    }
    if (before && (before->role == ROLE_EXAMPLE || before->role == ROLE_NOTE)) {
        const Line *above = group_end(shaper, before);
        const bool is_label = before->count == 1 && word_count(above->text, 3) <= 3;
        const bool in_list = before->kind == BLOCK_ITEM && group->kind == BLOCK_ITEM;
        const bool in_italics = is_all_in(above, STYLE_ITALIC) && is_all_in(line, STYLE_ITALIC);
        if (str_last(above->text) == ':' || is_label || in_list || in_italics) {
            return (Role)before->role;
        }
    }
    return in_glossary && group_title_end(shaper, group) > group->lead.length ? ROLE_TERM : ROLE_RULE;
}

void find_roles(Shaper *shaper) {
    Lead open[MOST_MARKER_KINDS];
    size_t depth = 0;
    uint8_t glossary = 0; // the level of its heading
    for (size_t i = 0; i < shaper->groups.len; i++) {
        Group *group = &shaper->groups.at[i];
        if (group->kind == BLOCK_HEADING && (!glossary || group->level <= glossary)) {
            glossary = names_glossary(group_line(shaper, group)->text) ? group->level : 0;
        }
        if (group->kind == BLOCK_HEADING || group->lead.kind == LEAD_NUMBER) {
            depth = 0;
        }
        if (!group_is_text(group) || group->role != ROLE_RULE) {
            continue;
        }
        if (lead_is_marker(&group->lead)) {
            set_item_level(group, open, &depth);
        } else if (group->kind == BLOCK_PARAGRAPH && !group_line(shaper, group)->indent) {
            depth = MIN(depth, 1U) && open[0].kind == LEAD_UPPER;
        }
        group->role = (uint8_t)role_of(shaper, group, glossary > 0);
    }
}
