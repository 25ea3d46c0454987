// Operands that show where they start: quotations, named marks and blocks after a colon.
#include "sheet/clause.h"

#include "doc/sentence.h"

enum { LONGEST_OLD_BLOCK = 4000 }; // in tokens

static Slot slot_without_joint(const Clause *clause) {
    bool has_old = clause->olds.len > 0;
    switch (clause->verb) {
    case VERB_NONE:
        return has_old || clause->context.form ? SLOT_NONE : SLOT_CONTEXT;
    case VERB_CHANGE:
        if (has_old && !clause->new.form && is_word(clause->verb_at, "make")) {
            return SLOT_NEW;
        }
        return clause->passive ? SLOT_NONE : has_old || clause->new.form ? SLOT_NONE : SLOT_OLD;
    case VERB_DELETE:
    case VERB_MOVE:
    case VERB_REPLACES:
        return has_old ? SLOT_NONE : SLOT_OLD;
    case VERB_RENUMBER:
    case VERB_REPEAT:
    case VERB_MANUAL:
        return SLOT_NONE;
    default:
        return clause->new.form ? SLOT_NONE : SLOT_NEW;
    }
}

Slot open_slot(const Clause *clause) {
    Slot new = clause->new.form ? SLOT_NONE : SLOT_NEW;
    Slot old = clause->olds.len ? SLOT_NONE : SLOT_OLD;
    bool swaps = verb_swaps(clause->verb);
    switch (clause->joint) {
    case JOINT_NONE:
        return slot_without_joint(clause);
    case JOINT_AFTER:
    case JOINT_BEFORE:
        return clause->verb == VERB_MOVE ? SLOT_NONE : SLOT_ANCHOR;
    case JOINT_BETWEEN:
        return clause->anchors.len ? SLOT_ANCHOR2 : SLOT_ANCHOR;
    case JOINT_TO:
        if (clause->verb == VERB_ADD && str_in(clause->new.text, "s 's ’s")) {
            return SLOT_ANCHOR;
        }
        return swaps ? new : clause->verb == VERB_APPEND || clause->verb == VERB_PREPEND ? SLOT_ANCHOR : SLOT_NONE;
    case JOINT_WITH:
    case JOINT_AS:
        return swaps || clause->hosted ? new : SLOT_NONE;
    case JOINT_FOR:
        return clause->verb == VERB_CHANGE                                         ? (clause->weak ? new : SLOT_NONE)
               : clause->verb == VERB_NONE || swaps || clause->verb == VERB_INSERT ? old
                                                                                   : SLOT_NONE;
    case JOINT_FROM:
        return clause->olds.len ? SLOT_CONTEXT : verb_adds(clause->verb) ? SLOT_NONE : SLOT_OLD;
    case JOINT_NOT:
    case JOINT_WAS:
        return old;
    case JOINT_READ:
        return clause->new.form || clause->verb == VERB_DELETE ? SLOT_RESULT : SLOT_NEW;
    case JOINT_UPTO:
        return clause->olds.len == 1 && !clause->olds.at[0].last.len ? SLOT_LAST : SLOT_NONE;
    case JOINT_IN:
        return clause->context.form ? SLOT_NONE : SLOT_CONTEXT;
    }
    return SLOT_NONE;
}

void fill_slot(Cursor *c, Clause *clause, Slot slot, Operand operand) {
    Joint joint = clause->joint;
    clause->joint = JOINT_NONE;
    clause->follows &= slot == SLOT_ANCHOR || slot == SLOT_ANCHOR2 || slot == SLOT_CONTEXT;
    clause->words = clause->colon = false;
    switch (slot) {
    case SLOT_OLD:
        clause->contrasts = clause->new.form && clause->verb != VERB_SUBSTITUTE && clause->verb != VERB_REPLACES &&
                            !verb_adds(clause->verb);
        PUSH(c->arena, &clause->olds, operand);
        break;
    case SLOT_NEW:
        clause->new = operand;
        break;
    case SLOT_ANCHOR:
        PUSH(c->arena, &clause->anchors, operand);
        clause->side =
            joint == JOINT_BEFORE || (joint == JOINT_TO && clause->verb == VERB_PREPEND) ? SIDE_BEFORE : SIDE_AFTER;
        if (joint == JOINT_BETWEEN) {
            clause->joint = joint;
            c->at += is_and(c->at);
        }
        break;
    case SLOT_ANCHOR2:
        clause->anchor2 = operand;
        break;
    case SLOT_CONTEXT:
        clause->context = operand;
        clause->led = joint == JOINT_NONE;
        break;
    case SLOT_LAST:
        clause->olds.at[0].last = operand.text;
        break;
    default:
        clause->result = operand;
    }
}

