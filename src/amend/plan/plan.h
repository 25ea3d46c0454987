// What an edit would do. Planning never changes the document, so an edit is made whole or not at all.
#pragma once

#include "amend/locate/site.h"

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

// `Plan plan = {job->arena, edit};`
typedef struct Plan {
    Arena *arena;
    const Edit *edit;
    Status status;     // STATUS_APPLIED until something else is found
    const char *cause; // its name in the catalogue, once the plan has ended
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

// Whether it failed because its words stand in several places.
static inline bool plan_is_ambiguous(const Plan *plan) {
    return plan->status == STATUS_FAILED && plan->hits.len > 1 && !plan->near;
}

// The text of a splice's block once it is made.
static inline Str action_result(Job *job, const Action *splice) {
    return with_splice(job->arena, job_text(job, splice->block)->text, splice->range, splice->text);
}

// Gives the plan its outcome and a CAUSE_ of the catalogue, and drops its actions. Returns false, for the caller to
// pass on.
PRINTF_LIKE(4) bool plan_end(Plan *plan, Status status, const char *cause, const char *format, ...);
#define plan_fail(plan, ...) plan_end((plan), STATUS_FAILED, __VA_ARGS__)
#define plan_manual(plan, ...) plan_end((plan), STATUS_MANUAL, __VA_ARGS__)
#define plan_already(plan, ...) plan_end((plan), STATUS_ALREADY, __VA_ARGS__)

// Fails it for a fight with an earlier edit.
bool plan_conflict(Plan *plan, const Change *other);

// Ends it as `already`, because an earlier edit did the same.
bool plan_made_by(Plan *plan, const Change *other);

// Fails an edit that quotes nothing for having several sites.
bool plan_refuse_sites(Plan *plan, const Sites *sites);

// Records a liberty.
void plan_note(Plan *plan, Str note);

static inline void plan_unread(Plan *plan, Str words) { plan->unread = with_words(plan->arena, plan->unread, words); }
static inline void plan_suggest(Plan *plan, Place place) { PUSH(plan->arena, &plan->suggested, place); }
void plan_suggest_hits(Plan *plan, Hits hits);

// Whether two plans leave the same text.
bool plans_agree(Job *job, const Plan *a, const Plan *b);

void plan_add(Plan *plan, Action action);
void plan_add_all(Plan *plan, const Plan *part);
static inline void plan_kill(Plan *plan, Block *block) { plan_add(plan, (Action){ACTION_KILL, block}); }
void plan_insert(Plan *plan, Block *parent, Block *after, Blocks fresh);

// Checks the actions against each other and against earlier edits, and finds a plan that would change nothing.
void plan_check(Job *job, Plan *plan);

// Remembers the words that a splice quoted, for plan_check to set later edits against. Call it before the splice is
// made.
void plan_claim(Job *job, const Plan *plan, const Action *action, const Change *change);
