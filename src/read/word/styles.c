#include "read/word/styles.h"

#include "core/xml.h"

enum { LEVELS = 9, LONGEST_CHAIN = 16, LONGEST_PATTERN = 64 };

// Lists that share a definition share its counters.
typedef struct ListDefinition {
    const xmlNode *levels[LEVELS];
    Str link; // the style that leads to the real definition
    int64_t counts[LEVELS];
    bool started[LEVELS];
} ListDefinition;

typedef struct ListUse {
    Str abstract;
    const xmlNode *overrides[LEVELS];
    bool used[LEVELS];
} ListUse;

Str word_name(const xmlNode *node) { return node->type == XML_ELEMENT_NODE ? str_of((const char *)node->name) : S(""); }

Str word_value(const xmlNode *parent, const char *name) {
    const xmlNode *child = xml_child(parent, name);
    return child ? xml_attribute(child, "val") : (Str){0};
}

int64_t word_number(const xmlNode *parent, const char *name, int64_t otherwise) {
    int64_t value = 0;
    return str_to_int(word_value(parent, name), &value) ? value : otherwise;
}

bool word_is_on(const xmlNode *parent, const char *name) {
    return xml_child(parent, name) && !str_in(word_value(parent, name), "0 false off none");
}

static void index_levels(const xmlNode *parent, const char *name, const xmlNode **levels) {
    for (const xmlNode *node = parent->children; node; node = node->next) {
        int64_t level = 0;
        if (xml_is(node, name) && str_to_int(xml_attribute(node, "ilvl"), &level) && level >= 0 && level < LEVELS) {
            levels[level] = node;
        }
    }
}

static void note_own(WordStyles *styles, Str id, OwnStyle style) {
    OwnStyle *kept = NEW(styles->arena, OwnStyle);
    *kept = style;
    *map_slot(styles->arena, &styles->own, id) = kept;
    styles->has_own |= style == OWN_RULE;
}

static OwnStyle own_style(const WordStyles *styles, Str id) {
    const OwnStyle *style = styles->takes_own ? map_get(&styles->own, id) : NULL;
    return style ? *style : OWN_OTHER;
}

WordStyles styles_read(WordPackage *package, Arena *arena) {
    WordStyles styles = {.arena = arena};
    const xmlNode *root = package_part(package, "styles.xml");
    for (xmlNode *node = root ? root->children : NULL; node; node = node->next) {
        if (xml_is(node, "style") && xml_attribute(node, "styleId").len) {
            *map_slot(arena, &styles.styles, xml_attribute(node, "styleId")) = node;
            note_own(&styles, xml_attribute(node, "styleId"), own_style_named(word_value(node, "name")));
        }
    }
    root = package_part(package, "numbering.xml");
    for (const xmlNode *node = root ? root->children : NULL; node; node = node->next) {
        if (xml_is(node, "abstractNum")) {
            ListDefinition *abstract = NEW(arena, ListDefinition);
            index_levels(node, "lvl", abstract->levels);
            abstract->link = word_value(node, "numStyleLink");
            *map_slot(arena, &styles.abstracts, xml_attribute(node, "abstractNumId")) = abstract;
        } else if (xml_is(node, "num")) {
            ListUse *list = NEW(arena, ListUse);
            index_levels(node, "lvlOverride", list->overrides);
            list->abstract = word_value(node, "abstractNumId");
            *map_slot(arena, &styles.lists, xml_attribute(node, "numId")) = list;
        }
    }
    return styles;
}

const SignFont *word_sign_font(Str name) {
    return name.len ? sign_font(str_ends(name, S("MT")) ? str_trim(str_slice(name, 0, name.len - 2)) : name) : NULL;
}

static void read_fonts(const xmlNode *fonts, RunLook *look) {
    static const char *const attributes[FONT_RANGES][2] = {
        {"ascii", "asciiTheme"}, {"hAnsi", "hAnsiTheme"}, {"eastAsia", "eastAsiaTheme"}, {"cs", "cstheme"}};
    for (size_t i = 0; fonts && i < FONT_RANGES; i++) {
        const Str name = xml_attribute(fonts, attributes[i][0]);
        const Str theme = xml_attribute(fonts, attributes[i][1]);
        if (theme.len || name.len) {
            look->fonts[i] = name.len ? name : theme;
        }
    }
}

