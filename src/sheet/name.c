// Steps that name: headings, run-in titles, tables, rows and columns, and units by their words.
#include "sheet/place.h"

#include "core/unicode.h"

enum { LONGEST_NAME = 14, LONGEST_LOWER_NAME = 3 };

static bool is_lower_word(const Token *token) {
    return token->kind == TOKEN_WORD && rune_is_lower(rune_at(token->text, 0));
}

bool is_title_case(const Token *from, const Token *to) {
    for (const Token *token = from; token < to; token++) {
        if (is_lower_word(token) && (token == from || !is_term(token, T_MINOR))) {
            return false;
        }
    }
    return true;
}

// "Second paragraph", "Line 3", "Page 5": a step that needs no name.
static bool starts_count(const Cursor *c, const Token *token) {
    Cursor ahead = *c;
    int32_t count = 0;
    ahead.at = token;
    take_word(&ahead, "the");
    if (take_ordinal(&ahead, &count)) {
        take_cardinal(&ahead, &count);
        return is_term(ahead.at, T_UNIT) && !is_capitalised(ahead.at + 1);
    }
    return take_term(&ahead, T_UNIT, NULL) && (take_sign(&ahead, "."), ahead.at->kind == TOKEN_NUMBER);
}

// Whether an instruction starts in the middle of a line, as in "SMOKE Add to end".
static bool starts_instruction(const Token *token) {
    int32_t verb = 0;
    const Token *after = phrase_at(token, T_VERB, &verb);
    if (!after) {
        return false;
    }
    bool common = (verb & VERB_WEAK) || (verb & VERB_MASK) == VERB_MOVE || (verb & VERB_MASK) == VERB_MANUAL;
    if (is_lower_word(token)) {
        return !common || !(after->kind == TOKEN_END || after->space >= SPACE_LINE || is_sign(after, ",.:-("));
    }
    if (after->kind == TOKEN_QUOTE || after - token > 1) {
        return after->space < SPACE_LINE || after - token > 1;
    }
    bool shouted = is_upper(str_last(token->text)) != is_upper(str_last(token[-1].text));
    return (is_lower_word(after) && after->space < SPACE_LINE && !is_word(after, "of and")) ||
           (!common && is_sign(after, ":") && (shouted || (verb & VERB_MASK) != VERB_CHANGE));
}

// "(I)" and "(C31)" are part of a name; "(p. 19)", "(errata)" and "(2nd printing)" are not.
static const Token *after_suffix(const Cursor *c, const Token *open) {
    const Token *end = after_bracket(open);
    const Token *inside = open + 1;
    Cursor ahead = *c;
    int32_t count = 0;
    ahead.at = inside;
    bool other = !end || end - open > 5 || is_term(inside, T_LABEL) || starts_count(c, inside) ||
                 take_ordinal(&ahead, &count) || is_lower_word(inside) || inside->kind == TOKEN_QUOTE ||
                 (inside->kind == TOKEN_NUMBER && str_find_char(inside->text, '.') != NOT_FOUND);
    return other ? NULL : end;
}

// Whether a small word carries a name on, as in "Line of Sight" and "Take the Hit".
static bool joins_name(const Cursor *c, const Token *token, bool head) {
    const Token *next = token;
    while (is_lower_word(next) && is_term(next, T_MINOR) && next - token < 3) {
        next++;
    }
    if (next == token || starts_count(c, token + 1) || is_word(token, "under see") || next->kind != TOKEN_WORD) {
        return false;
    }
    if (is_capitalised(next)) {
        // In "Lancers in the Cavalry section" the second name has its own noun.
        while (is_capitalised(next)) {
            next++;
        }
        bool noun = (is_word(token, "in on") && is_word(next - 1, "table chart")) ||
                    (is_lower_word(next) && (is_term(next, T_KIND) || is_term(next, T_UNIT)));
        return !(is_term(token, T_WITHIN) && is_word(token + 1, "the") && noun);
    }
    return head && !is_term(next, T_VERB) && !is_term(next, T_UNIT) && !is_term(token, T_EDGE) &&
           !is_term(next, T_ORDINAL) && !is_term(next, T_KIND);
}

static bool is_noun(const Token *token) { return is_term(token, T_KIND) || is_term(token, T_UNIT); }

