#include "desk.h"

#include <libxml/HTMLparser.h>

static const char *kept(const char *text) { return str_c(unit_arena(), str_of(text)); }

static void hear(void *desk, const emend_message *message) {
    if (message->severity == EMEND_ERROR) {
        ((Desk *)desk)->error = kept(message->name);
    }
}

static void provide(emend_session *session, const char *path, const char *text) {
    emend_provide(session, path, text, strlen(text));
}

Desk *desk_open(const char *rules, const char *errata, const char *later) {
    Desk *desk = NEW(unit_arena(), Desk);
    desk->parent = emend_new(NULL, hear, desk);
    provide(desk->parent, "rules.md", rules);
    provide(desk->parent, "errata.txt", errata);
    provide(desk->parent, "later.txt", later ? later : "");
    provide(desk->parent, "book.yaml",
            str_format(unit_arena(), "base: rules.md\nsheets: [errata.txt%s]\nfixes: my.fixes\n",
                       later ? ", later.txt" : "")
                .p);
    desk_load(desk, "emend fixes 1\n");
    return desk;
}

void desk_close(Desk *desk) {
    json_decref(desk->sheet);
    emend_free(desk->branch);
    emend_free(desk->parent);
}

void desk_load(Desk *desk, const char *answers) {
    desk->answers = kept(answers);
    json_decref(desk->sheet);
    emend_free(desk->branch);
    desk->branch = emend_branch(desk->parent);
    provide(desk->branch, "my.fixes", desk->answers);
    desk->edition = emend_amend(emend_open(desk->branch, "book.yaml", NULL), NULL);
    emend_bytes out;
    ck_assert_msg(emend_worksheet(desk->edition, OPTIONS({"answers", "my.fixes"}), &out) != EMEND_FAILED,
                  "%s with: %.2000s", desk->error, desk->answers);
    desk->sheet = json_loads(out.data, 0, NULL);
    emend_write(desk->edition, "md", NULL, &out);
    desk->text = str_c(unit_arena(), str_trim(str_of(out.data)));
}

emend_status desk_answer(Desk *desk, size_t edit, const emend_option *options) {
    emend_bytes fixes = {desk->answers, strlen(desk->answers)};
    desk->error = "";
    const emend_status status = emend_fix(desk->edition, edit, options, &fixes);
    if (status == EMEND_WELL) {
        desk_load(desk, fixes.data);
    }
    return status;
}

json_t *desk_edit(const Desk *desk, size_t index) {
    return json_array_get(json_object_get(desk->sheet, "edits"), index);
}

const char *text_at(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static bool is_element(const xmlNode *node, const char *names) {
    return node->type == XML_ELEMENT_NODE && str_in(str_of((const char *)node->name), names);
}

static void add_words(const xmlNode *node, Buf *out) {
    for (; node; node = node->next) {
        if (node->type == XML_TEXT_NODE) {
            buf_add(out, str_of((const char *)node->content));
        } else if (!is_element(node, "del button")) {
            buf_repeat(out, '\n', is_element(node, "br"));
            add_words(node->children, out);
        }
    }
}

static void add_blocks(const xmlNode *node, ShownBlocks *blocks) {
    for (; node; node = node->next) {
        const xmlAttr *id = is_element(node, "p td th pre h2 h3 h4 h5 h6") ? xmlHasProp(node, BAD_CAST "id") : NULL;
        Buf words = {.arena = unit_arena()};
        add_words(id ? node->children : NULL, &words);
        if (id && str_trim(buf_str(&words)).len) {
            PUSH(unit_arena(), blocks,
                 (ShownBlock){kept((const char *)id->children->content), buf_str(&words).p, is_element(node, "td th")});
        }
        add_blocks(node->children, blocks);
    }
}

ShownBlocks desk_blocks(const Desk *desk) {
    const char *html = text_at(desk->sheet, "html");
    xmlDoc *page = htmlReadMemory(html, (int)strlen(html), NULL, "UTF-8", HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING);
    ShownBlocks blocks = {0};
    add_blocks(xmlDocGetRootElement(page), &blocks);
    xmlFreeDoc(page);
    return blocks;
}

emend_status desk_type(Desk *desk, size_t edit, const char *marked, const char *typed, const char *flag) {
    Arena *arena = unit_arena();
    const Str all = str_of(marked);
    const Str head = str_slice(all, 0, str_find(all, S("«")));
    const Str old = str_slice(all, head.len + strlen("«"), str_find(all, S("»")));
    const Str passage =
        str_format(arena, "%.*s%.*s%.*s", FMT(head), FMT(old), FMT(str_from(all, str_find(all, S("»")) + strlen("»"))));
    const ShownBlocks blocks = desk_blocks(desk);
    for (size_t i = 0; i < blocks.len; i++) {
        const Str text = str_of(blocks.at[i].text);
        const size_t at = str_find(text, passage);
        if (at != NOT_FOUND) {
            const char *before = str_c(arena, str_slice(text, 0, at + head.len));
            return desk_answer(desk, edit,
                               OPTIONS({"words", typed}, {"block", blocks.at[i].id}, {"before", before},
                                       {"old", str_c(arena, old)}, {flag}));
        }
    }
    ck_abort_msg("no block has: %s", passage.p);
    return EMEND_FAILED;
}
