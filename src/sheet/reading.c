// entry = head (instructions | prose instructions | question | prose)
// head  = (tag | label | place | name | separator)*
#include "sheet/reading.h"

enum {
    LONGEST_HEAD = 24,
    MOST_PREFACE_SENTENCES = 6,
    SHORTEST_PREFACE = 6,
    LONGEST_QUOTED_NAME = 40,
    LONGEST_LOOSE_NAME = 8
};

static const Mention *head_mention(const Reading *reading, Unit unit) {
    for (size_t i = 0; i < reading->head.mentions.len; i++) {
        const Mention *mention = &reading->head.mentions.at[i];
        if (mention->step.unit == unit && !step_is_generic(&mention->step)) {
            return mention;
        }
    }
    return NULL;
}

static Setting setting_of(const Reading *reading) {
    return (Setting){
        .label = reading->label_kind,
        .placed = reading->head.mentions.len > 0,
        .numbered = head_mention(reading, UNIT_RULE),
        .close = head_mention(reading, UNIT_LINE) || head_mention(reading, UNIT_SENTENCE) ||
                 head_mention(reading, UNIT_CELL),
        .cell =
            head_mention(reading, UNIT_CELL) || (head_mention(reading, UNIT_ROW) && head_mention(reading, UNIT_COLUMN)),
    };
}

// bracketed = "[" place title? "]", as in "[7.0. Combat]" and "[p. 12]"
static bool take_bracketed_place(Cursor *c, Reading *reading) {
    if (c->at->kind != TOKEN_QUOTE || c->at->text.p[0] != '[' || (reading->located && !is_sign(c->at + 1, ":")) ||
        (reading->head.mentions.len && is_term(c->at + 1, T_VERB))) {
        return false;
    }
    Cursor inside = cursor_new(c->arena, c->vocabulary, c->at->key, false);
    size_t count = reading->head.mentions.len;
    while (take_place(&inside, &reading->head, reading->head.mentions.len == count ? ALLOW_NUMBER : 0)) {
        take_sign(&inside, ".,:-");
    }
    if (reading->head.mentions.len == count || !is_title_case(inside.at, inside.end)) {
        reading->head.mentions.len = count;
        return false;
    }
    c->at++;
    return true;
}

// A number of one part is a rule's only at the very start, and set off: "12. Change ...", "12: Change ...".
static bool take_lone_number(Cursor *c, Reading *reading) {
    const Token *token = c->at;
    // "12, paragraph 3" is most likely a page, but that is no ground for trusting the count.
    if (token == c->first && token->kind == TOKEN_NUMBER && is_sign(token + 1, ",") && place_at(c, token + 2, 0) &&
        !is_capitalised(token + 3)) {
        mention(c, &reading->head, (Mention){.step = {.unit = UNIT_PAGE, .name = c->at++->text}, .vague = true});
        return true;
    }
    if (token != c->first || token->kind != TOKEN_NUMBER || is_term(token, T_ORDINAL) ||
        !(is_sign(token + 1, ".:)") || (is_capitalised(token + 1) && is_term(token + 1, T_VERB)))) {
        return false;
    }
    PUSH(c->arena, &reading->head.mentions, (Mention){.step = {.unit = UNIT_RULE, .name = c->at++->text}});
    return true;
}

// Whether a rule number here is an address, and not the old text of "7.21 should be 7.22" or a measure.
static bool number_is_address(const Cursor *c, const Reading *reading) {
    const Mention *rule = head_mention(reading, UNIT_RULE);
    const Token *number = c->at + is_sign(c->at, "(");
    if (number->kind == TOKEN_END || is_word(c->at - 1, "version ver v revision rev release edition") ||
        (is_word(c->at - 1, "update") && c->at - c->first > 1)) {
        return false;
    }
    bool cited = is_term(number + 1, T_VERB) && phrase_at(number + 1, T_VERB, NULL)->kind == TOKEN_NUMBER;
    if (rule) {
        Str section = rule->step.name;
        section.len -= str_ends(section, S(".0"));
        return !cited && str_starts(number->key, section);
    }
    return !(cited && reading->head.mentions.len) && !head_mention(reading, UNIT_LINE);
}