static bool ends_name(const Cursor *c, const Token *token, bool head) {
    if (token->space == SPACE_PARAGRAPH || (head && token->space == SPACE_LINE) || starts_instruction(token) ||
        starts_count(c, token)) {
        return true;
    }
    if (!is_lower_word(token)) {
        bool shouted = is_upper(str_last(token->text)) && is_lower(str_last(token[-1].text));
        bool rule = token->kind == TOKEN_NUMBER &&
                    !is_word(token - 1, "figure fig map diagram scenario equation appendix") &&
                    str_find_char(token->text, '.') != NOT_FOUND;
        return (shouted && is_term(token, T_LABEL)) || rule || (is_term(token, T_QUESTION) && is_sign(token + 1, ":"));
    }
    if (is_term(token, T_MINOR)) {
        return !joins_name(c, token, head);
    }
    return is_noun(token) || is_term(token, T_LINK) || is_term(token, T_FINITE) || is_term(token, T_OPENING) ||
           is_term(token, T_ALL) || is_term(token, T_TIMES) || is_term(token, T_FILLER);
}

// name = word (word | number | "&" | "/" | "(" suffix ")")*
static const Token *name_end(const Cursor *c, const Token *start, bool head) {
    if (start->kind != TOKEN_WORD && start->kind != TOKEN_NUMBER) {
        return NULL;
    }
    const Token *token = start + 1;
    while (token - start <= LONGEST_NAME) {
        const Token *suffix = is_sign(token, "(") && token->space < SPACE_LINE ? after_suffix(c, token) : NULL;
        bool joiner = (is_sign(token, "&/+") || (is_sign(token, "-") && token->space == SPACE_NONE &&
                                                 token->text.len == 1 && token[1].space == SPACE_NONE)) &&
                      (token[1].kind == TOKEN_WORD || token[1].kind == TOKEN_NUMBER) && !starts_instruction(token + 1);
        bool mark = token->space == SPACE_NONE && (is_sign(token, "!'%") || str_eq(token->key, S("’")));
        if (suffix) {
            token = suffix;
        } else if (joiner || mark ||
                   ((token->kind == TOKEN_WORD || token->kind == TOKEN_NUMBER) && !ends_name(c, token, head))) {
            token++;
        } else {
            return token;
        }
    }
    return NULL;
}

static void push_step(Cursor *c, Place *place, Step step) { PUSH(c->arena, &place->mentions, (Mention){.step = step}); }

// What a name is the name of, by the unit that it is called.
static void push_named(Cursor *c, Place *place, Unit unit, Str name, Str called) {
    size_t owner = MIN(str_find(name, S("'s")), str_find(name, S("’s")));
    size_t cut = owner == NOT_FOUND ? name.len : owner + (name.p[owner] == '\'' ? strlen("'s ") : strlen("’s "));
    switch (unit) {
    case UNIT_TABLE:
    case UNIT_ROW:
    case UNIT_CELL:
    case UNIT_COLUMN:
        push_step(c, place, (Step){.unit = unit == UNIT_COLUMN ? UNIT_CELL : unit, .name = name});
        return;
    case UNIT_ITEM:
        push_step(c, place, (Step){.unit = unit, .begins = name});
        return;
    case UNIT_SENTENCE:
        push_step(c, place, (Step){.unit = unit, .contains = name});
        return;
    default:
        // "The Troll's Skills line".
        if (unit == UNIT_LINE && cut < name.len && is_space(name.p[cut - 1])) {
            push_step(c, place, (Step){.unit = UNIT_NAMED, .name = str_slice(name, 0, owner)});
            name = str_from(name, cut);
            called = str_from(called, cut);
        }
        push_step(c, place, (Step){.unit = UNIT_NAMED, .name = name, .called = called});
        LAST(&place->mentions).heading = unit == UNIT_TITLE;
        if (unit == UNIT_EXAMPLE || unit == UNIT_FOOTNOTE) {
            push_step(c, place, (Step){.unit = unit});
        }
    }
}

// noun = unit | kind
static bool take_noun(Cursor *c, Unit *unit) {
    int32_t value = UNIT_NONE;
    const Token *as_unit = phrase_at(c->at, T_UNIT, &value);
    const Token *as_kind = phrase_at(c->at, T_KIND, NULL);
    bool counts = value == UNIT_PAGE || value == UNIT_WORD || c->at->text.len < 3 || is_word(c->at, "points modifier");
    if ((!as_unit || counts) && !as_kind) {
        return false;
    }
    *unit = as_kind && as_kind >= as_unit ? UNIT_NAMED : (Unit)value;
    c->at = as_kind && as_kind >= as_unit ? as_kind : as_unit;
    return true;
}

