// Several instructions in one entry, and what may follow them.
#include "sheet/reading.h"

enum { MOST_CLAUSES = 1000, LONGEST_STATEMENT = 12 };

static const char LEFT_OVER[] = "words follow that could change what it means";

static void note_stuck(Reading *reading, const Token *stuck, const char *problem) {
    if (!reading->stuck || stuck >= reading->stuck) {
        reading->stuck = stuck;
        reading->problem = problem;
    }
}

// marker = "(" (digits | letter) ")" | digits ")", before a further instruction
static void skip_marker(Cursor *c) {
    const Token *token = c->at + is_sign(c->at, "(");
    bool small =
        token->text.len <= 2 && (token->kind == TOKEN_NUMBER || (token->kind == TOKEN_WORD && token->text.len == 1));
    if (small && is_sign(token + 1, ")")) {
        c->at = token + 2;
    }
}

// purpose = "To" words ",", as in "To match the chart, change ..."
static void skip_purpose(Cursor *c) {
    if (is_word(c->at, "to for") && starts_reason(c->at)) {
        const Token *end = next_sentence(c->at);
        for (const Token *token = c->at; token < end; token++) {
            if (is_sign(token, ",")) {
                c->at = token + 1;
                return;
            }
        }
    }
}

static void skip_openers(Cursor *c) {
    for (bool moved = true; moved;) {
        const Token *before = c->at;
        skip_marker(c);
        // "Is amended" is the verb, unless an instruction follows that says how.
        const Token *after = phrase_at(c->at, T_OPENER, NULL);
        const Token *next = after ? after + is_sign(after, ":-") : NULL;
        bool how = next && (is_term(next, T_VERB) || is_term(next, T_WITHIN) || is_sign(next, "("));
        if (after && (how || !is_term(c->at, T_VERB))) {
            c->at = after;
            take_sign(c, ",:-");
        }
        moved = c->at > before;
    }
    skip_purpose(c);
}

// repeat-as = "alter" (name (("," | "and") name)*)? "as" number (("," | "and") number)* "above"?
static bool take_repeat_as(Cursor *c, Clause *clause) {
    const Token *start = c->at;
    int32_t verb = 0;
    bool same = take_term(c, T_VERB, &verb)
                    ? verb == VERB_REPEAT
                    : is_word(start, "as") && start[1].kind == TOKEN_NUMBER && is_word(start + 2, "above");
    if ((!same && verb != VERB_CHANGE) || c->at->kind != TOKEN_WORD) {
        return back_to(c, start);
    }
    *clause = (Clause){.verb = VERB_REPEAT, .verb_at = start};
    while (!same && is_capitalised(c->at)) {
        const Token *name = c->at;
        while (is_capitalised(c->at) ||
               ((is_word(c->at, "of the to") || is_sign(c->at, "-")) && is_capitalised(c->at + 1))) {
            c->at++;
        }
        PUSH(c->arena, &clause->target.mentions,
             (Mention){.step = {.unit = UNIT_NAMED, .name = text_between(name, c->at)}});
        take_sign(c, ",");
        c->at += is_and(c->at);
    }
    if (!take_word(c, "as")) {
        return back_to(c, start);
    }
    take_word(c, "in for per at");
    for (Str number; take_rule_number(c, false, &number);) {
        PUSH(c->arena, &clause->references, number);
        take_sign(c, ",");
        c->at += is_and(c->at);
    }
    take_word(c, "above");
    clause->text = text_between(start, c->at);
    return (clause->references.len && (is_sign(c->at, ".") || c->at == c->end)) || back_to(c, start);
}

