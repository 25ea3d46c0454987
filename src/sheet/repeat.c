// Which earlier edits an entry asks to have made again.
#include "sheet/actions.h"

enum { MOST_LOOK_BACK = 5000 };

// Whether an earlier edit is the "21.5.2" (page, paragraph, line) or the "9.16" that a repeat cites.
static bool is_cited(const Edit *edit, Str reference, Arena *scratch) {
    const Step *rule = address_step(&edit->address, UNIT_RULE);
    const Step *page = address_step(&edit->address, UNIT_PAGE);
    const Step *paragraph = address_step(&edit->address, UNIT_PARAGRAPH);
    const Step *line = address_step(&edit->address, UNIT_LINE);
    if (edit->op >= OP_ATTACH || rule) {
        return edit->op < OP_ATTACH && str_eq(rule->name, reference);
    }
    if (!page || !paragraph || !str_starts(reference, page->name)) {
        return false;
    }
    Str place = str_format(scratch, "%.*s.%d", FMT(page->name), paragraph->first);
    return str_eq(reference, place) ||
           (line && str_eq(reference, str_format(scratch, "%.*s.%d", FMT(place), line->first)));
}

// Names go with references one to one, or else page by page.
static const char *cite_repeats(const Builder *builder, const Clause *clause, Edit *edit) {
    size_t names = clause->target.len;
    size_t pages = 0;
    for (size_t pass = 0; pass < 2; pass++) {
        size_t page = 0;
        for (size_t i = 0; i < clause->references.len; i++) {
            Str reference = clause->references.at[i];
            page += i && !str_starts(clause->references.at[i - 1],
                                     str_slice(reference, 0, str_find_char(reference, '.') + 1));
            size_t name = names == clause->references.len ? i : names == 1 ? 0 : names == pages ? page : NOT_FOUND;
            size_t before = edit->repeats.len;
            for (size_t k = builder->edits->len - MIN(builder->edits->len, MOST_LOOK_BACK);
                 pass && k < builder->edits->len; k++) {
                if (is_cited(builder->edits->at[k], reference, builder->scratch)) {
                    Address within =
                        name == NOT_FOUND ? ((Address){0}) : (Address){clause->target.at[name].steps.at, 1, 1};
                    PUSH(builder->arena, &edit->repeats,
                         (Repeat){builder->edits->at[k], address_keep(builder->arena, builder->text, &within)});
                }
            }
            if (pass && edit->repeats.len == before) {
                return "it cites an entry that the sheet does not have";
            }
        }
        pages = page + 1;
    }
    return NULL;
}

const char *act_repeat(const Builder *builder, const Clause *clause, const Edits *so_far, Edit *edit) {
    edit->op = OP_REPEAT;
    // It is for another place than that of the entry before.
    while (edit->address.len && edit->address.at[0].hint) {
        edit->address = (Address){edit->address.at + 1, edit->address.len - 1, edit->address.len - 1};
    }
    edit->new_text = text_tidy(builder->arena, builder->text, builder->entry->text, false);
    if (clause->references.len) {
        return cite_repeats(builder, clause, edit);
    }
    const Edits *edits = so_far->len ? so_far : builder->edits;
    for (size_t i = so_far->len ? 0 : builder->last_start; i < edits->len; i++) {
        const Edit *earlier = edits->at[i];
        if (earlier->op == OP_REPEAT && !edit->repeats.len) {
            edit->repeats = earlier->repeats;
            break;
        }
        if (earlier->op < OP_ATTACH) {
            PUSH(builder->arena, &edit->repeats, (Repeat){.edit = earlier});
        }
    }
    return edit->repeats.len && edit->address.len ? NULL : "it does not say what to repeat, or where";
}
