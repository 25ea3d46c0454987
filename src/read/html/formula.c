#include "read/html/formula.h"

#include "read/decode.h"
#include "read/figures.h"
#include "read/html/node.h"

static Str formula_of(Lines *lines, Arena *scratch, const GumboNode *node, size_t depth) {
    if (depth > HTML_DEEPEST) {
        lines_limit(lines, "levels of HTML elements", HTML_DEEPEST);
        return S("");
    }
    const bool is_row = node_is(node, "mathml mrow mstyle mtext mn mi mo");
    Strs operands = {0};
    for (const GumboNode *child = node_first(node); child; child = node_next(child)) {
        if (node_name(child).len && !node_is_furniture(child)) {
            const Str operand = formula_of(lines, scratch, child, depth + 1);
            PUSH(scratch, &operands, operand);
        } else if (child->type == GUMBO_NODE_TEXT || is_row) {
            PUSH(scratch, &operands, decode_clean(scratch, node_text(child)));
        }
    }
    if (node_is(node, "mfenced")) {
        const Str open = node_attribute(node, "open");
        const Str close = node_attribute(node, "close");
        return figures_bracket(scratch, open, str_join(scratch, &operands, S(",")), close);
    }
    return node_is(node, "mspace") ? S(" ") : figures_formula(scratch, node_name(node), &operands);
}

Str formula_of_mathml(Lines *lines, Arena *scratch, const GumboNode *node) {
    return formula_of(lines, scratch, node, 0);
}