// old-block = text, before a line such as "Change to:"
static bool take_after_old_block(Cursor *c, Clause *clause, const Setting *setting) {
    const Token *start = c->at;
    bool fresh = start->space >= SPACE_LINE || is_sign(start - 1, ":");
    const Token *pivot = fresh && start->kind != TOKEN_END ? find_pivot(start + 1, c->end) : NULL;
    int32_t verb = 0;
    if (!pivot || pivot->space < SPACE_LINE || !setting->placed || !phrase_at(pivot, T_VERB, &verb) ||
        (is_title_case(start, pivot) && !is_sign(pivot - 1, ".")) || (pivot - start < 3 && !is_sign(pivot - 1, "."))) {
        return false;
    }
    for (const Token *token = start; token < pivot; token++) {
        if (labels_old_text(token)) {
            return false;
        }
    }
    c->at = pivot;
    if (!take_clause(c, clause, setting) || clause->olds.len || !verb_swaps(clause->verb)) {
        return back_to(c, start);
    }
    PUSH(c->arena, &clause->olds, (Operand){.form = FORM_BLOCK, .text = text_between(start, pivot)});
    clause->text = text_between(start, c->at);
    return true;
}

bool labels_old_text(const Token *token) {
    int32_t joint = 0;
    const Token *end = phrase_at(token, T_LINK, &joint);
    return end && is_capitalised(token) &&
           (joint == JOINT_WAS ? is_sign(end - 1, ":") : is_word(token, "before") && is_sign(end, ":"));
}

// sed = "s/" old "/" new "/" "g"?
static bool take_sed(Cursor *c, Clause *clause) {
    const Token *start = c->at;
    const Token *slashes[3];
    size_t count = 0;
    const Token *token = start + 1;
    if (!is_word(start, "s") || !is_sign(token, "/") || token->space) {
        return false;
    }
    for (; token < c->end && count < COUNT_OF(slashes) && token->space != SPACE_PARAGRAPH && !is_sign(token, "\\*^");
         token++) {
        if (is_sign(token, "/")) {
            slashes[count++] = token;
        }
    }
    if (count < COUNT_OF(slashes) || slashes[1] == slashes[0] + 1) {
        return false;
    }
    bool all = is_word(token, "g") && !token->space;
    token += all;
    if (token < c->end && !token->space && !is_sign(token, ".,;")) {
        return false;
    }
    Operand old = {.text = text_between(slashes[0] + 1, slashes[1]), .form = FORM_QUOTED, .quoting = QUOTED_BRACKETS};
    *clause =
        (Clause){.verb = VERB_DELETE, .verb_at = start, .all = all, .text = text_between(start, token), .stuck = token};
    PUSH(c->arena, &clause->olds, old);
    if (slashes[2] > slashes[1] + 1) {
        clause->verb = VERB_CHANGE;
        clause->new = old;
        clause->new.text = text_between(slashes[1] + 1, slashes[2]);
    }
    c->at = token;
    return true;
}

// statement = words contrast: "The game lasts twelve turns, not ten." The word before the figure is looked for with it.
static bool take_statement(Cursor *c, Clause *clause, const Setting *setting) {
    const Token *start = c->at;
    if (!setting->placed || setting->label == LABEL_EXPLAINS || setting->label == LABEL_ADDS ||
        is_term(start, T_CONDITION)) {
        return false;
    }
    for (const Token *token = start;
         token->kind == TOKEN_WORD && token - start < LONGEST_STATEMENT && !is_term(token, T_HEDGE); token++) {
        if (token > start && find_contrast(token + 1)) {
            *clause = (Clause){
                .verb = VERB_BE, .verb_at = token, .lead = token[1].kind == TOKEN_QUOTE ? ((Str){0}) : token->text};
            c->at = token + 1;
            take_contrast(c, clause);
            clause->text = text_between(start, c->at);
            clause->stuck = c->at;
            return true;
        }
    }
    return false;
}

