// What `emend run` prints, and the odds that `emend diff` compares.
#include "core/unicode.h"
#include "write/json.h"
#include "write/play.h"

enum { MOST_LISTED_OUTCOMES = 40 };

static json_t *fields_json(const Fields *fields) {
    json_t *object = json_object();
    for (size_t i = 0; i < fields->len; i++) {
        const Field *field = &fields->at[i];
        json_object_setn_new(object, field->name.p, field->name.len,
                             json_loadb(field->json.p, field->json.len, JSON_DECODE_ANY, NULL));
    }
    return object;
}

static json_t *procedure_json(const ProcedureInfo *procedure) {
    json_t *object = json_object();
    json_put(object, "name", procedure->name);
    json_put(object, "rule", procedure->rule);
    json_put(object, "help", procedure->help);
    json_t *inputs = json_put_array(object, "inputs");
    for (size_t i = 0; i < procedure->inputs.len; i++) {
        const InputInfo *info = &procedure->inputs.at[i];
        json_t *input = json_push_object(inputs);
        json_put(input, "name", info->name);
        json_put(input, "type", info->type);
        json_put(input, "accepts", info->accepts);
        json_put(input, "default", info->fallback);
        json_set(input, "required", json_boolean(info->required));
        json_set(input, "list", json_boolean(info->list));
        json_put(input, "help", info->help);
    }
    json_put_strs(object, "results", &procedure->results);
    return object;
}

static Str input_text(Arena *arena, const InputInfo *input) {
    Strs facts = {0};
    if (!str_eq(input->accepts, S("text"))) {
        PUSH(arena, &facts, input->accepts);
    }
    if (input->list) {
        PUSH(arena, &facts, S("one or more, with commas"));
    }
    if (input->fallback.len > 0) {
        PUSH(arena, &facts, str_format(arena, "default %.*s", FMT(input->fallback)));
    }
    const Str help = str_format(arena, "%.*s (%s)", FMT(input->help), str_join(arena, &facts, S("; ")).p);
    return facts.len > 0 ? str_trim(help) : input->help;
}

static void write_procedure(const ProcedureInfo *procedure, Buf *out) {
    Arena *arena = out->arena;
    buf_printable(out, procedure->name);
    buf_printable(out, procedure->help.len > 0 ? str_format(arena, ": %.*s", FMT(procedure->help)) : S(""));
    buf_printable(out, procedure->rule.len > 0 ? str_format(arena, " [%.*s]\n", FMT(procedure->rule)) : S("\n"));
    Columns lines = {.arena = arena};
    for (size_t i = 0; i < procedure->inputs.len; i++) {
        const InputInfo *input = &procedure->inputs.at[i];
        COLUMNS_ROW(&lines, str_format(arena, input->required ? "%.*s=" : "[%.*s=]", FMT(input->name)),
                    input_text(arena, input));
    }
    if (procedure->results.len > 0) {
        COLUMNS_ROW(&lines, S("gives"), str_join(arena, &procedure->results, S(", ")));
    }
    columns_write(&lines, 2, out);
}

void write_procedures(const CallResult *reply, PlayStyle style, Buf *out) {
    if (style.json) {
        json_t *root = json_object();
        json_t *list = json_put_array(root, "procedures");
        for (size_t i = 0; i < reply->procedures.len; i++) {
            json_push(list, procedure_json(&reply->procedures.at[i]));
        }
        json_finish(root, out);
        return;
    }
    for (size_t i = 0; i < reply->procedures.len; i++) {
        buf_repeat(out, '\n', i > 0);
        write_procedure(&reply->procedures.at[i], out);
    }
}

static void write_run_json(const CallResult *reply, Buf *out) {
    json_t *root = json_object();
    json_set(root, "result", fields_json(&reply->result));
    json_t *steps = json_put_array(root, "steps");
    for (size_t i = 0; i < reply->trace.len; i++) {
        json_t *step = json_push_object(steps);
        json_put(step, "rule", reply->trace.at[i].rule);
        json_set(step, "text", json_str(reply->trace.at[i].text));
        json_put(step, "step", reply->trace.at[i].step);
        json_put(step, "from", reply->trace.at[i].layer);
    }
    json_t *dice = json_put_array(root, "dice");
    for (size_t i = 0; i < reply->faces.len; i++) {
        json_push(dice, json_integer(reply->faces.at[i]));
    }
    if (reply->records.len > 0) {
        json_set(root, "records", fields_json(&reply->records));
    }
    json_put_any(root, "warnings", &reply->warnings);
    json_finish(root, out);
}

void write_run(const CallResult *reply, PlayStyle style, Buf *out) {
    Arena *arena = out->arena;
    if (style.json) {
        write_run_json(reply, out);
        return;
    }
    Columns trace = {.arena = arena};
    for (size_t i = 0; i < reply->trace.len; i++) {
        const TraceLine *line = &reply->trace.at[i];
        const bool same = i > 0 && str_eq(line->rule, line[-1].rule) && str_eq(line->layer, line[-1].layer);
        const Str source = str_trim(str_format(arena, "%.*s %.*s", FMT(line->rule), FMT(line->layer)));
        COLUMNS_ROW(&trace, same || source.len == 0 ? S("") : str_format(arena, "[%.*s]", FMT(source)), line->text);
    }
    columns_write(&trace, 0, out);
    buf_repeat(out, '\n', reply->trace.len > 0);
    for (size_t i = 0; i < reply->result.len; i++) {
        buf_print(out, "%.*s: %.*s\n", FMT(reply->result.at[i].name), FMT(reply->result.at[i].text));
    }
}