// noun-first = noun ("titled" | "for")? (quotation | name)
static bool take_noun_first(Cursor *c, Place *place) {
    const Token *start = c->at;
    Unit unit = UNIT_NONE;
    if (!take_noun(c, &unit)) {
        return false;
    }
    bool belongs = is_word(c->at, "of for on");
    bool labelled = unit == UNIT_NAMED || unit == UNIT_RULE || unit == UNIT_TABLE || unit == UNIT_ROW ||
                    unit == UNIT_COLUMN || (unit == UNIT_TITLE && !belongs);
    bool titled = take_term(c, T_TITLED, NULL);
    // "The paragraph of Retreats" is in Retreats, and "the line for Cavalry" is Cavalry's.
    bool fits = labelled ? !(belongs && unit == UNIT_TABLE && is_word(c->at - 1, "on of"))
                         : titled && (!belongs || (unit == UNIT_LINE && is_word(c->at - 1, "for")));
    if (titled && is_lower_word(c->at)) {
        take_word(c, "the");
    }
    // "This section" needs no name, so what follows it is something else.
    bool heading = (is_capitalised(start) && c->at->kind != TOKEN_QUOTE) || (is_word(start - 1, "this") && !titled);
    bool capital = is_capitalised(c->at) && c->at->space < SPACE_LINE && !starts_count(c, c->at) &&
                   (titled || !is_term(c->at, T_VERB));
    const Token *end = c->at->kind == TOKEN_QUOTE && c->at->text.p[0] != '[' ? c->at + 1
                       : capital                                             ? name_end(c, c->at, false)
                                                                             : NULL;
    if (!fits || !end || heading || starts_sentence(c->at) ||
        (c->at->kind == TOKEN_QUOTE && (c->at->key.len > 60 || is_one_of(str_last(c->at->key), ".")) && !titled)) {
        return back_to(c, start);
    }
    push_named(c, place, unit, c->at->kind == TOKEN_QUOTE ? c->at->key : text_between(c->at, end), (Str){0});
    c->at = end;
    if (is_lower_word(c->at) && is_term(c->at, T_KIND)) {
        take_noun(c, &unit);
    }
    return true;
}

// Words in lower case are a name only before a noun: "the movement section".
static const Token *lower_name_end(const Token *start) {
    const Token *token = start;
    while (token - start < LONGEST_LOWER_NAME && is_lower_word(token) && (token == start || !is_noun(token)) &&
           (!token->listing || !(is_term(token, T_MINOR) || is_term(token, T_FINITE) || is_term(token, T_VERB) ||
                                 is_term(token, T_FOLLOWS) || is_term(token, T_LINK) || is_term(token, T_ORDINAL) ||
                                 is_term(token, T_UNIT) || is_term(token, T_VAGUE) || is_term(token, T_KIND) ||
                                 is_term(token, T_CARDINAL) || is_word(token, "new next previous other")))) {
        token++;
    }
    return token > start && is_word(start - 1, "the") ? token : NULL;
}

// "Joint Attacks Section" may be called that, or "Joint Attacks".
static Str without_noun(const Token *start, const Token *end) {
    bool noun = end - start > 1 && (is_term(end - 1, T_KIND) || is_word(end - 1, "paragraph table chart row column"));
    return noun ? text_between(start, end - 1) : (Str){0};
}

// name-first = (quotation | name) noun?
static bool take_name_first(Cursor *c, Place *place, bool bare, bool head) {
    const Token *start = c->at;
    bool quoted = start->kind == TOKEN_QUOTE;
    bool capital =
        is_capitalised(start) || (start->kind == TOKEN_NUMBER && is_word(start - 1, "the")) || labels_table(start);
    const Token *end = quoted ? start + 1 : capital ? name_end(c, start, head) : lower_name_end(start);
    bool article = is_word(start, "a an") && is_lower_word(start + 1);
    if (!end || article ||
        (capital && !head && !bare && !labels_table(start) && !is_term(start - 1, T_WHOLE) &&
         !is_term(start - 1, T_LINK) && !is_term(start - 1, T_VERB))) {
        return false;
    }
    Str name = quoted ? start->key : text_between(start, end);
    Unit unit = UNIT_NONE;
    c->at = end;
    bool noun = is_lower_word(end) && end->space < SPACE_PARAGRAPH && !starts_count(c, end) && take_noun(c, &unit);
    if (noun) {
        name.len -= quoted || !str_ends(end[-1].key, S("'s")) ? 0
                    : str_ends(name, S("'s"))                 ? strlen("'s")
                                                              : strlen("’s");
        push_named(c, place, unit, name, quoted ? ((Str){0}) : text_between(start, c->at));
        LAST(&place->mentions).heading |= unit == UNIT_COLUMN && take_word(c, "heading header label title");
        return true;
    }
    if (!bare || !is_capitalised(start) ||
        (is_term(end, T_FINITE) && !is_term(end, T_VERB) && !is_term(end, T_OPENER))) {
        return back_to(c, start);
    }
    push_step(c, place, (Step){.unit = UNIT_NAMED, .name = name, .called = without_noun(start, end)});
    return true;
}

