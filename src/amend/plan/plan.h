// What an edit would do. Planning never changes the document, so an edit is made whole or not at all.
#pragma once

#include "amend/locate/place.h"

typedef enum ActionKind { ACTION_SPLICE, ACTION_KILL, ACTION_INSERT, ACTION_RENUMBER } ActionKind;

typedef struct Action {
    ActionKind kind;
    Block *block; // that is spliced, killed or renumbered; for ACTION_INSERT the one to follow, or NULL to come first

    Range range; // of its text now, which gives way to `text`
    Str text;
    Range quoted;        // the words that a substitution named
    const Block *styled; // holds the new words with their styles, if they have any
    bool leans_forward;  // new words take the line of those after them
    bool any_line;       // words that stay the same are kept even over a line end
    bool whole;          // none is kept

    Block *parent;
    Blocks fresh;
    const Block *moved_to;
    uint8_t level; // of a renumbered block
} Action;

typedef struct Plan {
    const Edit *edit;
    Status status; // STATUS_APPLIED until something else is found
    Str message;
    Block *at;
    VEC(Action) actions;
    bool by_position;
    bool to_closing;        // the blocks to insert go to the closing section
    const Change *conflict; // the edit that it fights with
    Hits hits;              // what its words matched, or what is nearest to them
    bool near;              // `hits` are only near
    bool unfound;           // it failed for want of its words
    bool borne_out;         // it quotes nothing, but the book has its subject, or text like its own
    bool for_elsewhere;     // it is for cards, or another booklet
    Str unread;             // words of the entry that name nothing in the book
    size_t passed;          // words of its address that name no place there
    Places suggested;       // what it may be meant to replace
    Str suggested_text;     // and with what, if that is not all its new text
    Str key;                // under which an attachment is remembered
} Plan;

static inline bool plan_stands(const Plan *plan) {
    return plan->status == STATUS_APPLIED || plan->status == STATUS_ATTACHED;
}

// Gives the plan its outcome and the reason, and drops its actions. Returns false, for the caller to pass on.
PRINTF_LIKE(4) bool plan_end(Job *job, Plan *plan, Status status, const char *format, ...);

// Fails it for a fight with an earlier edit.
bool plan_conflict(Job *job, Plan *plan, const Change *other);

// Records a liberty.
void plan_note(Job *job, Plan *plan, Str note);

void plan_unread(Job *job, Plan *plan, Str words);
void plan_suggest(Job *job, Plan *plan, Place place);

// Whether two plans leave the same text.
bool plans_agree(Job *job, const Plan *a, const Plan *b);

void plan_add(Job *job, Plan *plan, Action action);
void plan_kill(Job *job, Plan *plan, Block *block);
void plan_insert(Job *job, Plan *plan, Block *parent, Block *after, Blocks fresh);

// Checks the actions against each other and against earlier edits, and finds a plan that would change nothing.
void plan_check(Job *job, Plan *plan);

void plan_commit(Job *job, const Plan *plan, Change *change);

// The plan for the reading of an edit that is taken. In decide.c.
Plan plan_edit(Job *job, const Edit *edit);

// The plan for one reading. In planner.c.
Plan plan_reading(Job *job, const Edit *edit);

// The plans for a note, and for a whole entry as a note in the closing section. In notes.c.
Plan plan_note_edit(Job *job, const Edit *edit);
Plan plan_closing_note(Job *job, const Edit *edit);

// Each plans its kind of edit at one site.
void plan_words(Job *job, const Site *site, Plan *plan);   // insert, delete, substitute
void plan_elided(Job *job, const Site *site, Plan *plan);  // new text with an ellipsis at an edge
void plan_replace(Job *job, const Site *site, Plan *plan); // and remove
void plan_append(Job *job, const Site *site, Plan *plan);  // and prepend
void plan_add_unit(Job *job, const Site *site, Plan *plan);
void plan_add_rule(Job *job, const Site *site, Plan *plan); // `site` is NULL to place it by its number
void plan_renumber(Job *job, const Site *site, Plan *plan);
void plan_move(Job *job, const Site *site, Plan *plan);
void plan_attach(Job *job, const Site *site, Plan *plan); // `site` is NULL for the closing section

// Makes the plan that of a new rule, if the edit adds text under the number that the book would have next there.
bool plan_as_new_rule(Job *job, const Edit *edit, Plan *plan);

// Fails an edit that quotes nothing unless it has one site, and no doubt of it.
bool plan_only_site(Job *job, const Sites *sites, const Address *address, Plan *plan);

// The one site of an address, for an edit that has only the count to trust. False after ending the plan.
bool plan_sole_site(Job *job, const Address *address, Plan *plan, Site *site);

// Takes a place's text away, and puts `words`, if any, there.
void plan_cut(Job *job, const Place *place, Str words, Plan *plan);
