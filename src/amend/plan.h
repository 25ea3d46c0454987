// What an edit would do. Planning never changes the document, so an edit is made whole or not at all.
#pragma once

#include "amend/place.h"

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

void plan_add(Job *job, Plan *plan, Action action);
void plan_kill(Job *job, Plan *plan, Block *block);
void plan_insert(Job *job, Plan *plan, Block *parent, Block *after, Blocks fresh);

// Checks the actions against each other and against earlier edits, and finds a plan that would change nothing.
void plan_check(Job *job, Plan *plan);

void plan_commit(Job *job, const Plan *plan, Change *change);

// The plan for one reading of an edit. Defined in planner.c, as are the choice among readings and the repeats.
Plan plan_reading(Job *job, const Edit *edit);
Plan plan_edit(Job *job, const Edit *edit);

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

// The one site of an address, for an edit that has only the count to trust. False after ending the plan.
bool plan_sole_site(Job *job, const Address *address, Plan *plan, Site *site);

// Puts words at the start or end of a place. For plan_append, plan_add_unit and plan_move.
void plan_put(Job *job, const Place *place, Side side, Str words, Plan *plan);

// Takes a place's text away, and puts `words`, if any, there.
void plan_cut(Job *job, const Place *place, Str words, Plan *plan);
