#include "sheet/repeat.h"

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

// What a person typed for an edit is for that one place, so it is the published edit that is repeated. May be NULL.
static const Edit *as_published(const Edit *edit) { return edit->typed ? edit->published : edit; }

// Whether a reference is to another page than the one before it.
static bool turns_page(const Strs *references, size_t at) {
    const Str reference = references->at[at];
    return at > 0 && !str_starts(references->at[at - 1], str_slice(reference, 0, str_find_char(reference, '.') + 1));
}

// Names go with references one to one, or else page by page.
static const char *cite_repeats(const EditBuilder *builder, const Clause *clause, Edit *edit) {
    const Strs *references = &clause->references;
    const Edits *edits = builder->edits;
    const size_t names = clause->target.len;
    size_t pages = 1;
    for (size_t i = 0; i < references->len; i++) {
        pages += turns_page(references, i);
    }
    const bool is_named = names == references->len || names == 1 || names == pages;
    for (size_t i = 0, name = 0; i < references->len; i++) {
        name += i > 0 && names > 1 && (names == references->len || turns_page(references, i));
        const Address within = is_named ? (Address){clause->target.at[name].steps.at, 1, 1} : (Address){0};
        const size_t before = edit->repeats.len;
        for (size_t k = edits->len - MIN(edits->len, MOST_LOOK_BACK); k < edits->len; k++) {
            const Edit *earlier = as_published(edits->at[k]);
            if (earlier && is_cited(earlier, references->at[i], builder->scratch)) {
                PUSH(builder->arena, &edit->repeats, (Repeat){earlier, builder_address(builder, &within)});
            }
        }
        if (edit->repeats.len == before) {
            return "it cites an entry that the sheet does not have";
        }
    }
    return NULL;
}

const char *act_repeat(const EditBuilder *builder, const Clause *clause, const Edits *so_far, Edit *edit) {
    edit->op = OP_REPEAT;
    // It is for another place than that of the entry before.
    while (edit->address.len && edit->address.at[0].hint) {
        edit->address = (Address){edit->address.at + 1, edit->address.len - 1, edit->address.len - 1};
    }
    edit->new_text = builder_text(builder, builder->entry->text);
    if (clause->references.len) {
        return cite_repeats(builder, clause, edit);
    }
    const Edits *edits = so_far->len ? so_far : builder->edits;
    for (size_t i = so_far->len ? 0 : builder->last_start; i < edits->len; i++) {
        const Edit *earlier = as_published(edits->at[i]);
        if (!earlier) {
            continue;
        }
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