// named = noun-first | name-first
bool take_named(Cursor *c, Place *place, unsigned allow) {
    bool verb = is_capitalised(c->at) && !is_term(c->at - 1, T_WHOLE) && !is_term(c->at - 1, T_WITHIN) &&
                !is_term(c->at - 1, T_LINK);
    return take_noun_first(c, place) ||
           (!(verb && is_term(c->at, T_VERB)) && take_name_first(c, place, allow & ALLOW_NAME, false));
}

bool take_head_name(Cursor *c, Place *place) {
    const Token *start = c->at;
    size_t count = place->mentions.len;
    if (!is_capitalised(start) || !take_name_first(c, place, true, true)) {
        return false;
    }
    bool sentence = is_term(start, T_CONDITION) || is_term(start, T_VERB) || is_term(start, T_FINITE);
    bool small = is_term(start, T_CONDITION) || is_term(start, T_FINITE) || is_term(start, T_ARTICLE);
    bool lone = small && ((c->at - start == 1 && is_sign(c->at, ",")) ||
                          (start[1].space == SPACE_WORD && is_lower_word(start + 1) && c->at - start == 1) ||
                          (c->at - start == 1 && c->at->kind == TOKEN_QUOTE));
    lone |= is_term(start, T_ALL);
    int32_t verb = 0;
    bool order =
        phrase_at(start, T_VERB, &verb) && !(verb & VERB_WEAK) && verb != VERB_MOVE &&
        (c->at - start == 1 || !(c->at->kind == TOKEN_END || c->at->space >= SPACE_LINE || is_sign(c->at, ".,:-(")));
    if (lone || order || (sentence && !is_title_case(start, c->at))) {
        place->mentions.len = count;
        return back_to(c, start);
    }
    return true;
}

// opening = ","? "("? ("beginning" | "containing" | ...) words? quotation ")"?
static bool take_opening(Cursor *c, Step *step) {
    const Token *start = c->at;
    int32_t opening = 0;
    take_sign(c, ",");
    bool bracket = take_sign(c, "(");
    if (is_word(c->at, "the") && is_word(c->at + 1, "one")) {
        c->at += 2;
    }
    if (!take_term(c, T_OPENING, &opening)) {
        return back_to(c, start);
    }
    take_term(c, T_WORDS, NULL);
    take_sign(c, ":,");
    if (c->at->kind != TOKEN_QUOTE) {
        return back_to(c, start);
    }
    Str words = c->at++->key;
    if (bracket && !take_sign(c, ")")) {
        return back_to(c, start);
    }
    *(opening == OPENING_BEGINS ? &step->begins : &step->contains) = words;
    return true;
}

// detail = opening | "(" quotation ")" | "(" words ")"
void take_detail(Cursor *c, Step *step) {
    Unit unit = step->unit;
    if (unit_rank(unit) < unit_rank(UNIT_EXAMPLE) || take_opening(c, step) || c->at->space > SPACE_WORD) {
        return;
    }
    if (c->at->kind == TOKEN_QUOTE && c->at->text.p[0] == '(' && unit != UNIT_LINE && unit != UNIT_WORD) {
        step->contains = c->at++->key;
        return;
    }
    const Token *end = is_sign(c->at, "(") && step->first ? after_bracket(c->at) : NULL;
    const Token *inside = c->at + 1;
    if (end && is_capitalised(inside) && !is_term(inside, T_LABEL) && !is_term(inside, T_UNIT) &&
        !is_term(inside, T_ORDINAL) && !find_term(inside, end, T_FINITE) && !is_term(inside, T_WITHIN)) {
        step->contains = text_between(inside, end - 1);
        c->at = end;
    }
}

bool is_own_kind(const Cursor *c, const Token *token) {
    if (!is_lower_word(token) || !str_ends(token->key, S("'s"))) {
        return false;
    }
    const Listing *listing = vocabulary_find(c->vocabulary, str_slice(token->key, 0, token->key.len - strlen("'s")));
    return listing && (listing->terms >> T_KIND & 1);
}