// item = "("? (letter | digits) ")", right after a place or before what is said of it: "9.2 b)", "9.2: (b) should read"
static bool take_head_item(Cursor *c, Reading *reading) {
    const Token *token = c->at + is_sign(c->at, "(");
    bool small = (token->kind == TOKEN_WORD &&
                  (token->text.len == 1 || (is_lower(token->text.p[0]) && roman_value(token->text)))) ||
                 (token->kind == TOKEN_NUMBER && token->text.len <= 2);
    if (!small || !reading->head.mentions.len || c->at->space != SPACE_WORD || !is_sign(token + 1, ")") ||
        unit_rank(LAST(&reading->head.mentions).step.unit) < unit_rank(UNIT_RULE)) {
        return false;
    }
    int32_t verb = 0;
    bool subject = is_sign(token + 2, ":,") || (phrase_at(token + 2, T_VERB, &verb) &&
                                                (verb == VERB_READ || verb == VERB_BE || (verb & VERB_PASSIVE)));
    bool beside = c->at[-1].kind == TOKEN_NUMBER || is_sign(c->at - 1, ",");
    if (!subject && !beside) {
        return false;
    }
    PUSH(c->arena, &reading->head.mentions, (Mention){.step = {.unit = UNIT_ITEM, .name = token->text}});
    c->at = token + 2;
    return true;
}

// Whether a whole instruction follows, perhaps after more of the address.
static bool instruction_follows(const Cursor *c, const Token *token) {
    Cursor ahead = *c;
    Place place = {0};
    ahead.at = token;
    for (int steps = 0; steps < LONGEST_LOOSE_NAME && (take_sign(&ahead, ",:-.()") || take_place(&ahead, &place, 0));) {
        steps++;
    }
    int32_t verb = 0;
    const Token *after = phrase_at(ahead.at, T_VERB, &verb);
    return (after && ((verb & VERB_PASSIVE) || (after->kind == TOKEN_QUOTE && !is_word(ahead.at, "read")))) ||
           (ahead.at < c->end && starts_firm_clause(c, ahead.at));
}

// A heading that would be read as something else: "Strike", "25 pdr".
static bool take_odd_name(Cursor *c, Reading *reading) {
    const Token *start = c->at;
    const Token *end = start + 1;
    bool verb = is_capitalised(start) && is_term(start, T_VERB) &&
                (!is_term(start, T_LABEL) || (is_word(start, "fix") && is_sign(start + 1, "("))) &&
                !is_word(start, "delete deleted insert add replace should read substitute amend");
    bool figure = start->kind == TOKEN_NUMBER && is_sign(start - 1, ",-") && reading->head.mentions.len &&
                  !place_at(c, start, ALLOW_NUMBER);
    // "Page 5 - Expansion" is no label, nor "Page 5 - Cases" a place without its number.
    bool lone = is_capitalised(start) && is_sign(start - 1, "-") && reading->head.mentions.len == 1 &&
                head_mention(reading, UNIT_PAGE) &&
                (end == c->end || (end->space >= SPACE_LINE && is_capitalised(end))) &&
                is_word(start, "case cases section sections rules notes problem problems expansion revision "
                               "interpretation replacement replacements");
    if (lone) {
        mention(c, &reading->head, (Mention){.step = {.unit = UNIT_NAMED, .name = c->at++->text}});
        return true;
    }
    if (!verb && !figure) {
        return false;
    }
    while (end - start < 4 && end->kind == TOKEN_WORD && end->space == SPACE_WORD &&
           !(figure && is_term(end, T_VERB)) && !(figure && is_term(end, T_LINK))) {
        end++;
    }
    bool last = end == c->end || (end->space >= SPACE_LINE && is_capitalised(end));
    bool listed = is_sign(start - 1, ",-") && reading->head.mentions.len && (last || is_sign(end, ",")) &&
                  !is_word(start, "remove omit") && !str_ends(start->text, S("ed"));
    bool fits = verb ? is_title_case(start, end) && (listed || instruction_follows(c, end))
                     : end > start + 1 && !is_sign(end, ",(");
    if (!fits || !(last || is_sign(end, ":,-("))) {
        return false;
    }
    PUSH(c->arena, &reading->head.mentions,
         (Mention){
             .step = {.unit = UNIT_NAMED,
                      .name = text_between(start, end),
                      .loose = reading->head.mentions.len && LAST(&reading->head.mentions).step.unit == UNIT_RULE}});
    c->at = end;
    return true;
}

