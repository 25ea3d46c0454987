#include "sheet/clause.h"

#include "core/pattern.h"
#include "core/unicode.h"
#include "doc/number.h"
#include "sheet/quotes.h"

#include <assert.h>

enum { MOST_COUNT = 99999 };

typedef struct FactWalk {
    Arena *arena;
    const Tokens *tokens;
    const Fact *at, *end;
    Reading *reading;
    Clause *clause;
    const Fact *object, *target, *hint; // the latest of each
    Operand coming;                     // what is said of the next operand before it
    bool describes_next;
    bool anew;
    Operand *last; // that was given
} FactWalk;

static Str text_of(const FactWalk *walk, const Fact *fact) { return tokens_text(walk->tokens, fact->from, fact->to); }

Mention mention_of(Arena *arena, Step step, bool leads) {
    Mention mention = {.leads = leads};
    PUSH(arena, &mention.steps, step);
    return mention;
}

bool mentions_have(const Mentions *mentions, Unit unit) {
    for (size_t i = 0; i < mentions->len; i++) {
        if (mention_unit(&mentions->at[i]) == unit) {
            return true;
        }
    }
    return false;
}

static bool is_inside(const Fact *inner, const Fact *outer) {
    return outer && inner->from >= outer->from && inner->to <= outer->to;
}

static bool is_quoted(const FactWalk *walk, const Fact *fact) {
    const Token *first = &walk->tokens->at[fact->from];
    if (first->traits & TRAIT_BRACKETS) {
        return fact->from + first->span + 1 == fact->to;
    }
    bool quoted = fact->from < fact->to;
    for (size_t i = fact->from; i < fact->to; i++) {
        quoted = quoted && walk->tokens->at[i].traits & TRAIT_QUOTE;
    }
    return quoted;
}

static Str inside_of(const FactWalk *walk, const Fact *fact) {
    return is_quoted(walk, fact) ? quotation_inside(text_of(walk, fact)) : text_of(walk, fact);
}

static int32_t take_figure(Str *text) {
    PATTERN(FIGURE, "[^0-9]*+(\\d++)");
    Groups figure;
    int64_t value = 0;
    if (pattern_take(&FIGURE, text, &figure) && !str_to_int(figure.at[1], &value)) {
        return MOST_COUNT;
    }
    return (int32_t)MIN(value, MOST_COUNT);
}

// A step while its facts are read. They may give the unit before its counts or after them.
typedef struct StepDraft {
    Steps steps;
    Step shared;
    bool through, amount, relative;
    int32_t back; // how many to go back from the last, plus one
} StepDraft;

static void add_count(const FactWalk *walk, StepDraft *draft, const Fact *fact) {
    Str text = text_of(walk, fact);
    const int32_t count = fact->mark ? fact->value : take_figure(&text);
    Step *step = &LAST(&draft->steps);
    if (draft->amount) {
        step->last = step->first < 0 ? -1 : count;
        step->first = step->first < 0 ? -count : 1;
    } else if (draft->through) {
        step->last = count;
    } else {
        step->first = count;
        step->last = take_figure(&text);
        step->by_figure = !fact->mark && walk->tokens->at[fact->from].traits & (TRAIT_INTEGER | TRAIT_RANGE);
    }
}

static void add_name(const FactWalk *walk, StepDraft *draft, const Fact *fact) {
    const Str name = is_quoted(walk, fact) ? str_trim_set(inside_of(walk, fact), ",.: ") : text_of(walk, fact);
    Step *step = &LAST(&draft->steps);
    if (draft->through) {
        step->last_name = name;
    } else {
        step->name = text_joined(walk->arena, step->name, "-", name);
    }
}

static Str without_ellipses(Str text) {
    text = str_trim(text);
    text = str_from(text, str_starts(text, S("…")) ? strlen("…") : 0);
    text.len -= str_ends(text, S("…")) ? strlen("…") : 0;
    const bool dotted = str_starts(text, S("..")) || str_ends(text, S("..")) || str_ends(text, S(". ."));
    return str_trim_set(text, dotted ? ". " : " ");
}

