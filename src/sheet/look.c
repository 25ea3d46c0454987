#include "sheet/look.h"

#include "core/limits.h"
#include "sheet/masthead.h"

enum { MOST_TITLE_TOKENS = 32 };

static uint32_t title_cues(Chart *chart) {
    const Parses titles =
        chart->tokens.len <= MOST_TITLE_TOKENS ? chart_parses(chart, GOAL_HEADING, 0, true) : (Parses){0};
    if (titles.len == 0) {
        return 0;
    }
    const bool sections = parse_fact(titles.at, TAG_LABEL) || parse_fact(titles.at, TAG_SCOPE);
    return CUE_TITLE | (sections && !parse_fact(titles.at, TAG_STEP) ? CUE_SECTION : 0);
}

// The opener that says most, and where it ends.
static size_t find_opener(Chart *chart, Look *look) {
    const Parses openers = chart_parses(chart, GOAL_OPENER, 0, false);
    size_t end = 0;
    for (size_t i = 0; i < openers.len; i++) {
        const Parse *parse = &openers.at[i];
        const Opener opener = (Opener)parse_fact(parse, TAG_OPENER)->value;
        look->cues |= parse_fact(parse, TAG_MARKER) ? CUE_LISTED : 0;
        if (opener >= look->opener) {
            look->opener = opener;
            end = parse->end;
        }
    }
    return end;
}

static uint32_t head_cues(Chart *chart, size_t opener_end) {
    const Token *next = &chart->tokens.at[opener_end];
    const Parses heads = chart_parses(chart, GOAL_PROSE, 0, false);
    uint32_t cues = 0;
    for (size_t i = 0; i < heads.len; i++) {
        const size_t end = heads.at[i].end;
        if (i == 0 || end != heads.at[i - 1].end) {
            cues |= parse_fact(&heads.at[i], TAG_LABEL) ? CUE_LABELLED : 0;
            cues |= chart_fits(chart, GOAL_ORDER, end, NULL) ? CUE_ORDER | CUE_DEMAND : 0;
        }
    }
    const bool closes = token_is(next, ").,") && (next[1].traits & (TRAIT_LOWER | TRAIT_END) || token_is(next, ")"));
    if (token_is(next, ",") && chart_fits(chart, GOAL_PLACE, opener_end + 1, NULL)) {
        return cues | CUE_SET_OFF;
    }
    const bool marked = opener_end > 0 && token_is(next - 1, ":-~");
    return cues | (marked || !(next->traits & TRAIT_LOWER || closes) ? CUE_SET_OFF : 0);
}

static Look study(Chart *chart) {
    static const struct {
        Goal goal;
        Cue cue;
    } STARTS[] = {{GOAL_AWAITS, CUE_AWAITS},       {GOAL_PIVOT, CUE_PIVOT},       {GOAL_QUESTION, CUE_QUESTION},
                  {GOAL_ANSWER, CUE_ANSWER},       {GOAL_REASON, CUE_REASON},     {GOAL_CLOSING, CUE_CLUTTER},
                  {GOAL_ANNOUNCES, CUE_ANNOUNCES}, {GOAL_SEQUEL_LINE, CUE_SEQUEL}},
      ANYWHERE[] = {{GOAL_DEMAND, CUE_DEMAND},
                    {GOAL_COMPLAINT, CUE_COMPLAINT},
                    {GOAL_WITHHOLDS, CUE_WITHHOLDS},
                    {GOAL_PREAMBLE, CUE_PREAMBLE},
                    {GOAL_CITES, CUE_CITES}};
    Look look = {0};
    const size_t opener_end = find_opener(chart, &look);
    look.cues |= head_cues(chart, opener_end);
    for (size_t i = 0; i < COUNT_OF(STARTS); i++) {
        look.cues |= chart_fits(chart, STARTS[i].goal, 0, NULL) ? STARTS[i].cue : 0;
    }
    for (size_t i = 0; i < chart->tokens.len; i++) {
        const uint32_t traits = chart->tokens.at[i].traits;
        look.cues |= traits & TRAIT_UNCLOSED ? CUE_UNCLOSED : 0;
        look.cues |= traits & TRAIT_QUOTE && !(traits & TRAIT_TITLED) ? CUE_QUOTES : 0;
    }
    for (size_t i = 0; i < COUNT_OF(ANYWHERE); i++) {
        look.cues |= chart_find(chart, ANYWHERE[i].goal, 0, NULL) ? ANYWHERE[i].cue : 0;
    }
    look.cues |= chart->work ? 0 : CUE_DEMAND;
    look.cues |= look.cues & (CUE_DEMAND | CUE_PIVOT | CUE_QUESTION) ? 0 : title_cues(chart);
    return look;
}

Look look_of(Shapes *shapes, Arena *scratch, const SheetText *sheet, Str text) {
    arena_reset(scratch);
    Chart chart = chart_of(scratch, str_slice(text, 0, LIMIT_ENTRY_BYTES), (LexOptions){sheet});
    void **known = shape_slot(shapes, &chart, GOAL_OPENER);
    if (!*known) {
        Look *look = NEW(&shapes->arena, Look);
        *look = study(&chart);
        *known = look;
    }
    Look look = *(const Look *)*known;
    // Dates are in the figures, of which a shape knows nothing.
    if (!(look.cues & (CUE_DEMAND | CUE_QUESTION | CUE_UNCLOSED | CUE_QUOTES)) &&
        is_masthead(&chart, look_is_placed(look))) {
        look = (Look){(look.cues & ~(uint32_t)CUE_AWAITS) | CUE_MASTHEAD};
    }
    return look;
}