// A quotation is a heading if a place follows it, or if it ends a line that gives its page.
static bool is_quoted_heading(const Cursor *c, const Reading *reading) {
    const Token *quote = c->at;
    if (quote->kind != TOKEN_QUOTE || quote->quoting != QUOTED_MARKS || !is_upper(str_at(quote->key, 0)) ||
        quote->key.len >= LONGEST_QUOTED_NAME) {
        return false;
    }
    bool divided = is_sign(quote + 1, ":,-");
    const Token *next = quote + 1 + divided;
    if ((divided || str_last(quote->key) == ',') && next->kind != TOKEN_QUOTE && place_at(c, next, 0)) {
        return true;
    }
    Cursor words = cursor_new(c->arena, c->vocabulary, quote->key, false);
    bool last = next == c->end || (next->space >= SPACE_LINE && is_capitalised(next));
    return last && head_mention(reading, UNIT_PAGE) && !head_mention(reading, UNIT_LINE) && is_sign(quote - 1, ",-") &&
           is_title_case(words.first, words.end) && !is_sign(words.end - 1, ".");
}

static bool take_head_place(Cursor *c, Reading *reading) {
    const Token *start = c->at;
    Place *head = &reading->head;
    size_t count = head->mentions.len;
    if (take_term(c, T_SAME, NULL)) {
        reading->goes_on = true;
        return true;
    }
    if (take_term(c, T_SUMMARY, NULL)) {
        Step step = {.unit = UNIT_NAMED, .name = S("Quick Reference Sheet"), .called = text_between(start, c->at)};
        PUSH(c->arena, &head->mentions, (Mention){.step = step});
        return true;
    }
    int32_t rulebook = 0;
    const Token *book = count ? NULL : phrase_at(start, T_BOOKLET, &rulebook);
    if (book && rulebook && book > phrase_at(start, T_UNIT, NULL) && book->space < SPACE_LINE &&
        place_at(c, book + is_sign(book, ",:-"), ALLOW_NUMBER)) {
        c->at = book;
        return true;
    }
    if (is_quoted_heading(c, reading)) {
        PUSH(c->arena, &head->mentions, (Mention){.step = {.unit = UNIT_NAMED, .name = c->at++->key}});
        return true;
    }
    bool also = count && is_and(c->at) && advance(c);
    if ((is_term(c->at, T_EDGE) && !is_term(c->at, T_ROUGHLY)) || is_term(c->at, T_ALL)) {
        return back_to(c, start);
    }
    if (!take_place(c, head, also || number_is_address(c, reading) ? ALLOW_NUMBER : 0) && !take_place_within(c, head) &&
        !take_bracketed_place(c, reading) && !take_lone_number(c, reading)) {
        return back_to(c, start);
    }
    // What is vague, or runs on into its sentence, is left for the instruction.
    const Step *last = head->mentions.len > count ? &LAST(&head->mentions).step : NULL;
    bool runs_on = last && (step_is_generic(last) || (last->unit == UNIT_NAMED && start->kind == TOKEN_QUOTE)) &&
                   c->at->kind != TOKEN_SIGN && c->at->space < SPACE_LINE && c->at != c->end;
    if (runs_on || (last && head->rough && is_term(start, T_EDGE))) {
        head->mentions.len = count;
        return back_to(c, start);
    }
    if (last) {
        head->mentions.at[count].also |= also;
    }
    return true;
}

