#include "read/figures.h"

#include "core/pattern.h"
#include "core/unicode.h"
#include "doc/footnote.h"

#include <assert.h>

// Stands round a fraction in a formula, and becomes a space where a letter or figure is on both sides.
#define EDGE "\x1F"

typedef enum RunSetting {
    AS_IT_IS,
    APART,
    AS_RAISED,   // a mark or a power: its style says which, if the source does
    AS_SIGN,     // a mark by its shape: "†", "[2]"
    IN_BRACKETS, // a mark whose letters have no raised forms
    AS_SUBSCRIPT,
} RunSetting;

// A line being set again.
typedef struct LineResetter {
    Buf *out;
    Runs *runs;
    Str text;
    const Run *end;      // of its runs
    size_t done;         // bytes of `text`
    size_t fraction_end; // of the last fraction found
} LineResetter;

static void copy_to(LineResetter *line, size_t to, RunSetting setting) {
    while (line->done < to) {
        Rune rune = rune_next(line->text, &line->done);
        if (setting == AS_RAISED) {
            rune = rune_raised(rune);
        } else if (setting == AS_SUBSCRIPT) {
            rune += u'₀' - '0';
        } else if (rune == u'⁄' && line->done < line->fraction_end) {
            rune = '/';
        }
        if (rune != ' ' || setting != AS_RAISED) {
            buf_rune(line->out, rune);
        }
    }
}

// A raised figure over a plain stroke and figure is a fraction only if it makes a proper one. After a whole number,
// where it may be a mark as in "4¹/6", it must be an everyday one too.
static bool is_plain_fraction(Str text, const Groups *found) {
    int64_t over = 0;
    int64_t under = 0;
    const Rune before = rune_before(text, found->from);
    const bool is_proper = str_to_int(found->at[1], &over) && str_to_int(found->at[3], &under) && over < under;
    if (!is_proper || str_at(text, found->to) == '%') {
        return false;
    }
    return rune_is_word(before) ? is_digit(text.p[found->from - 1]) && str_in(found->at[3], "2 3 4 8")
                                : !before || rune_in(before, U" \t([+-−–×");
}

// Where the fraction ends whose numerator starts the raised runs [first, next); else 0.
static size_t fraction_end(const LineResetter *line, const Run *first, const Run *next) {
    PATTERN(FRACTION, "(\\d++) ?(?:/|(⁄)) ?(\\d+)");
    Groups found;
    if (first->style & STYLE_MARK || !pattern_at(&FRACTION, line->text, first->from, &found)) {
        return 0;
    }
    const size_t under = found.to - found.at[3].len;
    bool built_up = found.to <= next[-1].to;
    for (; next < line->end && next->from <= under; next++) {
        built_up |= under < next->to && next->style & (STYLE_SUB | STYLE_SUPER);
    }
    return built_up || found.at[2].p || is_plain_fraction(line->text, &found) ? found.to : 0;
}

static RunSetting setting_of_raised(LineResetter *line, const Run *first, const Run *next) {
    PATTERN(RAISABLE, "(\\d{1,4}[a-pr-z]?|[a-pr-zABDEG-PRT-W])(?:(?:, ?|[-–])(?1))*+[^\\p{L}\\d ]*|\\((?1)\\)");
    PATTERN(LABEL, "[\\w-]{1,10}");
    // Of an ordinal or an abbreviation.
    PATTERN(ENDING, "(?i)(?:(?:st|nd|rd|th|er|[eè]?[rm]e|nde|[eoa]s|lle|tm)s?|(?<=[23])d|(?<=\\d)o)\\b");
    const Str raised = str_trim(str_slice(line->text, first->from, next[-1].to));
    const Rune before = rune_before(line->text, first->from);
    const bool is_mark = first->style & STYLE_MARK;
    const bool in_name =
        rune_is_word(before) && is_alpha(str_at(raised, 0)) && is_alpha(str_at(line->text, next[-1].to)); // McDonald
    if (!is_mark && (in_name || pattern_at(&ENDING, str_slice(line->text, 0, next[-1].to), first->from, NULL))) {
        return AS_IT_IS;
    }
    line->fraction_end = fraction_end(line, first, next);
    if (!line->fraction_end && pattern_is(&RAISABLE, raised, NULL)) {
        return AS_RAISED;
    }
    if (!rune_is_raised(rune_at(raised, 0)) && mark_length(raised, 0) == raised.len) {
        return AS_SIGN;
    }
    if (is_mark && pattern_is(&LABEL, raised, NULL)) {
        return IN_BRACKETS;
    }
    const bool hides_stop =
        rune_in(before, U".!?") && !line->fraction_end && !rune_in(rune_at(raised, 0), U".,;:)'\"’”");
    return hides_stop || (rune_is_word(before) && is_alnum(str_at(raised, 0))) ? APART : AS_IT_IS;
}