static bool add_to_draft(const FactWalk *walk, StepDraft *draft, const Fact *fact) {
    Str text = inside_of(walk, fact);
    switch (fact->tag) {
    case TAG_UNIT:
        draft->shared.unit = (Unit)fact->value;
        break;
    case TAG_COUNT:
        add_count(walk, draft, fact);
        break;
    case TAG_NAME:
        add_name(walk, draft, fact);
        break;
    case TAG_LIST:
        PUSH(walk->arena, &draft->steps, (Step){0});
        draft->through = false;
        break;
    case TAG_THROUGH:
        draft->through = true;
        break;
    case TAG_AMOUNT:
        draft->amount = true;
        break;
    case TAG_OTHER:
        LAST(&draft->steps).other = take_figure(&text);
        break;
    case TAG_BACK:
        draft->back = 1 + fact->value;
        break;
    case TAG_SHIFT:
        draft->relative = true;
        LAST(&draft->steps).first = fact->value;
        break;
    case TAG_KIND:
        draft->shared.called = text;
        break;
    case TAG_BEGINS:
        draft->shared.begins = without_ellipses(text);
        break;
    case TAG_HOLDS:
        draft->shared.contains = without_ellipses(text);
        break;
    case TAG_LOOSE:
        draft->shared.loose = true;
        break;
    default:
        return false;
    }
    return true;
}

static void count_from_end(Step *step, int32_t back) {
    if (back > 1) {
        step->first = -back;
    } else if (step->last > 0) {
        *step = (Step){.first = -step->last, .last = -step->first};
    } else if (step->first > 0) {
        step->first = -step->first;
    }
}

// "5-6" is two pages, and "5.2-5.4" and "702.1a-b" are several rules; but "4-1-2" is one.
static void split_range(Arena *arena, Step *step) {
    const Str name = fold(arena, step->name);
    const size_t dash = str_find_char(name, '-');
    const Str first = str_slice(name, 0, dash);
    const Str last = str_from(name, dash + 1);
    if (dash == NOT_FOUND || step->last_name.len || str_find_char(last, '-') != NOT_FOUND) {
        return;
    }
    const bool dotted = number_is_dotted(first) && number_is_dotted(last);
    if (step->unit == UNIT_PAGE || (step->unit == UNIT_RULE && dotted)) {
        const size_t shared = step->unit == UNIT_PAGE && last.len < first.len ? first.len - last.len : 0;
        step->name = first;
        step->last_name = text_joined(arena, str_slice(first, 0, shared), "", last);
    }
}

static void finish_step(Arena *arena, const StepDraft *draft, Step *step) {
    if (draft->back) {
        count_from_end(step, draft->back);
    }
    step->unit = draft->shared.unit;
    step->begins = draft->shared.begins;
    step->contains = draft->shared.contains;
    // Words in lower case are more often the sheet's own than a heading.
    step->loose = draft->shared.loose || (step->unit == UNIT_NAMED && rune_is_lower(rune_at(step->name, 0)));
    const bool numbered = step->unit == UNIT_PAGE || step->unit == UNIT_RULE;
    if (numbered && step->first && !draft->relative) {
        step->name = str_format(arena, "%d", step->first);
        step->last_name = step->last ? str_format(arena, "%d", step->last) : S("");
        step->first = step->last = 0;
    }
    if (step->unit == UNIT_RULE && step->last_name.len == 1 && is_alpha(str_last(step->name))) {
        step->last_name = str_format(arena, "%.*s%c", (int)step->name.len - 1, step->name.p, step->last_name.p[0]);
    }
    if (numbered) {
        split_range(arena, step);
    }
    const Str kind = draft->shared.called;
    step->called = kind;
    if (kind.len && step->name.len) {
        step->called = numbered ? text_joined(arena, kind, " ", step->name) : text_joined(arena, step->name, " ", kind);
    }
}

// Reads the facts of one step, or of one count.
static Mention read_mention(FactWalk *walk) {
    StepDraft draft = {0};
    PUSH(walk->arena, &draft.steps, (Step){0});
    while (walk->at < walk->end && add_to_draft(walk, &draft, walk->at)) {
        walk->at++;
    }
    for (size_t i = 0; i < draft.steps.len; i++) {
        finish_step(walk->arena, &draft, &draft.steps.at[i]);
    }
    return (Mention){draft.steps, .relative = draft.relative};
}