// which = "the"? ordinal occurrence? | "each" | "both" | "all occurrences of"
static void take_which(Cursor *c, Operand *operand) {
    int32_t count = 0;
    if (take_term(c, T_EACH, &count)) {
        operand->all = count == 0;
        operand->times = (uint32_t)count;
        take_term(c, T_WORDS, NULL);
        return;
    }
    const Token *spare = phrase_at(c->at, T_SPARE, &count);
    if (spare && spare >= phrase_at(c->at, T_WORDS, NULL)) {
        operand->spare = true;
        operand->doubled = count;
        c->at = spare;
        return;
    }
    const Token *start = c->at;
    take_word(c, "the");
    if (!take_ordinal(c, &operand->nth)) {
        c->at = start;
    }
    if (!operand->nth || take_term(c, T_OCCURRENCE, NULL)) {
        if (!take_term(c, T_WORDS, NULL)) {
            take_word(c, "the a an");
        }
    }
}

// quoted = which? (quotation | mark)
static bool take_one(Cursor *c, Operand *operand) {
    static const char MARKS[] = ",.;:?!*()-'";
    const Token *start = c->at;
    int32_t mark = 0;
    *operand = (Operand){0};
    if (c->at->kind != TOKEN_QUOTE) {
        take_which(c, operand);
    }
    if (c->at->kind == TOKEN_QUOTE && c->at->key.len) {
        operand->form = FORM_QUOTED;
        operand->quoting = c->at->quoting;
        operand->text = c->at++->key;
        return true;
    }
    if (take_term(c, T_MARK, &mark) && (c->at - start > 1 || c->at->kind != TOKEN_WORD || is_term(c->at, T_LINK))) {
        operand->form = FORM_MARK;
        operand->text = (Str){strchr(MARKS, mark), 1};
        return true;
    }
    return back_to(c, start);
}

// Whether the quotation just read is the first half of another instruction under the same verb.
static bool starts_pair(const Cursor *c, const Clause *clause, Slot slot) {
    int32_t joint = 0;
    if (slot == SLOT_OLD) {
        return clause->new.form &&is_term(c->at, T_LINK);
    }
    return (phrase_at(c->at, T_LINK, &joint) && (joint == JOINT_AFTER || joint == JOINT_BEFORE)) ||
           (!clause->new.form && clause->verb && !is_sign(c->at, ",:") && !is_term(c->at, T_VERB) &&
            c->at->kind != TOKEN_QUOTE);
}

// more = (("," | "and" | ", and") quoted)*
static void take_more(Cursor *c, Clause *clause, Slot slot, const Token *joint_word) {
    for (;;) {
        const Token *before = c->at;
        Operand operand;
        bool comma = take_sign(c, ",");
        bool joined = is_and(c->at) && advance(c);
        bool again = joined && slot == SLOT_ANCHOR && str_ieq(c->at->text, joint_word->text) && advance(c);
        // In `insert after "a", "b"` the second is the new text.
        bool listed = joined || (comma && (slot == SLOT_OLD || clause->new.form || !clause->verb));
        if (!listed || !take_one(c, &operand) || (!again && starts_pair(c, clause, slot))) {
            c->at = before;
            return;
        }
        PUSH(c->arena, slot == SLOT_OLD ? &clause->olds : &clause->anchors, operand);
    }
}

// paired = (("," | "and") quoted)+ "respectively"?, with as many in all as there are old texts
static void take_paired(Cursor *c, Clause *clause) {
    const Token *start = c->at;
    Operands news = {0};
    PUSH(c->arena, &news, clause->new);
    for (Operand operand; news.len < clause->olds.len;) {
        bool comma = take_sign(c, ",");
        if (!((is_and(c->at) && advance(c)) || comma || str_last(LAST(&news).text) == ',') || !take_one(c, &operand)) {
            break;
        }
        PUSH(c->arena, &news, operand);
    }
    if (news.len < clause->olds.len || is_term(c->at, T_LINK)) {
        c->at = start;
        return;
    }
    const Token *last = c->at + is_sign(c->at, ",");
    c->at = is_word(last, "respectively") ? last + 1 : c->at;
    clause->news = news;
}

// After a colon, a quotation is the new text unless the instruction goes on to give that.
static Slot slot_after_colon(const Clause *clause, Slot slot, const Token *after) {
    bool open = clause->verb == VERB_CHANGE && !clause->joint && !clause->new.form && clause->colon;
    after += is_sign(after, ",.");
    if (!open || (slot == SLOT_OLD && (is_term(after, T_LINK) || is_term(after, T_PIVOT)))) {
        return slot;
    }
    return clause->object && !clause->follows && !clause->olds.len ? SLOT_NEW : slot;
}