// A name right after a number is most likely its title, which the book need not print.
static bool take_head_title(Cursor *c, Reading *reading) {
    const Token *start = c->at;
    Place *head = &reading->head;
    size_t count = head->mentions.len;
    const Step *before = count ? &head->mentions.at[count - 1].step : NULL;
    bool titles = before && before->name.len &&
                  (before->unit == UNIT_RULE || before->unit == UNIT_TABLE || before->unit == UNIT_ITEM);
    // The number of "2. Tough Hide" may not be printed as text.
    if (count && start->kind == TOKEN_NUMBER && start->text.len <= 2 && is_sign(start + 1, ".") &&
        is_sign(start - 1, ",-:")) {
        c->at += 2;
    }
    if (!take_head_name(c, head)) {
        return back_to(c, start);
    }
    bool apart = c->at->kind != TOKEN_WORD || (c->at->space >= SPACE_LINE && is_capitalised(c->at)) ||
                 is_term(c->at, T_VERB) || place_at(c, c->at, 0) || is_term(c->at, T_LABEL) ||
                 is_term(c->at, T_QUESTION) || (is_term(c->at, T_WITHIN) && place_at(c, c->at + 1, ALLOW_NUMBER));
    bool sentence = !is_title_case(start, c->at) &&
                    (c->at - start > LONGEST_LOOSE_NAME / 2 + 1 || (is_sign(c->at, ".") && c->at - start > 2));
    if (!apart || sentence || is_sign(c->at, "?")) {
        head->mentions.len = count;
        return back_to(c, start);
    }
    // "Step 3. Resolve Hits" is one heading.
    if (titles && head->mentions.at[count - 1].step.unit == UNIT_ITEM && is_sign(start - 1, ".") &&
        is_word(start - 3, "step")) {
        head->mentions.at[count - 1] = head->mentions.at[count];
        head->mentions.len = count;
        return true;
    }
    head->mentions.at[count].step.loose = titles && head->mentions.at[count].step.unit == UNIT_NAMED;
    return true;
}

// Names before a rule's number are the headings above it, or its title.
static void loosen_before_rule(Reading *reading) {
    const Mention *rule = head_mention(reading, UNIT_RULE);
    for (Mention *mention = reading->head.mentions.at; rule && mention < rule; mention++) {
        mention->step.loose |= mention->step.unit == UNIT_NAMED && !rule->step.called.len;
    }
}

// question = "Q" digits? (":" | "." | ")") place?
static bool take_question(Cursor *c, Reading *reading) {
    const Token *start = c->at;
    if (!is_capitalised(start) || is_term(start, T_SUMMARY) || !take_term(c, T_QUESTION, NULL)) {
        return false;
    }
    c->at += c->at->kind == TOKEN_NUMBER && is_sign(c->at + 1, ":.)");
    if (!take_sign(c, ":.)-") && !(is_sign(c->at, "(") && start->text.len == 1)) {
        return back_to(c, start);
    }
    take_sign(c, "(");
    if (!reading->located && !take_bracketed_place(c, reading) &&
        (c->at->kind != TOKEN_WORD || is_term(c->at, T_UNIT))) {
        take_place(c, &reading->head, ALLOW_NUMBER);
    }
    // Or the question is followed by its rule, in brackets.
    const Token *next = next_sentence(c->at);
    bool cited = next->kind == TOKEN_QUOTE || is_sign(next, "(");
    if (!reading->head.mentions.len && cited && next->space == SPACE_WORD) {
        c->at = next + is_sign(next, "(");
        if (!take_bracketed_place(c, reading) && take_place(c, &reading->head, ALLOW_NUMBER) && !is_sign(c->at, ")")) {
            reading->head.mentions.len = 0;
        }
    }
    reading->settled = reading->head.mentions.len;
    reading->question = reading->set_off = true;
    reading->body = start;
    return true;
}

// amend = "amend" place ("by" | "as follows" ":"), where an instruction follows that says how
static bool take_amend(Cursor *c, Reading *reading) {
    const Token *start = c->at;
    size_t count = reading->head.mentions.len;
    if (take_word(c, "amend modify revise change") && take_place(c, &reading->head, ALLOW_NUMBER)) {
        bool follows = take_term(c, T_FOLLOWS, NULL) && take_sign(c, ":");
        if (follows ? starts_firm_clause(c, c->at) : is_word(c->at, "by") && is_term(c->at, T_VERB)) {
            return true;
        }
    }
    reading->head.mentions.len = count;
    return back_to(c, start);
}

static bool try_instructions(Cursor *c, Reading *reading) {
    Setting setting = setting_of(reading);
    return take_instructions(c, reading, &setting);
}

// Up to here the head is an address, whatever follows.
static void settle(const Cursor *c, Reading *reading) {
    reading->settled = reading->head.mentions.len;
    reading->body = c->at;
}