static void insert_mention(Arena *arena, Mentions *mentions, size_t at, Mention mention) {
    PUSH(arena, mentions, mention);
    memmove(mentions->at + at + 1, mentions->at + at, (mentions->len - 1 - at) * sizeof mention);
    mentions->at[at] = mention;
}

// "6R" is a page and its column.
static void add_column(FactWalk *walk, Mentions *mentions, Step *page) {
    if (page->unit == UNIT_PAGE && is_digit(str_at(page->name, 0)) && is_one_of(str_last(page->name), "LR")) {
        const Step column = {UNIT_COLUMN, .first = str_last(page->name) == 'L' ? 1 : -1};
        PUSH(walk->arena, mentions, mention_of(walk->arena, column, false));
        page->name.len--;
    }
}

// A place that follows the verb's object holds it: "the Range line from Quick Step".
static size_t first_of_object(const Mentions *mentions) {
    size_t first = mentions->len;
    while (first > 0 && mentions->at[first - 1].object && !mentions->at[first - 1].anew) {
        first--;
    }
    return first;
}

// The steps of a place come from the inside out, except for those with no word between them: "4(b)".
static void read_place(FactWalk *walk, const Fact *place) {
    Clause *clause = walk->clause;
    Mentions *mentions = is_inside(place, walk->target) ? &clause->target : &clause->mentions;
    const size_t count = mentions->len;
    const size_t first = is_inside(place, walk->object) || walk->anew ? count : first_of_object(mentions);
    size_t at = first;
    walk->at -= place->tag == TAG_STEP;
    for (const Fact *before = NULL; walk->at < walk->end && walk->at->tag == TAG_STEP && is_inside(walk->at, place);) {
        const Fact *step = walk->at++;
        Mention mention = read_mention(walk);
        mention.object = is_inside(place, walk->object) && (!before || before->to == step->from);
        mention.steps.at[0].hint = is_inside(place, walk->hint);
        mention.leads = clause->verb == VERB_NONE && !is_inside(place, walk->object);
        at = before && before->to == step->from ? at + 1 : first;
        insert_mention(walk->arena, mentions, at, mention);
        add_column(walk, mentions, mention.steps.at);
        before = step;
    }
    if (mentions->len > count) {
        mentions->at[first].anew = walk->anew;
    }
    walk->anew = false;
}

static Str quotations_text(const FactWalk *walk, const Fact *fact) {
    Buf out = {.arena = walk->arena};
    for (size_t i = fact->from; i < fact->to; i++) {
        buf_add(&out, i > fact->from ? S("\n\n") : S(""));
        buf_add(&out, quotation_inside(walk->tokens->at[i].text));
    }
    return buf_str(&out);
}

// Each paragraph of a quotation may open it again.
static Str without_reopenings(Arena *arena, Str text) {
    Buf out = {.arena = arena};
    size_t done = 0;
    for (size_t at = 1; at < text.len; at++) {
        if (text.p[at - 1] == '\n' && opens_quotation(text, at) && quotation_end(text, at, false) == NOT_FOUND) {
            buf_add(&out, str_slice(text, done, at));
            buf_char(&out, '\n');
            done = at;
            rune_next(text, &done);
        }
    }
    if (done == 0) {
        return text;
    }
    buf_add(&out, str_from(text, done));
    return buf_str(&out);
}

// Unquoted text may end with a bracket or a quotation mark that was opened before it, or never.
static Str without_strays(const FactWalk *walk, const Fact *fact) {
    const Token *tokens = walk->tokens->at;
    size_t paired = 0;
    for (size_t at = fact->from; at < fact->to; at++) {
        paired = MAX(paired, tokens[at].span ? at + tokens[at].span + 1 : 0);
    }
    size_t to = fact->to;
    while (to > MAX(paired, fact->from + 2)) {
        const Token *last = &tokens[to - 1];
        const bool is_mark = token_is(last, "\"") || str_eq(last->text, S("”"));
        if (!token_is(last, ")") && !(is_mark && token_is(last - 1, ".!?"))) {
            break;
        }
        to--;
    }
    return tokens_text(walk->tokens, fact->from, to);
}