static void reset_run(LineResetter *line, Run run, RunSetting setting) {
    const size_t to = run.to;
    copy_to(line, run.from, setting);
    const Rune last = rune_before(buf_str(line->out), line->out->len);
    const bool was_mark =
        line->runs->len && LAST(line->runs).to == line->out->len && LAST(line->runs).style & STYLE_MARK;
    run.from = (uint32_t)line->out->len;
    if (setting == AS_RAISED && run.style & STYLE_MARK && rune_is_raised(last) && !was_mark) {
        buf_rune(line->out, rune_raised(',')); // or a power and its mark would be one figure
    }
    buf_repeat(line->out, '[', setting == IN_BRACKETS);
    copy_to(line, to, setting);
    buf_repeat(line->out, ']', setting == IN_BRACKETS);
    run.to = (uint32_t)line->out->len;
    const bool is_spelt_out = setting == AS_RAISED || setting == AS_SUBSCRIPT || to <= line->fraction_end;
    const bool is_other_text = run.style & STYLE_SUPER && (setting == AS_IT_IS || setting == APART);
    run.style &= (uint16_t) ~((is_spelt_out ? STYLE_SUPER | STYLE_SUB : 0) | (is_other_text ? STYLE_MARK : 0));
    run.style |= setting == AS_SIGN ? STYLE_MARK : 0;
    if (run.style || run.link) {
        PUSH(line->out->arena, line->runs, run);
    }
}

// A mark takes in the brackets and commas around it, but not a power or an ending that it touches.
static bool raised_together(Str text, const Run *run, const Run *next) {
    PATTERN(ROUND_MARK, "[^\\p{L}\\d]++|\\[.*");
    const Str between = str_slice(text, run->to, next->from);
    if (!(run->style & next->style & STYLE_SUPER) || (between.len && !str_eq(between, S(" ")))) {
        return false;
    }
    if (between.len && run->style & STYLE_MARK && text.p[run->to - 1] != ',') {
        return false;
    }
    const Run *other = run->style & STYLE_MARK ? next : run;
    return !((run->style ^ next->style) & STYLE_MARK) ||
           pattern_is(&ROUND_MARK, str_slice(text, other->from, other->to), NULL);
}

// Sets a run, with those that go on from it if it is raised, and returns the next.
static const Run *reset_stretch(LineResetter *line, const Run *first) {
    PATTERN(DIGITS, "\\d+");
    const Run *next = first + 1;
    uint16_t mark = first->style & STYLE_MARK;
    while (next < line->end && raised_together(line->text, next - 1, next)) {
        mark |= next++->style & STYLE_MARK;
    }
    const bool digits = pattern_is(&DIGITS, str_slice(line->text, first->from, next[-1].to), NULL);
    const bool over_digits =
        next < line->end && next->from == next[-1].to && next->style & STYLE_SUB && is_digit(line->text.p[next->from]);
    const bool stacked = digits && over_digits && (first->style & (STYLE_SUPER | STYLE_MARK)) == STYLE_SUPER;
    const bool after_digit = is_digit(str_at(line->text, (size_t)first->from - 1));
    RunSetting setting = AS_IT_IS;
    if (stacked) {
        line->fraction_end = next->to;
        setting = after_digit ? APART : AS_IT_IS;
    } else if (first->from >= line->fraction_end && first->style & STYLE_SUPER) {
        setting = setting_of_raised(line, first, next);
    } else if (first->from >= line->fraction_end && first->style & STYLE_SUB) {
        setting = digits && after_digit ? AS_SUBSCRIPT : AS_IT_IS;
    }
    copy_to(line, first->from, AS_IT_IS);
    buf_repeat(line->out, ' ', setting == APART);
    for (const Run *run = first; run < next; run++) {
        reset_run(line, (Run){run->from, run->to, run->style | mark, run->link}, setting);
    }
    buf_repeat(line->out, '/', stacked);
    return next;
}

