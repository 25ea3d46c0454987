// Results and their odds, once they are back from the script.
#include "play/procedure.h"

#include "core/map.h"

#include <math.h>

Str fields_text(Arena *arena, const Fields *fields) {
    Buf text = {.arena = arena};
    for (size_t i = 0; i < fields->len; i++) {
        buf_format(&text, "%s%.*s=%.*s", i > 0 ? ", " : "", FMT(fields->at[i].name), FMT(fields->at[i].text));
    }
    return buf_str(&text);
}

const Field *fields_get(const Fields *fields, Str name) {
    for (size_t i = 0; i < fields->len; i++) {
        if (str_eq(fields->at[i].name, name)) {
            return &fields->at[i];
        }
    }
    return NULL;
}

static int field_compare(const Field *a, const Field *b) {
    if (!str_eq(a->name, b->name)) {
        return str_compare(a->name, b->name);
    }
    if (!isnan(a->number) != !isnan(b->number)) {
        return isnan(a->number) ? 1 : -1;
    }
    const int order = (a->number > b->number) - (a->number < b->number);
    return order ? order : str_compare(a->json, b->json);
}

int fields_compare(const Fields *a, const Fields *b) {
    for (size_t i = 0; i < MIN(a->len, b->len); i++) {
        const int order = field_compare(&a->at[i], &b->at[i]);
        if (order != 0) {
            return order;
        }
    }
    return (a->len > b->len) - (a->len < b->len);
}

static int by_result(const void *a, const void *b) {
    return fields_compare(&((const ResultOdds *)a)->result, &((const ResultOdds *)b)->result);
}

void outcomes_sort(ResultOddsList *outcomes) { sort_items(outcomes->at, outcomes->len, sizeof(ResultOdds), by_result); }

typedef struct FieldValues {
    Map by_json;
    VEC(ResultOdds *) values;
} FieldValues;

static void add_value(Arena *arena, FieldValues *field, Field *value, Odds odds) {
    ResultOdds **slot = (ResultOdds **)map_slot(arena, &field->by_json, value->json);
    if (!*slot) {
        *slot = NEW(arena, ResultOdds);
        (*slot)->result = (Fields){value, 1, 1};
        PUSH(arena, &field->values, *slot);
    }
    (*slot)->odds = odds_sum(arena, (*slot)->odds, odds);
}

ResultOddsList odds_by_field(Arena *arena, const ResultOddsList *outcomes) {
    Map by_name = {0};
    VEC(FieldValues *) fields = {0};
    for (size_t i = 0; i < outcomes->len; i++) {
        const ResultOdds *outcome = &outcomes->at[i];
        for (size_t j = 0; j < outcome->result.len; j++) {
            FieldValues **field = (FieldValues **)map_slot(arena, &by_name, outcome->result.at[j].name);
            if (!*field) {
                *field = NEW(arena, FieldValues);
                PUSH(arena, &fields, *field);
            }
            add_value(arena, *field, &outcome->result.at[j], outcome->odds);
        }
    }
    ResultOddsList list = {0};
    for (size_t i = 0; i < fields.len; i++) {
        const size_t from = list.len;
        for (size_t j = 0; j < fields.at[i]->values.len; j++) {
            PUSH(arena, &list, *fields.at[i]->values.at[j]);
        }
        sort_items(list.at + from, list.len - from, sizeof(ResultOdds), by_result);
    }
    return list;
}