// Whether a quotation after a colon is only the start of a block: `"Boggy" ground stops a charge.`
static bool starts_block(const Clause *clause, const Token *quote) {
    const Token *after = quote + 1;
    if (!clause->colon || quote->kind != TOKEN_QUOTE || starts_sentence(after) || ends_sentence(quote->key)) {
        return false;
    }
    if (is_sign(after, "-:")) {
        return !is_term(after + 1, T_REASON) && quote->key.len < 30;
    }
    return after->kind != TOKEN_SIGN && !is_term(after, T_LINK) && !is_term(after, T_EDGE) && !is_and(after) &&
           !is_term(after, T_WITHIN) && !(clause->verb == VERB_NONE && is_term(after, T_VERB));
}

// aside = "the parenthetical" | "the EXC", as what is deleted
bool take_aside(Cursor *c, Clause *clause) {
    int32_t bracket = 0;
    const Token *end = phrase_at(c->at, T_ASIDE, &bracket);
    if (!end || clause->verb != VERB_DELETE || clause->joint || open_slot(clause) != SLOT_OLD ||
        !(end == c->end || is_sign(end, ".;") || is_word(end, "in from"))) {
        return false;
    }
    c->at = end;
    fill_slot(c, clause, SLOT_OLD,
              (Operand){.text = bracket == '(' ? S("( ... )") : S("[EXC: ... ]"),
                        .form = FORM_QUOTED,
                        .quoting = QUOTED_BRACKETS});
    return true;
}

bool take_quoted(Cursor *c, Clause *clause) {
    const Token *start = c->at;
    Operand operand;
    bool names = is_word(start, "the") && start[1].kind == TOKEN_QUOTE && place_at(c, start, 0);
    if (names || starts_block(clause, start) || !take_one(c, &operand)) {
        return false;
    }
    Slot slot = slot_after_colon(clause, open_slot(clause), c->at);
    if (slot == SLOT_NONE) {
        return back_to(c, start);
    }
    // Paragraphs that are each quoted by themselves.
    while (slot == SLOT_NEW && clause->colon && c->at->kind == TOKEN_QUOTE && c->at->space >= SPACE_LINE &&
           starts_sentence(c->at + 1) && ends_sentence(c->at->key)) {
        operand.text.len = (size_t)(c->at->key.p + c->at->key.len - operand.text.p);
        operand.last = c->at++->key;
    }
    // `A comma and "or more"`.
    const Token *after = c->at;
    Operand words;
    if (slot == SLOT_NEW && operand.form == FORM_MARK && is_and(c->at) && advance(c) && take_one(c, &words) &&
        words.form == FORM_QUOTED) {
        words.mark = operand.text.p[0];
        operand = words;
    } else {
        c->at = after;
    }
    bool single = clause->joint == JOINT_BETWEEN;
    fill_slot(c, clause, slot, operand);
    if (!single && (slot == SLOT_OLD || slot == SLOT_ANCHOR)) {
        take_more(c, clause, slot, start - 1);
    } else if (slot == SLOT_NEW && clause->olds.len > 1) {
        take_paired(c, clause);
    }
    return true;
}

// how-many = "throughout" | "in each case" | "twice" | "the"? ordinal occurrence "only"?
bool take_how_many(Cursor *c, Clause *clause) {
    const Token *start = c->at;
    int32_t count = 0;
    if (phrase_at(c->at, T_TIMES, &count) > phrase_at(c->at, T_ALL, NULL) && take_term(c, T_TIMES, &count)) {
        clause->times = (uint32_t)count;
        return true;
    }
    if (take_term(c, T_ALL, NULL)) {
        clause->all = true;
        if (is_word(c->at - 1, "throughout") && !take_place(c, &clause->place, ALLOW_NUMBER | ALLOW_NAME) &&
            is_word(c->at, "the") && is_word(c->at + 1, "book rulebook rules text document")) {
            c->at += 2;
        }
        return true;
    }
    take_word(c, "in at on");
    take_word(c, "the its");
    if (take_ordinal(c, &count) && take_term(c, T_OCCURRENCE, NULL) && !is_word(c->at - 1, "of")) {
        take_word(c, "only");
        clause->nth = count;
        return true;
    }
    return back_to(c, start);
}

bool starts_reason(const Token *token) {
    int32_t colon = 0;
    token += token->kind == TOKEN_SIGN && is_sign(token, "(");
    const Token *end = phrase_at(token, T_REASON, &colon);
    return end && (!colon || is_sign(end, ":-") ||
                   (token->space >= SPACE_LINE && is_capitalised(token) &&
                    (end->space >= SPACE_LINE || end->kind == TOKEN_END)));
}

const Token *find_pivot(const Token *from, const Token *to) {
    for (const Token *token = from; token < to && token - from < LONGEST_OLD_BLOCK; token++) {
        if (is_term(token, T_PIVOT) &&
            (token->space >= SPACE_LINE || starts_sentence(token) || is_sign(token - 1, "."))) {
            return token;
        }
    }
    return NULL;
}

