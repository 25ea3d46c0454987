#include "read/word/styles.h"

#include "core/xml.h"

enum { LEVELS = 9, LONGEST_CHAIN = 16, LONGEST_PATTERN = 64 };

// Lists that share a definition share its counters.
typedef struct Abstract {
    const xmlNode *levels[LEVELS];
    Str link; // the style that leads to the real definition
    int64_t counts[LEVELS];
    bool started[LEVELS];
} Abstract;

typedef struct List {
    Str abstract;
    const xmlNode *overrides[LEVELS];
    bool used[LEVELS];
} List;

Str docx_value(const xmlNode *parent, const char *name) {
    const xmlNode *child = xml_child(parent, name);
    return child ? xml_attribute(child, "val") : (Str){0};
}

int64_t docx_number(const xmlNode *parent, const char *name, int64_t otherwise) {
    int64_t value = 0;
    return str_to_int(docx_value(parent, name), &value) ? value : otherwise;
}

bool docx_is_on(const xmlNode *parent, const char *name) {
    return xml_child(parent, name) && !str_in(docx_value(parent, name), "0 false off none");
}

static void index_levels(const xmlNode *parent, const char *name, const xmlNode **levels) {
    for (const xmlNode *node = parent->children; node; node = node->next) {
        int64_t level = 0;
        if (xml_is(node, name) && str_to_int(xml_attribute(node, "ilvl"), &level) && level >= 0 && level < LEVELS) {
            levels[level] = node;
        }
    }
}

Styles styles_read(Package *package, Arena *arena) {
    Styles styles = {.arena = arena};
    const xmlNode *root = package_part(package, "styles.xml");
    for (xmlNode *node = root ? root->children : NULL; node; node = node->next) {
        if (xml_is(node, "style") && xml_attribute(node, "styleId").len) {
            *map_slot(arena, &styles.styles, xml_attribute(node, "styleId")) = node;
        }
    }
    root = package_part(package, "numbering.xml");
    for (const xmlNode *node = root ? root->children : NULL; node; node = node->next) {
        if (xml_is(node, "abstractNum")) {
            Abstract *abstract = NEW(arena, Abstract);
            index_levels(node, "lvl", abstract->levels);
            abstract->link = docx_value(node, "numStyleLink");
            *map_slot(arena, &styles.abstracts, xml_attribute(node, "abstractNumId")) = abstract;
        } else if (xml_is(node, "num")) {
            List *list = NEW(arena, List);
            index_levels(node, "lvlOverride", list->overrides);
            list->abstract = docx_value(node, "abstractNumId");
            *map_slot(arena, &styles.lists, xml_attribute(node, "numId")) = list;
        }
    }
    return styles;
}

static uint16_t restyled(const xmlNode *properties, uint16_t style) {
    static const struct {
        const char *name;
        Style style;
    } switches[] = {{"b", STYLE_BOLD},
                    {"i", STYLE_ITALIC},
                    {"u", STYLE_UNDERLINE},
                    {"dstrike", STYLE_STRUCK},
                    {"strike", STYLE_STRUCK}};
    uint16_t on = 0;
    for (size_t i = 0; properties && i < COUNT_OF(switches); i++) {
        style &= (uint16_t) ~(xml_child(properties, switches[i].name) ? switches[i].style : 0);
        on |= (uint16_t)(docx_is_on(properties, switches[i].name) ? switches[i].style : 0);
    }
    const Str position = docx_value(properties, "vertAlign");
    return (uint16_t)(style | on |
                      (str_in(position, "superscript") ? STYLE_SUPER
                       : str_in(position, "subscript") ? STYLE_SUB
                                                       : 0));
}

// A style and those that it is based on, nearest first.
static size_t chain_of(const Styles *styles, Str id, const xmlNode **chain) {
    size_t length = 0;
    for (const xmlNode *style; length < LONGEST_CHAIN && (style = map_get(&styles->styles, id)); length++) {
        chain[length] = style;
        id = docx_value(style, "basedOn");
    }
    return length;
}

static uint16_t inherited(const Styles *styles, Str id, uint16_t style) {
    const xmlNode *chain[LONGEST_CHAIN];
    for (size_t i = chain_of(styles, id, chain); i-- > 0;) {
        style = restyled(xml_child(chain[i], "rPr"), style);
    }
    return style;
}

uint16_t styles_run(const Styles *styles, const xmlNode *properties, uint16_t style) {
    const Str id = docx_value(properties, "rStyle");
    return restyled(properties, str_eq(id, S("Hyperlink")) ? style : inherited(styles, id, style));
}

static char counter_style(const xmlNode *level) {
    const Str format = docx_value(level, "numFmt");
    const char style = (char)(str_ends(format, S("Letter")) ? 'a' : str_ends(format, S("Roman")) ? 'i' : '1');
    return (char)(str_in(format, "decimalZero") ? '0' : str_starts(format, S("upper")) ? to_upper(style) : style);
}

static const xmlNode *level_of(const List *list, const Abstract *abstract, size_t level) {
    const xmlNode *own = xml_child(list->overrides[level], "lvl");
    return own ? own : abstract->levels[level];
}