// A longer one is shown as a decimal. The JSON has it whole.
enum { LONGEST_FRACTION = 41 };

static bool is_never(Odds odds) { return str_eq(odds.exact, S("0")); }

static void add_odds(Columns *lines, Odds odds, PlayStyle style) {
    const bool is_long = odds.exact.len > LONGEST_FRACTION;
    columns_odds(lines, is_long ? str_format(lines->arena, "≈%.6g", odds.value) : odds.exact, odds, style);
}

// The name of a field stands only beside its first value.
static void add_field_row(Columns *lines, const Field *field, const Field *before) {
    COLUMNS_ROW(lines, before && str_eq(before->name, field->name) ? S("") : field->name, field->text);
}

static void write_together(const ResultOddsList *outcomes, PlayStyle style, Buf *out) {
    Columns lines = {.arena = out->arena, .right = 0x3};
    for (size_t i = 0; i < outcomes->len; i++) {
        columns_row(&lines, NULL, 0);
        add_odds(&lines, outcomes->at[i].odds, style);
        columns_cell(&lines, fields_text(out->arena, &outcomes->at[i].result));
    }
    buf_add(out, S("\nTogether:\n"));
    columns_write(&lines, 0, out);
}

static void write_odds_text(const CallResult *reply, PlayStyle style, Buf *out) {
    const ResultOddsList fields = odds_by_field(out->arena, &reply->outcomes);
    Columns lines = {.arena = out->arena, .right = 0xC};
    size_t varying = 0;
    for (size_t i = 0; i < fields.len; i++) {
        const Field *before = i > 0 ? fields.at[i - 1].result.at : NULL;
        add_field_row(&lines, fields.at[i].result.at, before);
        add_odds(&lines, fields.at[i].odds, style);
        varying += LAST(&lines.rows).at[0].len > 0 && i + 1 < fields.len &&
                   str_eq(fields.at[i + 1].result.at->name, fields.at[i].result.at->name);
    }
    if (!is_never(reply->unresolved)) {
        COLUMNS_ROW(&lines, S("unresolved"), S(""));
        add_odds(&lines, reply->unresolved, style);
    }
    columns_write(&lines, 0, out);
    if (varying > 1 && reply->outcomes.len <= MOST_LISTED_OUTCOMES) {
        write_together(&reply->outcomes, style, out);
    } else if (varying > 1) {
        buf_format(out, "\nTogether they make %zu outcomes, which --to json lists.\n", reply->outcomes.len);
    }
}

void write_run_odds(const CallResult *reply, PlayStyle style, Buf *out) {
    if (!style.json) {
        write_odds_text(reply, style, out);
        return;
    }
    json_t *root = json_object();
    json_t *outcomes = json_put_array(root, "outcomes");
    for (size_t i = 0; i < reply->outcomes.len; i++) {
        json_t *outcome = json_push_object(outcomes);
        json_set(outcome, "result", fields_json(&reply->outcomes.at[i].result));
        json_put(outcome, "p", reply->outcomes.at[i].odds.exact);
    }
    json_put(root, "unresolved", is_never(reply->unresolved) ? S("") : reply->unresolved.exact);
    json_put_any(root, "warnings", &reply->warnings);
    json_finish(root, out);
}

static void add_change(Columns *lines, Odds before, Odds after) {
    add_odds(lines, before, (PlayStyle){0});
    add_odds(lines, after, (PlayStyle){0});
    if (!str_eq(before.exact, after.exact)) {
        columns_cell(lines, str_format(lines->arena, "%+.1f", (after.value - before.value) * 100));
    }
}

void write_odds_comparison(const OddsComparison *comparison, Str before, Str after, Buf *out) {
    buf_print(out, "Odds of %.*s\nfrom %.*s to %.*s%s\n\n", FMT(comparison->run), FMT(before), FMT(after),
              comparison->differs ? ":" : ": no change.");
    Columns lines = {.arena = out->arena, .right = 0x7C};
    COLUMNS_ROW(&lines, S(""), S(""), S("old"), S(""), S("new"), S(""), S("points"));
    for (size_t i = 0; i < comparison->fields.len; i++) {
        const OddsPair *pair = &comparison->fields.at[i];
        add_field_row(&lines, pair->result.at, i > 0 ? pair[-1].result.at : NULL);
        add_change(&lines, pair->before, pair->after);
    }
    if (!is_never(comparison->unresolved_before) || !is_never(comparison->unresolved_after)) {
        COLUMNS_ROW(&lines, S("unresolved"), S(""));
        add_change(&lines, comparison->unresolved_before, comparison->unresolved_after);
    }
    columns_write(&lines, 0, out);
}

json_t *odds_comparison_json(const OddsComparison *comparison) {
    json_t *root = json_object();
    json_put(root, "run", comparison->run);
    json_t *outcomes = json_put_array(root, "outcomes");
    for (size_t i = 0; i < comparison->outcomes.len; i++) {
        json_t *outcome = json_push_object(outcomes);
        json_set(outcome, "result", fields_json(&comparison->outcomes.at[i].result));
        json_put(outcome, "old", comparison->outcomes.at[i].before.exact);
        json_put(outcome, "new", comparison->outcomes.at[i].after.exact);
    }
    if (!is_never(comparison->unresolved_before) || !is_never(comparison->unresolved_after)) {
        json_t *unresolved = json_set(root, "unresolved", json_object());
        json_put(unresolved, "old", comparison->unresolved_before.exact);
        json_put(unresolved, "new", comparison->unresolved_after.exact);
    }
    return root;
}