static RunLook restyled(const xmlNode *properties, RunLook look) {
    enum { LEAST_RISE = 5, LARGEST_MARK = 16 }; // in half points
    static const struct {
        const char *name;
        Style style;
    } switches[] = {{"b", STYLE_BOLD},
                    {"i", STYLE_ITALIC},
                    {"u", STYLE_UNDERLINE},
                    {"dstrike", STYLE_STRUCK},
                    {"strike", STYLE_STRUCK}};
    unsigned on = 0;
    unsigned stated = xml_child(properties, "vertAlign") ? STYLE_SUPER | STYLE_SUB : 0;
    for (size_t i = 0; properties && i < COUNT_OF(switches); i++) {
        stated |= xml_child(properties, switches[i].name) ? switches[i].style : 0;
        on |= word_is_on(properties, switches[i].name) ? switches[i].style : 0;
    }
    const Str position = word_value(properties, "vertAlign");
    look.lifted = word_number(properties, "position", look.lifted ? LEAST_RISE : 0) >= LEAST_RISE;
    const bool raised_by_hand = look.lifted && word_number(properties, "sz", INT64_MAX) <= LARGEST_MARK;
    on |= str_in(position, "superscript") || raised_by_hand ? STYLE_SUPER : 0;
    on |= str_in(position, "subscript") ? STYLE_SUB : 0;
    look.style = (uint16_t)((look.style & ~stated) | on);
    look.hidden = xml_child(properties, "vanish") ? word_is_on(properties, "vanish") : look.hidden;
    read_fonts(xml_child(properties, "rFonts"), &look);
    return look;
}

// A style and those that it is based on, nearest first.
static size_t chain_of(const WordStyles *styles, Str id, const xmlNode **chain) {
    size_t length = 0;
    for (const xmlNode *style; length < LONGEST_CHAIN && (style = map_get(&styles->styles, id)); length++) {
        chain[length] = style;
        id = word_value(style, "basedOn");
    }
    return length;
}

static RunLook inherited(const WordStyles *styles, Str id, RunLook look) {
    const xmlNode *chain[LONGEST_CHAIN];
    for (size_t i = chain_of(styles, id, chain); i-- > 0;) {
        look = restyled(xml_child(chain[i], "rPr"), look);
    }
    return look;
}

RunLook styles_run(const WordStyles *styles, const xmlNode *properties, RunLook look) {
    const Str id = word_value(properties, "rStyle");
    const OwnStyle own = own_style(styles, id);
    if (own == OWN_MARK || own == OWN_CODE) {
        look.style |= own == OWN_MARK ? STYLE_MARK : STYLE_CODE;
    } else if (own != OWN_CITATION) {
        look.style |= (uint16_t)(own << OWN_STYLE_SHIFT);
    }
    look = restyled(properties, own || str_eq(id, S("Hyperlink")) ? look : inherited(styles, id, look));
    look.style &= (uint16_t) ~(own == OWN_RAISED || own == OWN_LOWERED ? STYLE_SUPER | STYLE_SUB : 0);
    return look;
}

bool styles_is_drop_cap(const WordStyles *styles, const xmlNode *properties) {
    const xmlNode *chain[LONGEST_CHAIN];
    const xmlNode *frame = xml_child(properties, "framePr");
    const size_t length = chain_of(styles, word_value(properties, "pStyle"), chain);
    for (size_t i = 0; i < length && !frame; i++) {
        frame = xml_child(xml_child(chain[i], "pPr"), "framePr");
    }
    return frame && str_in(xml_attribute(frame, "dropCap"), "drop margin");
}

// As lines_counter takes it.
static char counter_style(const xmlNode *level) {
    static const char *const formats[] = {"decimalZero", "lowerLetter", "upperLetter", "lowerRoman", "upperRoman"};
    size_t i = 0;
    while (i < COUNT_OF(formats) && !str_in(word_value(level, "numFmt"), formats[i])) {
        i++;
    }
    return "0aAiI1"[i];
}

static const xmlNode *level_of(const ListUse *list, const ListDefinition *abstract, size_t level) {
    const xmlNode *own = xml_child(list->overrides[level], "lvl");
    return own ? own : abstract->levels[level];
}

static void count(ListUse *list, ListDefinition *abstract, size_t level) {
    for (size_t i = 0; i <= level; i++) {
        const bool restarts = !list->used[i] && xml_child(list->overrides[i], "startOverride");
        if (restarts || !abstract->started[i]) {
            abstract->counts[i] =
                word_number(list->overrides[i], "startOverride", word_number(level_of(list, abstract, i), "start", 1));
        } else {
            abstract->counts[i] += i == level;
        }
        abstract->started[i] = list->used[i] = true;
    }
    for (size_t i = level + 1; i < LEVELS; i++) {
        abstract->started[i] &= word_number(level_of(list, abstract, i), "lvlRestart", LEVELS) <= (int64_t)level;
    }
}