static void count(List *list, Abstract *abstract, size_t level) {
    for (size_t i = 0; i <= level; i++) {
        const bool restarts = !list->used[i] && xml_child(list->overrides[i], "startOverride");
        if (restarts || !abstract->started[i]) {
            abstract->counts[i] =
                docx_number(list->overrides[i], "startOverride", docx_number(level_of(list, abstract, i), "start", 1));
        } else {
            abstract->counts[i] += i == level;
        }
        abstract->started[i] = list->used[i] = true;
    }
    for (size_t i = level + 1; i < LEVELS; i++) {
        abstract->started[i] &= docx_number(level_of(list, abstract, i), "lvlRestart", LEVELS) <= (int64_t)level;
    }
}

// Fills in a pattern such as "%1.%2".
static Str number_text(Arena *arena, const List *list, const Abstract *abstract, const xmlNode *level) {
    const Str pattern = docx_value(level, "lvlText");
    Buf out = {.arena = arena};
    for (size_t i = 0; i < pattern.len && pattern.len <= LONGEST_PATTERN; i++) {
        if (pattern.p[i] == '%' && is_one_of(str_at(pattern, i + 1), "123456789")) {
            const size_t at = (size_t)(pattern.p[++i] - '1');
            const char style = (char)(docx_is_on(level, "isLgl") ? '1' : counter_style(level_of(list, abstract, at)));
            buf_add(&out, lines_counter(arena, abstract->counts[at], style));
        } else {
            buf_char(&out, pattern.p[i]);
        }
    }
    return buf_str(&out);
}

static Abstract *abstract_of(const Styles *styles, const List *list) {
    Abstract *abstract = list ? map_get(&styles->abstracts, list->abstract) : NULL;
    const xmlNode *style = abstract ? map_get(&styles->styles, abstract->link) : NULL;
    const List *linked =
        style ? map_get(&styles->lists, docx_value(xml_child(xml_child(style, "pPr"), "numPr"), "numId")) : NULL;
    return linked ? map_get(&styles->abstracts, linked->abstract) : abstract;
}

static void add_number(Styles *styles, Str id, int64_t depth, Str style_id, ParagraphLook *look) {
    List *list = map_get(&styles->lists, id);
    Abstract *abstract = abstract_of(styles, list);
    for (size_t i = 0; abstract && depth < 0 && style_id.len && i < LEVELS; i++) {
        depth = str_eq(docx_value(abstract->levels[i], "pStyle"), style_id) ? (int64_t)i : depth;
    }
    const size_t at = (size_t)MIN(MAX(depth, 0), LEVELS - 1);
    const xmlNode *level = list && abstract ? level_of(list, abstract, at) : NULL;
    if (!level) {
        return;
    }
    count(list, abstract, at);
    if (!str_in(docx_value(level, "numFmt"), "bullet")) {
        look->number =
            str_in(docx_value(level, "numFmt"), "none") ? S("") : number_text(styles->arena, list, abstract, level);
    } else if (look->kind == LINE_TEXT && str_trim(docx_value(level, "lvlText")).len) {
        look->kind = LINE_BULLET;
    }
    look->level = look->kind == LINE_HEADING ? look->level : (uint8_t)(at + 1);
}

// Built-in styles have English names in every language.
static void apply_name(Str name, ParagraphLook *look) {
    int64_t level = 0;
    if (str_istarts(name, S("heading")) && str_to_int(str_trim(str_from(name, strlen("heading"))), &level) &&
        level > 0) {
        look->kind = LINE_HEADING;
        look->level = (uint8_t)MIN(level, LEVELS);
    } else if (str_in(name, "title")) {
        look->kind = LINE_HEADING;
        look->level = 1;
    } else if (str_in(name, "subtitle") || str_istarts(name, S("toc "))) {
        look->kind = LINE_TEXT;
    } else if (str_in(name, "caption")) {
        look->kind = LINE_CAPTION;
    }
    look->quoted |= str_in(name, "quote") || str_ieq(name, S("intense quote")) || str_ieq(name, S("block text"));
}

ParagraphLook styles_paragraph(Styles *styles, const xmlNode *properties) {
    const Str style_id = docx_value(properties, "pStyle");
    const xmlNode *chain[LONGEST_CHAIN];
    ParagraphLook look = {0};
    Str list = {0};
    int64_t depth = -1;
    const size_t length = chain_of(styles, style_id, chain);
    for (size_t i = length + 1; i-- > 0;) { // from the farthest style to the paragraph's own properties
        const xmlNode *own = i ? xml_child(chain[i - 1], "pPr") : properties;
        const int64_t outline = docx_number(own, "outlineLvl", -1);
        if (outline >= 0) {
            look.kind = outline < LEVELS ? LINE_HEADING : LINE_TEXT;
            look.level = (uint8_t)(outline < LEVELS ? outline + 1 : 0);
        }
        apply_name(i ? docx_value(chain[i - 1], "name") : length ? S("") : style_id, &look);
        look.starts_page = xml_child(own, "pageBreakBefore") ? docx_is_on(own, "pageBreakBefore") : look.starts_page;
        const xmlNode *numbering = xml_child(own, "numPr");
        list = docx_value(numbering, "numId").len ? docx_value(numbering, "numId") : list;
        depth = docx_number(numbering, "ilvl", depth);
    }
    add_number(styles, list, depth, style_id, &look);
    look.style = look.kind == LINE_TEXT || look.kind == LINE_BULLET ? inherited(styles, style_id, 0) : 0;
    return look;
}
