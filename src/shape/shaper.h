// The steps of the structure pass, and what they hand on: groups of lines, each of which becomes a block.
#pragma once

#include "shape/cues.h"

typedef struct Group {
    uint32_t first, last; // indices of lines; Shaper.next leads from one to the other
    uint32_t count;
    Lead lead;     // LEAD_NUMBER if it is a rule; LEAD_NONE once it proves to be only text
    uint8_t kind;  // BlockKind
    uint8_t role;  // Role
    uint8_t level; // 0 for a heading that is yet to be given one
    bool is_term;  // a line that names what the next defines
} Group;

// How the lines of a text file make paragraphs, when blank lines do not say it all.
typedef struct Habits {
    bool unwrapped; // each line is a paragraph
    bool indents;   // an indent starts a paragraph
    bool unspaced;  // there are no blank lines, so a short line ends a paragraph
    size_t width;   // of a full line
} Habits;

typedef struct Shaper {
    Ctx *ctx;
    Doc *doc;
    Arena *scratch;
    const Line *lines;
    size_t count;
    bool fragment;  // the lines are a sheet's, not the document's
    uint32_t *next; // for each line, the next of its group
    bool *listed;   // for each line, whether it is in a contents list
    VEC(Group) groups;
    struct Spelling *spelling; // made when the first line ends in a hyphen
} Shaper;

static inline const Line *group_line(const Shaper *shaper, const Group *group) { return &shaper->lines[group->first]; }
static inline Str group_words(const Shaper *shaper, const Group *group) {
    return str_from(group_line(shaper, group)->text, group->lead.length);
}

// Turns tables that only set rule numbers beside their text into lines of text.
void unwrap_rule_tables(Arena *arena, Print *print);

void find_contents(Shaper *shaper);
void find_groups(Shaper *shaper);
void find_rules(Shaper *shaper);
void find_terms(Shaper *shaper);
void find_captions(Shaper *shaper);
void find_headings(Shaper *shaper);
void find_roles(Shaper *shaper);
NumberOrder find_order(const Shaper *shaper);

typedef enum Joint {
    JOINT_SPACE,
    JOINT_TIGHT,  // after a word's own hyphen, a slash or a dash
    JOINT_BROKEN, // the hyphen only broke the line
} Joint;

// How the end of one line meets the start of the next.
Joint joint_between(Shaper *shaper, Str line, Str next);

// NULL after reporting a limit.
Block *build_block(Shaper *shaper, const Group *group);