// implied = old "to" new | "Old:" old "New:" new, where the verb goes without saying
static bool take_implied(Cursor *c, Clause *clause, const Setting *setting) {
    const Token *start = c->at;
    int32_t joint = 0;
    bool was =
        phrase_at(start, T_LINK, &joint) && (joint == JOINT_WAS || (joint == JOINT_FROM && is_sign(start + 1, ":")));
    bool explains = setting->label == LABEL_EXPLAINS || setting->label == LABEL_ADDS;
    bool contrast = setting->placed && !explains && find_contrast(start);
    bool pair = start->kind == TOKEN_QUOTE && is_word(start + 1, "to") &&
                (setting->label == LABEL_CORRECTS || (setting->placed && !explains && start[2].kind == TOKEN_QUOTE));
    // `Error: "a". Correction: "b".`
    pair |= setting->label == LABEL_CORRECTS && start->kind == TOKEN_QUOTE &&
            is_term(start + 1 + is_sign(start + 1, ".,;"), T_PIVOT);
    if (!was && labels_old_text(start)) {
        c->at++;
    } else if (!was && !pair && !contrast) {
        return false;
    }
    Setting implied = *setting;
    implied.verb = contrast ? VERB_BE : VERB_CHANGE;
    return (take_clause(c, clause, &implied) && clause->olds.len) || back_to(c, start);
}

static bool take_first(Cursor *c, Clause *clause, Reading *reading, const Setting *setting) {
    if (take_clause(c, clause, setting)) {
        return true;
    }
    Clause failed = *clause;
    if (take_repeat_as(c, clause) || take_implied(c, clause, setting) || take_after_old_block(c, clause, setting) ||
        take_sed(c, clause) || take_statement(c, clause, setting)) {
        return true;
    }
    if (labels_old_text(c->at)) {
        note_stuck(reading, c->end, "it ends before it is complete");
    } else if (failed.verb || failed.olds.len || failed.anchors.len) {
        bool quoted = clause_is_firm(&failed) || failed.stuck->kind == TOKEN_UNCLOSED ||
                      (failed.verb == VERB_READ && !is_word(failed.verb_at, "read")) ||
                      failed.stuck->kind == TOKEN_QUOTE || failed.adds || failed.follows || failed.words;
        bool prose = setting->label == LABEL_EXPLAINS || setting->label == LABEL_ADDS;
        bool common = failed.verb == VERB_BE || failed.weak ||
                      (failed.verb >= VERB_ENDS && failed.verb != VERB_RENUMBER &&
                       (failed.verb != VERB_TITLE || failed.passive)) ||
                      is_word(failed.verb_at, "read");
        const char *problem = failed.stuck->kind == TOKEN_END        ? "it ends before it is complete"
                              : failed.stuck->kind == TOKEN_UNCLOSED ? "a quotation is not closed"
                                                                     : "it was not understood";
        // Rules say "should be", "remove the unit" and "add 1" as often as sheets do.
        bool ruling =
            !quoted &&
            (failed.verb_at != c->at || failed.verb == VERB_BE || !find_term(c->at, next_sentence(c->at), T_VAGUE)) &&
            ((common && (failed.verb != VERB_MANUAL || failed.verb_at != c->at)) ||
             (failed.verb == VERB_ADD &&
              (failed.verb_at[1].kind == TOKEN_NUMBER || is_term(failed.verb_at + 1, T_CARDINAL))));
        ruling &= !(failed.weak && failed.verb == VERB_CHANGE && failed.verb_at == c->at && !is_word(c->at, "set"));
        note_stuck(reading, failed.stuck, (prose && (!quoted || common)) || ruling ? NULL : problem);
    }
    return false;
}