static Operand operand_of(FactWalk *walk, const Fact *fact) {
    const Token *first = &walk->tokens->at[fact->from];
    const Token *next = &walk->tokens->at[fact->to];
    Operand operand = {inside_of(walk, fact), .traits = first->traits};
    if (is_quoted(walk, fact)) {
        operand.quoting = first->traits & TRAIT_BRACKETS ? QUOTED_BRACKETS : QUOTED_MARKS;
    }
    if (operand.quoting == QUOTED_MARKS && fact->to > fact->from + 1) {
        operand.text = quotations_text(walk, fact);
    } else if (operand.quoting != QUOTED_BRACKETS) {
        operand.text = without_reopenings(walk->arena, operand.quoting ? operand.text : without_strays(walk, fact));
    }
    operand.goes_on =
        next->traits & TRAIT_LOWER && str_in(next->text, "and not but then so as since because which rather instead");
    operand.follows = str_at(next->text, 0);
    return operand;
}

static void add_sought(FactWalk *walk, Operands *operands, const Fact *fact) {
    Operand operand = operand_of(walk, fact);
    operand.nth = walk->coming.nth;
    operand.times = walk->coming.times;
    operand.all = walk->coming.all;
    operand.subject = walk->coming.subject;
    walk->coming = (Operand){0};
    walk->describes_next = false;
    PUSH(walk->arena, operands, operand);
    walk->last = &LAST(operands);
}

// The words that "twice" or "the second" is about.
static Operand *counted_operand(FactWalk *walk) {
    Clause *clause = walk->clause;
    const Operands *sought = clause->anchors.len ? &clause->anchors : &clause->olds;
    return walk->describes_next || sought->len == 0 ? &walk->coming : &LAST(sought);
}

static int32_t read_count(FactWalk *walk, const Fact *fact) {
    return fact->mark ? fact->value : read_mention(walk).steps.at[0].first;
}

static void add_new(FactWalk *walk, const Fact *fact) {
    Operand operand = operand_of(walk, fact);
    operand.subject = walk->coming.subject;
    walk->coming.subject = S("");
    PUSH(walk->arena, &walk->clause->news, operand);
    walk->last = &LAST(&walk->clause->news);
}

static void read_operand(FactWalk *walk, const Fact *fact) {
    Clause *clause = walk->clause;
    switch (fact->tag) {
    case TAG_OLD:
        add_sought(walk, &clause->olds, fact);
        break;
    case TAG_ANCHOR:
        add_sought(walk, &clause->anchors, fact);
        walk->last->side = clause->side;
        break;
    case TAG_NEW:
        add_new(walk, fact);
        break;
    case TAG_SIGN:
        assert(walk->last);
        walk->last->text = str_format(walk->arena, "%c", fact->value);
        walk->last->is_mark = true;
        break;
    case TAG_BLOCK:
        assert(walk->last);
        walk->last->is_block = true;
        break;
    case TAG_WHICH:
        walk->describes_next = true;
        break;
    case TAG_NTH:
        counted_operand(walk)->nth = read_count(walk, fact);
        break;
    case TAG_TIMES:
        counted_operand(walk)->times = (uint32_t)read_count(walk, fact);
        break;
    case TAG_ALL:
        walk->coming.all |= walk->describes_next;
        clause->all |= !walk->describes_next;
        break;
    case TAG_PAIRED:
        walk->coming.subject = text_of(walk, fact);
        break;
    case TAG_CONTEXT:
        clause->context = operand_of(walk, fact).text;
        break;
    default:
        break;
    }
}