bool starts_firm_clause(const Cursor *c, const Token *token) {
    Cursor ahead = *c;
    Clause clause;
    ahead.at = token;
    take_term(&ahead, T_OPENER, NULL);
    return take_clause(&ahead, &clause, &(Setting){.probe = true, .placed = true}) && clause_is_firm(&clause) &&
           (starts_sentence(ahead.at) || is_sign(ahead.at, ".;,") || is_and(ahead.at));
}

// A remark in brackets that closes a block is the sheet's if it speaks of the edit.
static bool starts_aside(const Token *token) {
    const Token *end = is_sign(token, "(") ? after_bracket(token) : NULL;
    return end && (find_term(token, end, T_SHEET) || find_term(token, end, T_COMPLAINT) ||
                   (is_word(token + 1, "was previously formerly")));
}

static bool speaks_of_errata(const Token *token) {
    for (const Token *end = next_sentence(token); token < end; token++) {
        if (is_word(token, "errata erratum printing printings misprint typo")) {
            return true;
        }
    }
    return false;
}

static const Token *block_end(const Cursor *c, const Clause *clause, Slot slot) {
    const Token *pivot = slot == SLOT_OLD || clause->verb == VERB_READ ? find_pivot(c->at + 1, c->end) : NULL;
    if (pivot) {
        return pivot;
    }
    bool words = clause->anchors.len || slot != SLOT_NEW || (clause->adds == UNIT_SENTENCE);
    for (const Token *token = c->at + 1; token < c->end; token++) {
        bool sentence = starts_sentence(token);
        if ((words && !clause->adds_many && clause->adds != UNIT_PARAGRAPH && token->space == SPACE_PARAGRAPH) ||
            ((sentence || (token->space == SPACE_LINE && is_capitalised(token))) &&
             ((starts_reason(token) && !is_word(token, "because since to effect purpose source")) ||
              starts_aside(token) || (sentence && speaks_of_errata(token)) || starts_firm_clause(c, token)))) {
            return token;
        }
    }
    return c->end;
}

// Whether text that starts here is set off as a block although no colon leads into it.
static bool is_set_off(const Cursor *c, const Clause *clause) {
    const Token *token = c->at;
    bool capital =
        is_capitalised(token) || is_sign(token, "(") || token->kind == TOKEN_NUMBER || str_eq(token->key, S("..."));
    bool fresh = token->space >= SPACE_LINE || is_sign(token - 1, ".,-");
    if (clause->follows || clause->number.len) {
        return fresh || (clause->number.len && capital);
    }
    bool reads = (clause->verb == VERB_READ && !is_word(clause->verb_at, "read")) || clause->joint == JOINT_READ;
    // "Should say Heavy Horse, not Light Horse" gives the old words too.
    const Token *end = next_sentence(token);
    for (const Token *word = token; reads && word < end && !is_term(word, T_FINITE); word++) {
        int32_t joint = 0;
        if (phrase_at(word + 1, T_LINK, &joint) && joint == JOINT_NOT &&
            (is_sign(word, ",(") || !is_word(word + 1, "not"))) {
            return false;
        }
    }
    bool adds = verb_adds(clause->verb) && (clause->side || clause->adds || token - 2 == clause->verb_at);
    return capital && !clause->olds.len && !(clause->anchors.len && is_sign(token, "(")) &&
           ((reads && (fresh || next_sentence(token) - token > 5)) || (fresh && (adds || clause->joint)));
}

// block = (":" | line-end) text, up to the next instruction or the reason
bool take_block(Cursor *c, Clause *clause, const Setting *setting) {
    if ((!clause->colon && !is_set_off(c, clause)) || c->at->kind == TOKEN_UNCLOSED ||
        (!clause->verb && !clause->joint)) {
        return false;
    }
    Slot slot = open_slot(clause);
    if (clause->verb == VERB_CHANGE && slot == SLOT_OLD && !clause->joint && !find_pivot(c->at + 1, c->end)) {
        slot = clause->object && !clause->follows ? SLOT_NEW : SLOT_NONE;
    }
    bool remark = clause->verb == VERB_DELETE && clause->object && !clause->follows && !is_capitalised(c->at);
    if ((slot != SLOT_NEW && slot != SLOT_OLD && slot != SLOT_RESULT) || remark ||
        (!setting->probe && starts_firm_clause(c, c->at))) {
        return false;
    }
    const Token *end = setting->probe ? c->end : block_end(c, clause, slot);
    Operand operand = {.form = FORM_BLOCK, .text = text_between(c->at, end)};
    c->at = end;
    fill_slot(c, clause, slot, operand);
    return true;
}
