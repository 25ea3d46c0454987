#include "sheet/exact_entry.h"

#include "core/limits.h"
#include "core/words.h"
#include "sheet/chart.h"
#include "sheet/sheet.h"

#include <assert.h>

static Parses parses_of(const EditBuilder *builder, Str order, Chart *chart) {
    *chart = chart_of(builder->scratch, str_slice(order, 0, LIMIT_ENTRY_BYTES), (LexOptions){builder->text});
    return chart_recall(builder->shapes, chart, GOAL_EXACT_ENTRY);
}

bool is_exact_order(const EditBuilder *builder, Str order) {
    Chart chart;
    return parses_of(builder, order, &chart).len > 0;
}

// The figure that the text starts with: 2 for "2nd".
static int32_t figure_of(Str text) {
    int64_t figure = 0;
    str_to_int(str_slice(text, 0, run_length(text, 0, is_digit)), &figure);
    return (int32_t)MIN(figure, (int64_t)INT32_MAX);
}

// What an order has said of one place so far.
typedef struct Naming {
    Address *address;
    Step inner; // UNIT_NONE unless it names a part of that place
} Naming;

static void finish(Arena *arena, Naming *naming) {
    if (naming->inner.unit != UNIT_NONE) {
        PUSH(arena, naming->address, naming->inner);
    }
}

static void name_place(const EditBuilder *builder, Str words, Edit *edit, Address *address) {
    Address place;
    if (!address_parse(builder->arena, words, &place)) {
        edit->doubt = S("its address was not understood");
        return;
    }
    for (size_t i = 0; i < place.len; i++) {
        PUSH(builder->arena, address, place.at[i]);
    }
}

static Op op_of(Verb verb) {
    static const Op OPS[] = {[VERB_CHANGE] = OP_REPLACE,
                             [VERB_DELETE] = OP_REMOVE,
                             [VERB_INSERT] = OP_ADD,
                             [VERB_MOVE] = OP_MOVE,
                             [VERB_RENUMBER] = OP_RENUMBER};
    assert(verb < COUNT_OF(OPS));
    return OPS[verb];
}

static void take_fact(const EditBuilder *builder, const Tokens *tokens, const Fact *fact, Edit *edit, Naming *naming) {
    const Str words = fact->mark ? S("") : builder_text(builder, fact_text(tokens, fact));
    switch (fact->tag) {
    case TAG_VERB:
        edit->op = op_of((Verb)fact->value);
        break;
    case TAG_SIDE:
        edit->side = (Side)fact->value;
        break;
    case TAG_TARGET:
        finish(builder->arena, naming);
        *naming = (Naming){&edit->target};
        break;
    case TAG_PLACE:
        name_place(builder, words, edit, naming->address);
        break;
    case TAG_UNIT:
        naming->inner.unit = (Unit)fact->value;
        break;
    case TAG_BEGINS:
        naming->inner.unit = UNIT_PARAGRAPH;
        naming->inner.is_stretch = true;
        naming->inner.begins = builder_text(builder, fact_inside(tokens, fact));
        break;
    case TAG_CONTEXT:
        edit->opening = builder_text(builder, fact_inside(tokens, fact));
        break;
    case TAG_HOLDS:
        naming->inner.ends = builder_text(builder, fact_inside(tokens, fact));
        break;
    case TAG_NTH:
        naming->inner.nth = figure_of(words);
        break;
    case TAG_TIMES:
        naming->inner.nth_end = figure_of(words);
        break;
    case TAG_AMOUNT:
        edit->level = (uint8_t)MIN(figure_of(words), LIMIT_NESTING);
        break;
    case TAG_NUMBER:
        edit->adds = UNIT_RULE;
        edit->number = words;
        break;
    case TAG_NEW:
        edit->number = words;
        break;
    case TAG_UPTO:
        edit->last_number = words;
        break;
    default:
        break;
    }
}

static void give_text(const EditBuilder *builder, size_t from, size_t to, Edit *edit) {
    Line *lines = NEW_ARRAY(builder->arena, Line, to - from);
    Strs texts = {0};
    for (size_t i = 0; i < to - from; i++) {
        const Line *line = &builder->text->lines[from + i];
        const bool is_later_row = i > 0 && line->kind == LINE_ROW && line[-1].kind == LINE_ROW && line->gap < GAP_BLOCK;
        lines[i] = *line;
        lines[i].flags &= LINE_HEADER_ROW;
        lines[i].gap = is_later_row ? GAP_NONE : GAP_BLOCK;
        lines[i].indent = 0;
        PUSH(builder->scratch, &texts, line->text);
    }
    edit->lines = lines;
    edit->line_count = to - from;
    edit->new_text = str_join(builder->arena, &texts, S("\n"));
}

static Roles roles_of(Arena *arena, const Tokens *tokens, const Parse *parse) {
    const Fact *first = parse->facts.at;
    const bool has_head = first->from == 0 && !first->mark;
    const bool has_opening = parse->facts.len > 1 && first[1].tag == TAG_CONTEXT;
    const size_t head_end = has_opening ? first[1].to : first->to;
    const size_t verb = has_head ? head_end + token_is(&tokens->at[head_end], ":") : 0;
    Roles roles = {0};
    if (has_head) {
        PUSH(arena, &roles,
             (RoleSpan){tokens_text(tokens, 0, verb), first->tag == TAG_LABEL ? WORD_LABEL : WORD_ADDRESS});
    }
    size_t at = verb;
    for (const Fact *fact = first; fact < first + parse->facts.len; fact++) {
        if (fact->tag == TAG_OBJECT || fact->tag == TAG_TARGET) {
            PUSH(arena, &roles, (RoleSpan){tokens_text(tokens, at, fact->from), WORD_OPERATION});
            PUSH(arena, &roles, (RoleSpan){fact_text(tokens, fact), WORD_ADDRESS});
            at = fact->to;
        }
    }
    PUSH(arena, &roles, (RoleSpan){tokens_text(tokens, at, parse->end), WORD_OPERATION});
    return roles;
}

void exact_entry_build(EditBuilder *builder, size_t from, size_t set_off, size_t to) {
    const Str order = text_of_lines(builder->text, from, set_off);
    Chart chart;
    const Parses parses = parses_of(builder, order, &chart);
    assert(parses.len > 0);
    Edit *edit = edit_new(builder, OP_MANUAL, order);
    edit->exact = true;
    Naming naming = {&edit->address};
    for (size_t i = 0; i < parses.at->facts.len; i++) {
        take_fact(builder, &chart.tokens, &parses.at->facts.at[i], edit, &naming);
    }
    finish(builder->arena, &naming);
    builder->entry->roles = roles_of(builder->arena, &chart.tokens, parses.at);
    if (set_off < to) {
        give_text(builder, set_off, to, edit);
        PUSH(builder->arena, &builder->entry->roles, (RoleSpan){text_of_lines(builder->text, set_off, to), WORD_NEW});
    }
    if (edit->address.len == 0 || (edit->op == OP_MOVE && edit->target.len == 0)) {
        edit->doubt = S("it does not say on which page, or under which rule or heading");
    } else if (builder->heritage.withheld || builder->heritage.scope != SCOPE_RULES) {
        edit->doubt = S("the words around it withdraw or limit it");
    } else if (builder->misgiving.len) {
        edit->doubt = builder->misgiving;
    }
    entry_keep(builder, edit);
}