static bool take_head_separator(Cursor *c, Reading *reading, bool named) {
    const Token *token = c->at;
    bool signed_number =
        is_sign(token, "-") && token[1].kind == TOKEN_NUMBER && token[1].space == SPACE_NONE && token->space;
    if (signed_number || !take_sign(c, ".,:;-()>/|")) {
        return false;
    }
    reading->set_off |= is_sign(token, ":-") && token > c->first;
    bool closes = is_sign(token, named ? ":-" : ".,:;-)") || (named && is_upper(str_last(token[-1].text)));
    // Words that may be the start of a sentence are never dropped from it as an address.
    bool wordy = false;
    for (size_t i = reading->settled; i < reading->head.mentions.len; i++) {
        wordy |= reading->head.mentions.at[i].step.unit == UNIT_NAMED;
    }
    closes &= !wordy || is_sign(token, ":-") || (is_title_case(reading->body, token) && is_capitalised(c->at));
    if (!is_sign(token, "(") && (closes || reading->body == token)) {
        settle(c, reading);
    }
    return true;
}

// "(Deleted)" and "-1 should be -2" start with a sign that otherwise only divides.
static bool starts_instruction(const Token *sign) {
    return is_sign(sign, "(") ? is_term(sign, T_VERB) || is_term(sign + 1, T_VERB)
                              : sign[1].kind == TOKEN_NUMBER && sign[1].space == SPACE_NONE && sign->space;
}

// "Same" repeats an edit, but not in "Same line".
static bool starts_with_verb(const Token *token) {
    return is_term(token, T_VERB) && !(is_word(token, "same") && is_term(token + 1, T_UNIT));
}

// Reads the head, and the instructions if they follow it.
static bool take_head(Cursor *c, Reading *reading, bool listed) {
    bool named = false;
    for (int parts = 0; parts < LONGEST_HEAD && c->at < c->end; parts++) {
        size_t count = reading->head.mentions.len;
        bool opens = c->at->kind == TOKEN_WORD || is_sign(c->at, "(#") || !parts;
        reading->located = head_mention(reading, UNIT_PAGE) || head_mention(reading, UNIT_RULE);
        if (take_question(c, reading)) {
            return false;
        }
        if (take_head_item(c, reading) || take_odd_name(c, reading)) {
            named = LAST(&reading->head.mentions).step.unit == UNIT_NAMED;
        } else if (take_tag(c, reading) || (opens && !count && take_serial(c, listed && !parts)) ||
                   (!is_term(c->at, T_VERB) && (take_component(c, reading) || take_label(c, reading))) ||
                   take_lead_in(c) || take_field(c) || take_amend(c, reading)) {
            settle(c, reading);
        } else if (!count && is_word(c->at, "also")) {
            reading->goes_on = true;
            c->at++;
        } else if (!starts_with_verb(c->at) && take_head_place(c, reading)) {
            Unit unit = reading->head.mentions.len > count ? LAST(&reading->head.mentions).step.unit : UNIT_NONE;
            bool begun = reading->located && count > reading->settled;
            bool wraps = c->at->space == SPACE_LINE && !is_capitalised(c->at);
            if (((unit == UNIT_PAGE || unit == UNIT_RULE) && !begun &&
                 !step_is_generic(&LAST(&reading->head.mentions).step)) ||
                (c->at->space >= SPACE_LINE && !wraps)) {
                settle(c, reading);
            }
            named = false;
        } else if ((!is_sign(c->at, ".,:;-()>/|") || (is_sign(c->at, "(-") && starts_instruction(c->at))) &&
                   try_instructions(c, reading)) {
            return true;
        } else if (take_head_separator(c, reading, named)) {
            continue;
        } else if (take_label(c, reading)) {
            reading->stuck = NULL;
            reading->problem = NULL;
            settle(c, reading);
        } else if (!labels_old_text(c->at) && take_head_title(c, reading)) {
            named = true;
            // After a rule number, words that end a line may be the start of wrapped prose.
            bool wraps = c->at->space == SPACE_LINE && (reading->label.len || head_mention(reading, UNIT_RULE));
            if ((c->at->space >= SPACE_LINE && !wraps) || c->at == c->end) {
                settle(c, reading);
            }
        } else {
            break;
        }
    }
    return false;
}

static bool names_unit(const Token *from, const Token *to) {
    for (; from < to; from++) {
        int32_t unit = 0;
        if (phrase_at(from, T_UNIT, &unit) && unit >= UNIT_PARAGRAPH && from->text.len > 2) {
            return true;
        }
    }
    return false;
}

