// What the book must settle before an edit has its place: its subject, how much it restates, and whether its count
// can be trusted.
#pragma once

#include "amend/plan/plan.h"

// An edit that quotes its old words, at one site. In planner.c.
void plan_quoting(Job *job, const Site *site, Plan *plan);

// The same where the entry has `words` for what they are of. In subject.c, as are the next two.
void plan_about(Job *job, const Site *site, Str words, Plan *plan);

// A new value for the edit's subject: of a field, of a cell, or the figure beside it.
void plan_value(Job *job, const Site *site, Plan *plan);

// The figure in a place that most of some words are about, if `figure` could stand for it.
bool figure_for(Job *job, const Place *place, Str words, Str figure, Hit *hit);

// As plan_value where the subject is a reference, for the only citation there. False for any other subject. In cited.c.
bool plan_citation(Job *job, const Site *site, Plan *plan);

// New text for as much of the site as it resembles. In restate.c, as are the next four.
void plan_restated(Job *job, const Site *site, Plan *plan);

// The same for new text with ellipses at its edges only. Leaves the plan as it is for any other.
void plan_excerpt(Job *job, const Site *site, Plan *plan);

// Whether new text is too little for the unit that it is said to replace: a few words, or a line in a book without
// lines.
bool must_be_aligned(Job *job, const Site *site, const Edit *edit);

// Of several sites for a replacement, the one whose text is clearly the most like the new; else all.
Sites likest_sites(Job *job, Sites sites, const Edit *edit);

// Fails a replacement by count if its new text is clearly that of another unit there.
void check_count(Job *job, const Site *site, Plan *plan);

// Leaves to a person a note that may be meant to correct its place. In corrects.c.
void check_note(Job *job, const Site *site, Plan *plan);

// The same for an edit whose remark may be a second change.
void check_remark(Job *job, Plan *plan);

// A new figure for the only one that follows the edit's subject: "Will +3". False if there is none.
bool plan_after_cue(Job *job, const Place *place, Plan *plan);

// Leaves to a person an edit that would be made only by half. In halves.c.
void check_result(Job *job, Plan *plan);