// Fills in a pattern such as "%1.%2".
static Str number_text(Arena *arena, const ListUse *list, const ListDefinition *abstract, const xmlNode *level) {
    const Str pattern = word_value(level, "lvlText");
    Buf out = {.arena = arena};
    for (size_t i = 0; i < pattern.len && pattern.len <= LONGEST_PATTERN; i++) {
        if (pattern.p[i] == '%' && is_one_of(str_at(pattern, i + 1), "123456789")) {
            const size_t at = (size_t)(pattern.p[++i] - '1');
            const char style = (char)(word_is_on(level, "isLgl") ? '1' : counter_style(level_of(list, abstract, at)));
            buf_add(&out, lines_counter(arena, abstract->counts[at], style));
        } else {
            buf_char(&out, pattern.p[i]);
        }
    }
    return buf_str(&out);
}

static ListDefinition *abstract_of(const WordStyles *styles, const ListUse *list) {
    ListDefinition *abstract = list ? map_get(&styles->abstracts, list->abstract) : NULL;
    const xmlNode *style = abstract ? map_get(&styles->styles, abstract->link) : NULL;
    const ListUse *linked =
        style ? map_get(&styles->lists, word_value(xml_child(xml_child(style, "pPr"), "numPr"), "numId")) : NULL;
    return linked ? map_get(&styles->abstracts, linked->abstract) : abstract;
}

static void add_number(WordStyles *styles, Str id, int64_t depth, Str style_id, ParagraphLook *look) {
    ListUse *list = map_get(&styles->lists, id);
    ListDefinition *abstract = abstract_of(styles, list);
    for (size_t i = 0; abstract && depth < 0 && style_id.len && i < LEVELS; i++) {
        depth = str_eq(word_value(abstract->levels[i], "pStyle"), style_id) ? (int64_t)i : depth;
    }
    const size_t at = (size_t)MIN(MAX(depth, 0), LEVELS - 1);
    const xmlNode *level = list && abstract ? level_of(list, abstract, at) : NULL;
    if (!level) {
        return;
    }
    count(list, abstract, at);
    if (!str_in(word_value(level, "numFmt"), "bullet")) {
        look->number =
            str_in(word_value(level, "numFmt"), "none") ? S("") : number_text(styles->arena, list, abstract, level);
    } else if (look->kind == LINE_TEXT && str_trim(word_value(level, "lvlText")).len) {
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

// What emend says by a paragraph's own properties: a bar for a side box, and an indent for an item's depth.
static void apply_own(const xmlNode *properties, ParagraphLook *look) {
    const xmlNode *borders = xml_child(properties, "pBdr");
    const xmlNode *indent = xml_child(properties, "ind");
    const char *side = xml_attribute(indent, "left").len ? "left" : "start";
    int64_t twips = 0;
    str_to_int(xml_attribute(indent, side), &twips);
    look->depth = (uint8_t)MIN(MAX((twips - OWN_INDENT / 2) / OWN_INDENT, 1), LEVELS);
    look->quoted |= str_in(word_value(borders, "left"), "single") || str_in(word_value(borders, "start"), "single");
    look->text.is_literal = true;
    look->text.style = look->own || xml_child(properties, "outlineLvl") ? 0 : look->text.style;
}

ParagraphLook styles_paragraph(WordStyles *styles, const xmlNode *properties) {
    const Str style_id = word_value(properties, "pStyle");
    const xmlNode *chain[LONGEST_CHAIN];
    ParagraphLook look = {0};
    Str list = {0};
    int64_t depth = -1;
    const size_t length = chain_of(styles, style_id, chain);
    for (size_t i = length + 1; i-- > 0;) { // from the farthest style to the paragraph's own properties
        const xmlNode *own = i ? xml_child(chain[i - 1], "pPr") : properties;
        const int64_t outline = word_number(own, "outlineLvl", -1);
        if (outline >= 0) {
            look.kind = outline < LEVELS ? LINE_HEADING : LINE_TEXT;
            look.level = (uint8_t)(outline < LEVELS ? outline + 1 : 0);
        }
        if (i || !length) { // a style that is not defined goes by its id
            apply_name(i ? word_value(chain[i - 1], "name") : style_id, &look);
        }
        const OwnStyle named = i ? own_style(styles, xml_attribute(chain[i - 1], "styleId")) : OWN_OTHER;
        look.own = named ? named : look.own;
        look.starts_page = xml_child(own, "pageBreakBefore") ? word_is_on(own, "pageBreakBefore") : look.starts_page;
        const xmlNode *numbering = xml_child(own, "numPr");
        list = word_value(numbering, "numId").len ? word_value(numbering, "numId") : list;
        depth = word_number(numbering, "ilvl", depth);
    }
    add_number(styles, list, depth, style_id, &look);
    look.text = inherited(styles, style_id, look.text);
    look.text.style = look.kind == LINE_TEXT || look.kind == LINE_BULLET ? look.text.style : 0;
    look.text.keeps_private = styles->by_emend;
    if (styles->takes_own) {
        apply_own(properties, &look);
    }
    return look;
}
