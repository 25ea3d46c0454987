// What HTML's tags mean, for the HTML and Markdown readers alike.
#include "read/html/html.h"

Str html_tag_name(Str tag) {
    tag = str_from(tag, str_at(tag, 0) == '/');
    size_t end = 0;
    while (is_alnum(str_at(tag, end)) || str_at(tag, end) == '-') {
        end++;
    }
    return str_slice(tag, 0, end);
}

// "<a or b>" is text: after its name, a tag has only attributes with values.
static bool is_tag_among(Str tag, const char *names) {
    const Str name = html_tag_name(tag);
    if (!name.len || !str_in(name, names)) {
        return false;
    }
    Str rest = str_from(tag, (size_t)(name.p - tag.p) + name.len);
    const Str attributes = str_cut(&rest, '>');
    return !str_trim_set(attributes, " /").len ||
           (attributes.p[0] == ' ' && str_find_char(attributes, '=') != NOT_FOUND);
}

bool html_is_inline_tag(Str tag) {
    const Str name = html_tag_name(tag);
    const bool is_key = name.len == 1 && is_upper(name.p[0]); // "press <B>"
    return !is_key && is_tag_among(tag, "a b i u s em strong sup sub del ins strike code kbd tt span font small big "
                                        "mark abbr cite br img wbr");
}

bool html_is_block_tag(Str tag) {
    const Str name = html_tag_name(tag);
    const bool capitalised = name.len > 1 && is_upper(name.p[0]) && is_lower(name.p[1]); // "<Table>" is a placeholder
    return !capitalised && is_tag_among(tag, "table tr td th div p ul ol li dl h1 h2 h3 h4 h5 h6 hr pre blockquote "
                                             "center figure details summary section aside style script");
}

Str html_tag_attribute(Str tag, Str name) {
    for (size_t at = 1; at + name.len < tag.len; at++) {
        if (is_space(tag.p[at - 1]) && tag.p[at + name.len] == '=' && str_istarts(str_from(tag, at), name)) {
            Str rest = str_from(tag, at + name.len + 1);
            const char quote = str_at(rest, 0);
            if (quote != '"' && quote != '\'') {
                return str_trim_set(str_next_word(&rest), ">");
            }
            rest = str_from(rest, 1);
            return str_cut(&rest, quote);
        }
    }
    return (Str){0};
}

uint16_t html_style(Str name) {
    static const struct {
        const char *names;
        Style style;
    } styles[] = {
        {"b strong", STYLE_BOLD},
        {"i em cite dfn var", STYLE_ITALIC},
        {"code kbd tt samp", STYLE_CODE},
        {"sup", STYLE_SUPER},
        {"sub", STYLE_SUB},
        {"u", STYLE_UNDERLINE},
        {"s del strike", STYLE_STRUCK},
    };
    for (size_t i = 0; i < COUNT_OF(styles); i++) {
        if (str_in(name, styles[i].names)) {
            return (uint16_t)styles[i].style;
        }
    }
    return 0;
}