void figures_settle(Buf *text, Runs *runs) {
    assert(runs->len && LAST(runs).to <= text->len);
    const Run *run = runs->at;
    LineResetter line = {text, runs, buf_str(text), run + runs->len};
    *text = (Buf){.arena = text->arena};
    *runs = (Runs){0};
    while (run < line.end) {
        run = reset_stretch(&line, run);
    }
    copy_to(&line, line.text.len, AS_IT_IS);
}

static Str operand(const Strs *operands, size_t i) { return i < operands->len ? str_trim(operands->at[i]) : S(""); }

// In brackets, unless it is a single figure or word.
static Str term(Arena *arena, Str text) {
    PATTERN(SINGLE, "[\\p{L}\\p{N}.,]*+|\\([^()]*+\\)");
    return pattern_is(&SINGLE, text, NULL) ? text : str_format(arena, "(%.*s)", FMT(text));
}

static Str power(Arena *arena, Str text) {
    Buf out = {.arena = arena};
    for (size_t at = 0; at < text.len;) {
        const Rune rune = rune_raised(rune_next(text, &at));
        if (rune < 0x80 && rune != '*') {
            text = term(arena, text);
            return str_format(arena, "^%.*s", FMT(text));
        }
        buf_rune(&out, rune);
    }
    return buf_str(&out);
}

Str figures_formula(Arena *arena, Str element, const Strs *operands) {
    Str first = operand(operands, 0);
    Str second = operand(operands, 1);
    Strs parts = {(Str[]){first, S(""), S(""), S("")}, 4};
    if (str_in(element, "mfrac f")) {
        first = term(arena, first);
        second = term(arena, second);
        return str_format(arena, EDGE "%.*s/%.*s" EDGE, FMT(first), FMT(second));
    }
    if (str_in(element, "msup sSup")) {
        parts.at[1] = power(arena, second);
    } else if (str_in(element, "msub sSub msubsup sSubSup munder munderover limLow")) {
        parts.at[2] = term(arena, second);
        parts.at[1] = second.len && (is_digit(str_last(first)) || !is_alnum(parts.at[2].p[0])) ? S("_") : S("");
        parts.at[3] = power(arena, operand(operands, 2));
    } else if (str_in(element, "msqrt mroot rad")) {
        const Str degree = str_in(element, "mroot") ? second : S("");
        const Str under = str_in(element, "msqrt") ? str_trim(str_join(arena, operands, S(""))) : first;
        const bool is_word = str_in(element, "rad"); // which has the degree first
        parts.at[0] = power(arena, is_word ? first : degree);
        parts.at[1] = S("√");
        parts.at[2] = term(arena, is_word ? second : under);
    } else {
        const bool apart = str_in(element, "mtable mtr mover mmultiscripts m mr eqArr func nary sPre limUpp oMathPara");
        return str_join(arena, operands, apart ? S(" ") : S(""));
    }
    return str_join(arena, &parts, S(""));
}

Str figures_bracket(Arena *arena, Str open, Str text, Str close) {
    open = open.p ? open : S("(");
    close = close.p ? close : S(")");
    return str_format(arena, "%.*s%.*s%.*s", FMT(open), FMT(text), FMT(close));
}

void figures_add(Lines *lines, Str formula) {
    for (size_t i = 0; formula.len; i++) {
        const Str part = str_cut(&formula, EDGE[0]);
        lines->space |= i && is_alnum(str_at(part, 0)) && is_alnum(str_last(buf_str(&lines->text)));
        lines_add(lines, part);
    }
}
