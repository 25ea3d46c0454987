#include "read/word/pages.h"

#include "core/xml.h"
#include "read/word/styles.h"

bool section_turns_page(const xmlNode *properties) {
    return !str_in(word_value(properties, "type"), "continuous nextColumn");
}

// Without Word's record of its pages, the breaks are all of them only if no page would overflow.
static bool breaks_are_all(const Print *print) {
    enum { FULLEST_PAGE = 4000 };
    size_t length = 0;
    for (size_t i = 0; i < print->lines.len && length <= FULLEST_PAGE; i++) {
        const Line *line = &print->lines.at[i];
        length = line->text.len + (i && line->page == line[-1].page ? length : 0);
    }
    return length <= FULLEST_PAGE;
}

static void number_pages(Lines *lines, const WordSections *sections) {
    Print *print = lines->print;
    int64_t folio = 1;
    char style = '1';
    for (size_t page = 0, next = 0; page < print->pages.len; page++, folio++) {
        for (; next < sections->len && sections->at[next].page <= page; next++) {
            const xmlNode *numbering = xml_child(sections->at[next].properties, "pgNumType");
            int64_t start = 0;
            folio = numbering && str_to_int(xml_attribute(numbering, "start"), &start) && start >= 0 ? start : folio;
            style = (char)(numbering && str_ends(xml_attribute(numbering, "fmt"), S("Roman")) ? 'i' : '1');
        }
        print->pages.at[page].label = lines_counter(lines->ctx->arena, folio, style);
    }
}

void settle_pages(Lines *lines, const WordSections *sections, bool laid_out) {
    Print *print = lines->print;
    const bool paged = print->pages.len > 1 && (laid_out || breaks_are_all(print));
    for (size_t i = 0; i < print->lines.len; i++) {
        Line *line = &print->lines.at[i];
        const bool starts_block = line->gap == GAP_UNSURE && line->kind != LINE_ROW && !(line->flags & LINE_JOINS);
        line->page = paged ? line->page : 0;
        line->gap = starts_block ? GAP_BLOCK : line->gap;
    }
    if (paged) {
        number_pages(lines, sections);
    } else {
        print->pages.len = 1;
        print->pages.at[0].label = (Str){0};
    }
}
