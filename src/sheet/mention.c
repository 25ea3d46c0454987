#include "sheet/mention.h"

#include "core/pattern.h"
#include "core/unicode.h"
#include "doc/number.h"

enum { MOST_COUNT = 99999 };

StepMention mention_of(Arena *arena, Step step, bool leads) {
    StepMention mention = {.leads = leads};
    PUSH(arena, &mention.steps, step);
    return mention;
}

bool mentions_have(const StepMentions *mentions, Unit unit) {
    for (size_t i = 0; i < mentions->len; i++) {
        if (mention_unit(&mentions->at[i]) == unit) {
            return true;
        }
    }
    return false;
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
    Arena *arena;
    const Tokens *tokens;
    Steps steps;
    Step shared;
    bool through, amount, relative;
    int32_t back; // how many to go back from the last, plus one
} StepDraft;

static void add_count(StepDraft *draft, const Fact *fact) {
    Str text = fact_text(draft->tokens, fact);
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
        step->by_figure = !fact->mark && draft->tokens->at[fact->from].traits & (TRAIT_INTEGER | TRAIT_RANGE);
    }
}

static void add_name(StepDraft *draft, const Fact *fact) {
    const Str name = fact_is_quoted(draft->tokens, fact) ? str_trim_set(fact_inside(draft->tokens, fact), ",.: ")
                                                         : fact_text(draft->tokens, fact);
    Step *step = &LAST(&draft->steps);
    if (draft->through) {
        step->last_name = name;
    } else {
        step->name = text_joined(draft->arena, step->name, "-", name);
    }
}

static Str without_ellipses(Str text) {
    text = str_trim(text);
    text = str_from(text, str_starts(text, S("…")) ? strlen("…") : 0);
    text.len -= str_ends(text, S("…")) ? strlen("…") : 0;
    const bool dotted = str_starts(text, S("..")) || str_ends(text, S("..")) || str_ends(text, S(". ."));
    return str_trim_set(text, dotted ? ". " : " ");
}

static bool add_to_draft(StepDraft *draft, const Fact *fact) {
    Str text = fact_inside(draft->tokens, fact);
    switch (fact->tag) {
    case TAG_UNIT:
        draft->shared.unit = (Unit)fact->value;
        break;
    case TAG_COUNT:
        add_count(draft, fact);
        break;
    case TAG_NAME:
        add_name(draft, fact);
        break;
    case TAG_LIST:
        PUSH(draft->arena, &draft->steps, (Step){0});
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

static void finish_step(const StepDraft *draft, Step *step) {
    Arena *arena = draft->arena;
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

StepMention mention_read(Arena *arena, const Tokens *tokens, const Fact **at, const Fact *end) {
    StepDraft draft = {arena, tokens, mention_of(arena, (Step){0}, false).steps};
    while (*at < end && add_to_draft(&draft, *at)) {
        ++*at;
    }
    for (size_t i = 0; i < draft.steps.len; i++) {
        finish_step(&draft, &draft.steps.at[i]);
    }
    return (StepMention){draft.steps, .relative = draft.relative};
}
