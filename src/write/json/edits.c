#include "write/json/edits.h"

static void put_address(json_t *object, const char *key, const Address *address) {
    json_t *steps = address->len ? json_put_array(object, key) : NULL;
    for (size_t i = 0; i < address->len; i++) {
        const Step *step = &address->at[i];
        json_t *one = json_push_object(steps);
        json_put(one, "unit", str_of(unit_name(step->unit)));
        json_put_count(one, "first", step->first);
        json_put_count(one, "last", step->last);
        json_put_count(one, "other_printing", step->other);
        json_put(one, "name", step->name);
        json_put(one, "last_name", step->last_name);
        json_put(one, "begins", step->begins);
        json_put(one, "contains", step->contains);
        json_put_flag(one, "optional", step->loose);
    }
}

// The commonest steps by themselves. A page is a number if its label is one.
static void put_main_steps(json_t *object, const Edit *edit) {
    const Step *page = address_step(&edit->address, UNIT_PAGE);
    const Step *paragraph = address_step(&edit->address, UNIT_PARAGRAPH);
    const Step *line = address_step(&edit->address, UNIT_LINE);
    const Step *rule = address_step(&edit->address, UNIT_RULE);
    int64_t number = 0;
    if (page && str_to_int(page->name, &number)) {
        json_put_int(object, "page", number);
    } else if (page) {
        json_put(object, "page", page->name);
    }
    json_put_count(object, "para", paragraph ? paragraph->first : 0);
    json_put_count(object, "line", line ? line->first : 0);
    const Str addressed = rule ? rule->name : S("");
    json_put(object, "rule", edit->adds == UNIT_RULE && edit->number.len ? edit->number : addressed);
}

static void put_operands(Arena *arena, json_t *object, const Edit *edit) {
    static const char *const SIDES[] = {"", "before", "after", "start", "end"};
    json_put(object, "op", str_of(op_name(edit->op)));
    put_main_steps(object, edit);
    json_put(object, "old", edit->old_text);
    json_put(object, "new", edit->new_text);
    json_put(object, "side", str_of(SIDES[edit->side]));
    json_put(object, "anchor", edit->anchor);
    json_put(object, "second_anchor", edit->anchor2);
    json_put(object, "context", edit->context);
    json_put(object, "subject", edit->subject);
    json_put_flag(object, "restates", edit->restates);
    json_put_count(object, "nth", edit->nth);
    json_put_count(object, "times", edit->times);
    json_put_flag(object, "all", edit->all);
    json_put_flag(object, "to_end", edit->to_end);
    json_put(object, "adds", edit->adds ? str_of(unit_name(edit->adds)) : (Str){0});
    json_put(object, "number", edit->number);
    json_put(object, "place", address_text(arena, &edit->address));
    put_address(object, "address", &edit->address);
    put_address(object, "target", &edit->target);
}

static void put_roles(json_t *object, const Roles *roles) {
    json_t *words = roles->len ? json_put_array(object, "words") : NULL;
    for (size_t i = 0; i < roles->len; i++) {
        json_t *one = json_push_object(words);
        json_put(one, "role", str_of(role_name(roles->at[i].role)));
        json_put(one, "text", roles->at[i].text);
    }
}

json_t *json_edit(Arena *arena, const Edit *edit) {
    json_t *object = json_object();
    put_operands(arena, object, edit);
    json_t *repeats = edit->repeats.len ? json_put_array(object, "repeats") : NULL;
    for (size_t i = 0; i < edit->repeats.len; i++) {
        json_t *repeat = json_push_object(repeats);
        json_put_int(repeat, "source_line", edit->repeats.at[i].edit->line);
        put_address(repeat, "within", &edit->repeats.at[i].within);
    }
    json_t *others = is_close_reading(edit, edit->or_else) ? json_put_array(object, "other_readings") : NULL;
    for (const Edit *other = edit->or_else; is_close_reading(edit, other); other = other->or_else) {
        put_operands(arena, json_push_object(others), other);
    }
    json_put(object, "label", edit->label);
    json_put(object, "reason", edit->reason);
    json_put(object, "problem", edit->problem);
    json_put(object, "stuck_at", edit->stuck_at);
    json_put_flag(object, "skipped", edit->skipped);
    json_put_int(object, "source_line", edit->line);
    json_put_count(object, "part", edit->part);
    if (edit->entry) {
        json_put(object, "entry", edit->entry->text);
        put_roles(object, &edit->entry->roles);
        json_put(object, "fix", edit->entry->fix);
        json_put(object, "fix_reason", edit->entry->fix_reason);
    }
    return object;
}

json_t *json_sheet(Arena *arena, const Sheet *sheet) {
    static const char *const KINDS[] = {[REMARK_TITLE] = "title",
                                        [REMARK_PREAMBLE] = "preamble",
                                        [REMARK_HEADING] = "heading",
                                        [REMARK_COMMENTARY] = "commentary",
                                        [REMARK_FURNITURE] = "furniture"};
    (void)arena;
    json_t *object = json_object();
    json_put(object, "version", sheet->version);
    json_put(object, "base", sheet->base);
    json_put(object, "date", sheet->date);
    json_put(object, "module", sheet->module);
    json_put(object, "title", sheet->title);
    json_put(object, "file", sheet->file);
    json_t *remarks = json_put_array(object, "remarks");
    for (size_t i = 0; i < sheet->remarks.len; i++) {
        const Remark *remark = &sheet->remarks.at[i];
        json_t *one = json_push_object(remarks);
        json_put(one, "kind", str_of(KINDS[remark->kind]));
        json_put_int(one, "source_line", remark->where.line);
        json_put(one, "text", remark->text);
    }
    return object;
}