// A further instruction may borrow the verb of the one before: `change "a" to "b" and "c" to "d"`.
static bool take_further(Cursor *c, Clause *clause, Clause *last, const Setting *setting, bool same_sentence) {
    const Token *start = c->at;
    if (take_clause(c, clause, setting)) {
        bool literal = clause_is_firm(clause) || clause->verb == VERB_REPEAT ||
                       (last->verb == VERB_DELETE && same_sentence && clause->new.form == FORM_QUOTED) ||
                       (!clause->weak && (same_sentence || (clause->verb_at == start || clause->place.mentions.len)) &&
                        clause->verb != VERB_BE);
        return literal || back_to(c, start);
    }
    Setting carried = *setting;
    carried.verb = (int32_t)last->verb;
    if (is_term(start, T_PIVOT) && last->verb != VERB_MANUAL) {
        c->at = phrase_at(start, T_PIVOT, NULL) - 1;
        carried.verb = VERB_READ;
        return take_clause(c, clause, &carried) || back_to(c, start);
    }
    if (same_sentence && !last->passive && last->verb <= VERB_BE && take_clause(c, clause, &carried) &&
        clause_is_firm(clause) && (clause->olds.len || clause->anchors.len || clause->object) &&
        (clause->olds.len || last->verb != VERB_READ)) {
        // A place that closes the sentence is that of both.
        if (!last->place.mentions.len && !clause->object && start->kind == TOKEN_QUOTE && !clause->relative &&
            !clause->side) {
            last->place = clause->place;
        }
        return true;
    }
    // "Also on page 7", perhaps in brackets.
    const Token *end =
        is_sign(start, "(") && is_word(start + 1, "also and likewise similarly") ? after_bracket(start) : NULL;
    carried.verb = VERB_REPEAT;
    carried.placed = false;
    c->at = end ? start + 2 + is_word(start + 2, "also likewise similarly") : start;
    bool also = is_word(start - 1, "also") || (is_and(start - 1) && is_word(start - 2, "here"));
    if ((end || also) && take_clause(c, clause, &carried) && (!end || end - c->at <= 2)) {
        c->at = end ? end : c->at;
        // A rule's example is part of it, so the words stand twice there.
        const Step *step = &LAST(&clause->place.mentions).step;
        if (clause->place.mentions.len == 1 && step->unit == UNIT_EXAMPLE && step_is_generic(step) &&
            !last->place.mentions.len && !setting->close && last->olds.len == 1 && !last->times && !last->nth &&
            !last->all) {
            last->times = 2;
            clause->verb = VERB_NONE;
        }
        return true;
    }
    c->at = start;
    return take_implied(c, clause, setting) || take_sed(c, clause);
}

// Whether a remark after an edit takes it back, or holds it to some cases.
static bool is_hedged(const Token *from, const Token *to, bool same_sentence) {
    const Token *first = from + is_sign(from, "(");
    if (first->kind == TOKEN_QUOTE && first->text.p[0] == '[') {
        return str_in(first->key, "withdrawn rescinded retracted cancelled superseded rejected proposed");
    }
    bool about_edit = is_word(first, "this that the") &&
                      (is_term(first + 1, T_LABEL) || is_word(first + 1, "applies entry edit is was has"));
    if (is_term(first, T_HEDGE) && (!is_word(first, "if unless except") || same_sentence || first > from)) {
        return true;
    }
    return ((same_sentence && !starts_reason(from)) || about_edit || (first > from && to - from < 8)) &&
           find_term(from, to, T_HEDGE);
}

// Whether a sentence that is no instruction still asks for work: "The example should be changed to match."
static bool asks_for_work(const Token *from, const Token *to) {
    for (const Token *token = from; token < to; token++) {
        int32_t verb = 0;
        if (!phrase_at(token, T_VERB, &verb)) {
            continue;
        }
        bool imperative = token == from && is_term(token, T_VERB) && !(verb & VERB_PASSIVE) &&
                          !is_term(token + 1, T_FINITE) && !str_ends(token->text, S("ed")) &&
                          (verb & VERB_MASK) != VERB_BE &&
                          (!(verb & VERB_WEAK) || token[1].kind == TOKEN_QUOTE || find_term(token, to, T_VAGUE));
        bool demanded = is_word(token, "should must needs need") && ((verb & VERB_PASSIVE) || verb == VERB_READ);
        bool edits = token > from && is_sign(token - 1, ",:") && verb <= VERB_ADD && !str_ends(token->text, S("ed")) &&
                     (token[1].kind == TOKEN_QUOTE || is_word(token, "delete insert"));
        if (imperative || edits || demanded ||
            (verb == VERB_REPEAT && !is_word(token, "repeat similarly likewise") && !is_word(token - 1, "that"))) {
            return true;
        }
    }
    return is_word(from - 1, "also") && is_term(from, T_WITHIN);
}

