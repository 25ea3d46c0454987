#include "publish/checklist.h"

#include "core/unicode.h"
#include "publish/checklist_tasks.h"
#include "write/html/template.h"
#include "write/html/typeset.h"
#include "write/text/terminal.h"
#include "write/xml/tree.h"

// One line of the list.
typedef struct ListLine {
    Str group; // "Page 13"
    Str place; // within that
    Str action;
    Str sources;
    const Edit *edit;
} ListLine;

typedef VEC(ListLine) ListLines;

static Str capitalised(Arena *arena, Str text) {
    return text.len ? str_format(arena, "%c%.*s", to_upper(text.p[0]), FMT(str_from(text, 1))) : text;
}

static Str action_of(Arena *arena, const Edit *edit, Address *around) {
    Str action = edit_action(arena, edit, around);
    if (edit->op == OP_ATTACH) {
        return str_format(arena, "Note in the margin%s%.*s%s: %.*s", edit->label.len ? " (" : "", FMT(edit->label),
                          edit->label.len ? ")" : "", FMT(edit->new_text));
    }
    return action.len ? capitalised(arena, action)
                      : str_format(arena, "As the sheet says: %.*s", FMT(edit->entry->text));
}

static ListLine item_of(Arena *arena, const PenTask *task) {
    const Edit *edit = &task->edit;
    ListLine item = {.sources = str_join(arena, &task->sources, S(" + ")), .edit = edit};
    Address around;
    item.action = action_of(arena, edit, &around);
    Address head = edit->address;
    bool headed = head.len && (head.at[0].unit == UNIT_PAGE || head.at[0].unit == UNIT_RULE);
    head.len = headed;
    const Str other = edit->adds == UNIT_RULE ? str_format(arena, "Rule %.*s", FMT(edit->number)) : S("Elsewhere");
    item.group = headed ? capitalised(arena, address_text(arena, &head)) : other;
    if (headed && around.len) {
        around.at++;
        around.len--;
    }
    item.place = capitalised(arena, address_text(arena, &around));
    return item;
}

static Str title_of(Arena *arena, const Sheets *sheets) {
    Strs versions = {0};
    for (size_t i = 0; i < sheets->len; i++) {
        PUSH(arena, &versions, sheets->at[i]->version);
    }
    return str_format(arena, "Pen-and-ink changes: %.*s", FMT(str_join(arena, &versions, S(", "))));
}

static void write_as_text(const ListLines *items, Str title, Buf *out) {
    buf_printable(out, title);
    buf_add(out, S("\nCount paragraphs and lines as printed, whatever has been written in.\n"));
    for (size_t i = 0; i < items->len; i++) {
        const ListLine *item = &items->at[i];
        if (!i || !str_eq(item->group, item[-1].group)) {
            buf_print(out, "\n%.*s\n", FMT(item->group));
        }
        buf_print(out, "  [ ] %.*s%s", FMT(item->place), item->place.len ? ". " : "");
        buf_print_parts(out, item->action, '\n', "\n      ");
        buf_print(out, "  (%.*s)\n", FMT(item->sources));
    }
}

// The quoted words of an action are marked, so that what to strike out and what to write in show at a glance.
static void add_action(xmlNode *node, const ListLine *item) {
    const Edit *edit = item->edit;
    Str rest = item->action;
    const Str quoted[] = {edit->old_text, edit->new_text};
    const char *const names[] = {"del", "ins"};
    for (size_t i = 0; i < COUNT_OF(quoted) && edit->op < OP_ATTACH; i++) {
        for (size_t at = 1, next; quoted[i].len && (next = str_find(str_from(rest, at), quoted[i])) != NOT_FOUND;
             at += next + 1) {
            size_t from = at + next;
            size_t to = from + quoted[i].len;
            Rune open = rune_prev(rest, &from);
            Rune close = rune_next(rest, &to);
            if ((open == '"' && close == '"') || (open == 0xab && close == 0xbb)) {
                xml_add_text(node, str_slice(rest, 0, from));
                xml_add_text(xml_add(node, names[i]), quoted[i]);
                rest = str_from(rest, to);
                break;
            }
        }
    }
    xml_add_text(node, rest);
}

static bool write_as_html(Ctx *ctx, const ListLines *items, Str title, const WriteOptions *options, Buf *out) {
    xmlNode *root = xml_new_root("checklist", options);
    xmlNode *group = NULL;
    xml_set(root, "title", title);
    for (size_t i = 0; i < items->len; i++) {
        const ListLine *item = &items->at[i];
        if (!i || !str_eq(item->group, item[-1].group)) {
            group = xml_add(root, "group");
            xml_set(group, "name", item->group);
        }
        xmlNode *task = xml_add(group, "task");
        xml_set(task, "place", item->place);
        xml_set(task, "sources", item->sources);
        add_action(task, item);
    }
    return template_run(ctx, options->templates, "checklist.xsl", root, out);
}

bool write_checklist(Ctx *ctx, const Sheets *sheets, Str format, const WriteOptions *options, Buf *out) {
    PenTasks tasks = checklist_tasks(ctx->arena, sheets);
    ListLines items = {0};
    for (size_t i = 0; i < tasks.len; i++) {
        PUSH(ctx->arena, &items, item_of(ctx->arena, &tasks.at[i]));
    }
    Str title = title_of(ctx->arena, sheets);
    if (str_eq(format, S("text"))) {
        write_as_text(&items, title, out);
        return true;
    }
    const size_t start = out->len;
    return write_as_html(ctx, &items, title, options, out) &&
           (str_eq(format, S("html")) || typeset(ctx, S("typesetting the checklist"), out, start));
}