static void read_operation(FactWalk *walk, const Fact *fact) {
    Clause *clause = walk->clause;
    switch (fact->tag) {
    case TAG_VERB:
        clause->verb = (Verb)fact->value;
        break;
    case TAG_SIDE:
        clause->side = (Side)fact->value;
        break;
    case TAG_ADDS:
        clause->adds = (Unit)fact->value;
        break;
    case TAG_MANNER:
        clause->manner = (Manner)fact->value;
        break;
    case TAG_DOUBT:
        clause->doubt = MAX(clause->doubt, (Doubt)fact->value);
        clause->doubted = walk->tokens->at[fact->from].text;
        break;
    case TAG_SUBJECT:
        clause->subject = text_joined(walk->arena, clause->subject, " ", inside_of(walk, fact));
        break;
    case TAG_UPTO:
        clause->upto = inside_of(walk, fact);
        break;
    case TAG_CUE:
        clause->cue = text_of(walk, fact);
        break;
    case TAG_NUMBER:
        clause->number = text_of(walk, fact);
        break;
    case TAG_REFERENCE:
        PUSH(walk->arena, &clause->references, text_of(walk, fact));
        break;
    case TAG_GLOSS:
        clause->gloss = text_of(walk, fact);
        break;
    case TAG_STRAY:
        clause->stray = text_joined(walk->arena, clause->stray, " ", text_of(walk, fact));
        break;
    default:
        clause->rest |= fact->tag == TAG_REST;
        clause->plural |= fact->tag == TAG_PLURAL;
        clause->trial |= fact->tag == TAG_TRIAL;
        read_operand(walk, fact);
    }
}

// After a page or a rule of the book, "The Counters" is a heading of it.
static void read_scope(FactWalk *walk, const Fact *fact) {
    Reading *reading = walk->reading;
    Mentions *mentions = &reading->head.mentions;
    if (!fact->mark) {
        reading->part = text_of(walk, fact);
        return;
    }
    reading->scope = (Scope)fact->value;
    const bool is_piece = reading->scope == SCOPE_PIECES || reading->scope == SCOPE_CARDS;
    if (is_piece && mentions->len && mention_unit(mentions->at) <= UNIT_RULE) {
        PUSH(walk->arena, mentions, mention_of(walk->arena, (Step){UNIT_NAMED, .name = reading->part}, true));
        reading->scope = SCOPE_RULES;
    }
}

static void read_fact(FactWalk *walk, const Fact *fact) {
    Reading *reading = walk->reading;
    switch (fact->tag) {
    case TAG_CLAUSE:
        PUSH(walk->arena, &reading->clauses, (Clause){text_of(walk, fact)});
        walk->clause = &LAST(&reading->clauses);
        break;
    case TAG_PLACE:
    case TAG_STEP:
        read_place(walk, fact);
        break;
    case TAG_OBJECT:
        walk->object = fact;
        break;
    case TAG_TARGET:
        walk->target = fact;
        break;
    case TAG_HINT:
        walk->hint = fact;
        break;
    case TAG_ALSO:
        walk->anew = true;
        break;
    case TAG_LABEL:
        reading->label = text_of(walk, fact);
        break;
    case TAG_GIST:
        reading->gist = (Gist)fact->value;
        break;
    case TAG_MARKER:
        reading->marker = reading->marker.len ? reading->marker : text_of(walk, fact);
        break;
    case TAG_SCOPE:
        read_scope(walk, fact);
        break;
    case TAG_PREFACE:
    case TAG_REMARK:
        reading->prefaced |= fact->tag == TAG_PREFACE;
        walk->clause->reason = text_joined(walk->arena, walk->clause->reason, " ", text_of(walk, fact));
        break;
    default:
        read_operation(walk, fact);
    }
}

// "The third" is of the kind that was counted last, or that is added.
static void fill_in_units(Clause *clause, Unit *last) {
    for (size_t i = 0; i < clause->mentions.len; i++) {
        Step *step = clause->mentions.at[i].steps.at;
        if (step->first && step->unit == UNIT_NONE) {
            step->unit = clause->adds && !*last ? clause->adds : *last;
            clause->doubt = step->unit ? clause->doubt : DOUBT_GUESS;
        }
        *last = step->first ? step->unit : *last;
    }
}

Reading reading_of(Arena *arena, const Tokens *tokens, const Parse *parse) {
    Reading reading = {.cost = parse->cost};
    if (parse->facts.len == 0) {
        return reading;
    }
    FactWalk walk = {arena, tokens, parse->facts.at, parse->facts.at + parse->facts.len, &reading, &reading.head};
    while (walk.at < walk.end) {
        read_fact(&walk, walk.at++);
    }
    Unit last = UNIT_NONE;
    for (size_t i = 0; i < reading.clauses.len; i++) {
        fill_in_units(&reading.clauses.at[i], &last);
    }
    return reading;
}