static bool would_complete(const Token *token, const Clause *last) {
    int32_t verb = 0;
    return last->verb == VERB_DELETE && phrase_at(token, T_VERB, &verb) && (verb & VERB_MASK) != VERB_DELETE &&
           (verb & VERB_MASK) <= VERB_ADD && !is_word(token, "adjust update correct amend");
}

// "The sentence now reads ..." after an edit shows its result.
static bool shows_result(const Clause *clause, const Clause *last) {
    for (size_t i = 0; i < clause->place.mentions.len; i++) {
        if (!step_is_generic(&clause->place.mentions.at[i].step)) {
            return false;
        }
    }
    return clause->verb == VERB_READ && !clause->olds.len && last->verb != VERB_READ && !is_sign(clause->verb_at, ":");
}

// In `"not" has been dropped. It should read "may not row"` the dropping was the mistake.
static bool restores(const Clause *clause, const Clause *last) {
    return last->verb == VERB_DELETE && last->passive && last->olds.len == 1 && shows_result(clause, last) &&
           str_find(clause->new.text, str_trim_set(last->olds.at[0].text, ".,")) != NOT_FOUND;
}

static void add_reason(Reading *reading, const Token *from, const Token *to) {
    Str more = text_between(from, to);
    const char *start = reading->reason.len ? reading->reason.p : more.p;
    reading->reason = (Str){start, (size_t)(more.p + more.len - start)};
}

// What follows an instruction and is not another. False if it puts the instruction in doubt.
static bool take_remark(Cursor *c, Reading *reading, const Token *joiner, bool same_sentence) {
    const Token *from = c->at;
    const Token *bracketed = is_sign(from, "(") ? after_bracket(from) : NULL;
    const Token *to = bracketed ? bracketed : next_sentence(from);
    const Clause *last = &LAST(&reading->clauses);
    bool work = asks_for_work(from + (bracketed != NULL), to);
    bool apart = !same_sentence || bracketed || starts_reason(from) || is_sign(joiner, ";-:") ||
                 from->space == SPACE_LINE || (from->kind == TOKEN_QUOTE && from->text.p[0] == '[') ||
                 is_term(from, T_SEQUEL) ||
                 (is_sign(joiner, ",") && is_word(from + is_word(from, "as"), "it it's that's we i my sorry"));
    bool stray =
        from->kind == TOKEN_UNCLOSED || (from->kind == TOKEN_QUOTE && from->text.p[0] != '[' && to - from <= 2) ||
        (from->kind == TOKEN_QUOTE && last->new.quoting == QUOTED_BRACKETS) ||
        (from->space == SPACE_LINE && same_sentence && !is_capitalised(from) && !bracketed && !is_term(from, T_SEQUEL));
    bool narrows = (same_sentence || bracketed) && !starts_reason(from) && !is_word(from + 1, "see cf") &&
                   (find_term(from, to, T_ORDINAL) || find_term(from, to, T_OCCURRENCE)) &&
                   !find_term(from, to, T_PREAMBLE);
    if (!apart || stray || narrows || is_hedged(from, to, same_sentence) || would_complete(from, last)) {
        return false;
    }
    if (work) {
        PUSH(c->arena, &reading->clauses, (Clause){.verb = VERB_MANUAL, .text = text_between(from, to), .stuck = from});
    } else {
        add_reason(reading, from, to);
    }
    c->at = to;
    return true;
}