// "The range is wrong. Change "3" to "4".": prose, then an instruction that quotes or has its place in the head.
static bool take_after_preface(Cursor *c, Reading *reading) {
    const Token *start = c->at;
    const Token *stuck = reading->stuck;
    const char *problem = reading->problem;
    const Token *token = start;
    for (int i = 0; i < MOST_PREFACE_SENTENCES && token < c->end && !(stuck && problem && stuck > next_sentence(start));
         i++) {
        const Token *next = token + 1;
        while (!starts_sentence(next) && !(is_sign(next - 1, ";-") && is_term(next, T_VERB))) {
            next++;
        }
        if ((is_term(token, T_CONDITION) && !is_word(token, "this there the in")) || find_term(token, next, T_HEDGE) ||
            is_sign(next - 1, "?") || is_term(token, T_VERB) ||
            (next - token < SHORTEST_PREFACE && !str_ends(token->text, S("s")) && !find_term(token, next, T_FINITE) &&
             !find_term(token, next, T_COMPLAINT))) {
            break;
        }
        c->at = token = next;
        if (token < c->end && try_instructions(c, reading)) {
            const Clause *first = &reading->clauses.at[0];
            bool pointed = first->verb == VERB_DELETE && reading->head.mentions.len > reading->settled &&
                           is_word(first->verb_at + 1, "it");
            // A place that only the prose names is not in the address, so the instruction must bring its own words.
            bool elsewhere = !first->olds.len && !first->anchors.len && names_unit(start, token);
            if (((clause_is_firm(first) && first->verb != VERB_BE) || pointed) && !elsewhere) {
                reading->preface = text_between(reading->body, token);
                return true;
            }
            reading->clauses.len = 0;
            reading->reason = (Str){0};
        }
    }
    reading->stuck = stuck;
    reading->problem = problem;
    return back_to(c, start);
}

static Reading read_tokens(Cursor c, bool listed, LabelKind label) {
    Reading reading = {.cursor = c, .body = c.at, .label_kind = label == LABEL_EXPLAINS ? label : LABEL_NONE};
    bool edits = take_head(&c, &reading, listed);
    reading.located = head_mention(&reading, UNIT_PAGE) || head_mention(&reading, UNIT_RULE);
    loosen_before_rule(&reading);
    if (edits || (!reading.question && c.at < c.end && take_after_preface(&c, &reading))) {
        reading.gist = GIST_EDITS;
        reading.problem = NULL;
        const Place *own = &reading.clauses.at[0].place;
        for (size_t i = 0; i < own->mentions.len; i++) {
            const Step *step = &own->mentions.at[i].step;
            reading.located |= step->name.len && (step->unit == UNIT_PAGE || step->unit == UNIT_RULE);
        }
        reading.located |= reading.clauses.at[0].adds == UNIT_RULE && reading.clauses.at[0].number.len;
        return reading;
    }
    for (const Token *token = c.first; token < c.end; token++) {
        reading.open_quote |= token->kind == TOKEN_UNCLOSED;
    }
    bool cut_short =
        reading.stuck && reading.problem && (reading.stuck == c.end || reading.stuck->kind == TOKEN_UNCLOSED);
    // A sentence that is over awaits nothing, unless it says that something follows.
    cut_short &= reading.open_quote || !is_sign(c.end - 1, ".") || find_term(c.first, c.end, T_FOLLOWS) ||
                 find_term(c.first, c.end, T_EDGE);
    reading.gist = cut_short ? GIST_UNFINISHED : c.at == c.end && !reading.question ? GIST_PLACE : GIST_PROSE;
    if (reading.gist == GIST_PROSE) {
        judge_prose(&c, &reading);
    }
    for (const Token *token = reading.body + 1; reading.label_kind == LABEL_NEW && token < c.end; token++) {
        if (starts_sentence(token) && starts_reason(token) && is_sign(token + 1, ":")) {
            reading.reason = text_between(token, c.end);
            break;
        }
    }
    return reading;
}

Reading read_entry(Arena *arena, const Vocabulary *vocabulary, Str text, bool listed, LabelKind label) {
    Reading reading = read_tokens(cursor_new(arena, vocabulary, text, false), listed, label);
    if (reading.gist != GIST_EDITS && reading.problem && reading.stuck) {
        Cursor inches = cursor_new(arena, vocabulary, text, true);
        if (inches.end - inches.first != reading.cursor.end - reading.cursor.first) {
            Reading other = read_tokens(inches, listed, label);
            return other.gist == GIST_EDITS ? other : reading;
        }
    }
    return reading;
}