// The places of "(1) in subsection (a), ..." do not hold for "(2) ...".
static void keep_to_itself(Clause *clause) {
    Str text = clause->text;
    bool marked = clause->verb_at->text.p > text.p && text.len && clause->place.mentions.len;
    const Token *first = clause->verb_at;
    while (marked && first->text.p > text.p) {
        first--;
    }
    for (size_t i = 0; marked && is_sign(first - 1, ")") && i < clause->place.mentions.len; i++) {
        clause->place.mentions.at[i].fleeting = true;
    }
}

// Whether "Variant:" or "Optional rule:" stands just before this token.
static bool is_offered(const Token *token) {
    if (!is_sign(token - 1, ":") || token->space != SPACE_WORD) {
        return false;
    }
    return is_word(token - 2, "variant suggestion proposal proposed optional") ||
           (is_word(token - 2, "rule change") && is_word(token - 3, "optional house proposed suggested unofficial"));
}

bool take_instructions(Cursor *c, Reading *reading, const Setting *setting) {
    const Token *start = c->at;
    Setting known = *setting;
    Clause clause;
    skip_openers(c);
    if (is_offered(start)) {
        note_stuck(reading, start,
                   is_term(c->at, T_VERB) && c->at[1].kind == TOKEN_QUOTE ? "it is only offered as a choice" : NULL);
        return back_to(c, start);
    }
    if (!take_first(c, &clause, reading, &known)) {
        return back_to(c, start);
    }
    reading->clauses.at = arena_alloc(c->arena, sizeof clause);
    reading->clauses.len = reading->clauses.cap = 1;
    keep_to_itself(&clause);
    reading->clauses.at[0] = clause;
    known.placed |= clause.place.mentions.len > 0;
    for (;;) {
        const Token *joiner = c->at;
        bool same_sentence = !starts_sentence(c->at);
        while (take_sign(c, ".!,;:-")) {
            same_sentence &= !starts_sentence(c->at) && !is_sign(c->at - 1, ".!");
        }
        if (c->at == c->end) {
            return true;
        }
        const Token *from = c->at;
        const Token *furthest = MAX(LAST(&reading->clauses).stuck, from);
        const Token *reason = phrase_at(from + is_sign(from, "("), T_REASON, NULL);
        bool labelled = reason && (is_sign(reason, ":") || (from->space >= SPACE_LINE && reason->space >= SPACE_LINE));
        if (labelled && !is_hedged(reason + is_sign(reason, ":"), c->end, false)) {
            add_reason(reading, from, c->end);
            c->at = c->end;
            return true;
        }
        skip_openers(c);
        if (c->at == c->end) {
            return true;
        }
        if (reading->clauses.len < MOST_CLAUSES &&
            take_further(c, &clause, &LAST(&reading->clauses), &known, same_sentence)) {
            if (restores(&clause, &LAST(&reading->clauses))) {
                Clause *last = &LAST(&reading->clauses);
                last->verb = VERB_READ;
                last->olds.len = 0;
                last->new = clause.new;
            } else if (!clause.verb || shows_result(&clause, &LAST(&reading->clauses))) {
                add_reason(reading, from, c->at);
            } else {
                clause.joined = same_sentence;
                keep_to_itself(&clause);
                PUSH(c->arena, &reading->clauses, clause);
            }
        } else if (!take_remark(c, reading, joiner, same_sentence)) {
            note_stuck(reading, is_term(c->at, T_HEDGE) || !same_sentence ? c->at : MIN(furthest, c->end - 1),
                       LEFT_OVER);
            reading->clauses.len = 0;
            reading->reason = (Str){0};
            return back_to(c, start);
        }
    }
}

bool reading_ends_in_block(const Reading *reading) {
    if (reading->gist != GIST_EDITS || reading->reason.len) {
        return false;
    }
    const Clause *last = &LAST(&reading->clauses);
    return last->new.form == FORM_BLOCK || (!last->new.form && last->olds.len && last->olds.at[0].form == FORM_BLOCK);
}
