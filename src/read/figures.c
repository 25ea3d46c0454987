#include "read/figures.h"

#include "core/pattern.h"
#include "core/unicode.h"

#include <assert.h>

// Stands round a fraction in a formula, and becomes a space where a letter or figure is on both sides.
#define EDGE "\x1F"

typedef enum RunSetting { AS_IT_IS, APART, AS_MARK, AS_SUBSCRIPT } RunSetting;

// A line being set again.
typedef struct LineResetter {
    Lines *lines;
    Str text;
    const Run *end;      // of its runs
    size_t done;         // bytes of `text`
    size_t fraction_end; // of the last fraction found
} LineResetter;

static void copy_to(LineResetter *line, size_t to, RunSetting setting) {
    while (line->done < to) {
        Rune rune = rune_next(line->text, &line->done);
        if (setting == AS_MARK) {
            rune = rune_raised(rune);
        } else if (setting == AS_SUBSCRIPT) {
            rune += u'₀' - '0';
        } else if (rune == u'⁄' && line->done < line->fraction_end) {
            rune = '/';
        }
        if (rune != ' ' || setting != AS_MARK) {
            buf_rune(&line->lines->text, rune);
        }
    }
}

// Where the fraction ends whose numerator starts the raised runs [first, next); else 0. "4¹/6" is none.
static size_t fraction_end(const LineResetter *line, const Run *first, const Run *next) {
    PATTERN(FRACTION, "\\d++ ?(?:/|(⁄)) ?(\\d+)");
    Groups found;
    if (!pattern_at(&FRACTION, line->text, first->from, &found)) {
        return 0;
    }
    const size_t under = found.to - found.at[2].len;
    const bool next_is_under = next < line->end && next->from <= under && under < next->to;
    const bool built_up = found.to <= next[-1].to || (next_is_under && next->style & (STYLE_SUB | STYLE_SUPER));
    return built_up || found.at[1].p || !rune_is_word(rune_before(line->text, first->from)) ? found.to : 0;
}

static RunSetting setting_of_raised(LineResetter *line, const Run *first, const Run *next) {
    PATTERN(MARK, "(\\d{1,4}[a-pr-z]?|[a-pr-zABDEG-PRT-W])(?:(?:, ?|[-–])(?1))*+[^\\p{L}\\d ]*");
    PATTERN(ENDING, "(?i)(?:st|nd|rd|th|er|[eè]?[rm]e|nde|[eoa]s|lle|tm)s?\\b"); // of an ordinal or an abbreviation
    const Str raised = str_slice(line->text, first->from, next[-1].to);
    const bool after_word = rune_is_word(rune_before(line->text, first->from));
    const bool in_name =
        after_word && is_alpha(str_at(raised, 0)) && is_alpha(str_at(line->text, next[-1].to)); // McDonald
    line->fraction_end = fraction_end(line, first, next);
    if (!line->fraction_end && !in_name && pattern_is(&MARK, raised, NULL)) {
        return AS_MARK;
    }
    const bool ends_word = pattern_length(&ENDING, raised);
    return after_word && is_alnum(str_at(raised, 0)) && !in_name && !ends_word ? APART : AS_IT_IS;
}

static void reset_run(LineResetter *line, Run run, RunSetting setting) {
    Lines *lines = line->lines;
    const size_t to = run.to;
    copy_to(line, run.from, AS_IT_IS);
    run.from = (uint32_t)lines->text.len;
    copy_to(line, to, setting);
    run.to = (uint32_t)lines->text.len;
    const bool is_spelt_out = setting == AS_MARK || setting == AS_SUBSCRIPT || to <= line->fraction_end;
    run.style &= (uint16_t) ~(is_spelt_out ? STYLE_SUPER | STYLE_SUB : 0);
    if (run.style || run.link) {
        PUSH(lines->ctx->arena, &lines->runs, run);
    }
}

static bool raised_together(Str text, const Run *run, const Run *next) {
    const Str between = str_slice(text, run->to, next->from);
    return run->style & next->style & STYLE_SUPER && (!between.len || str_eq(between, S(" ")));
}

// Sets a run, with those that go on from it if it is raised, and returns the next.
static const Run *reset_stretch(LineResetter *line, const Run *first) {
    PATTERN(DIGITS, "\\d+");
    const Run *next = first + 1;
    while (next < line->end && raised_together(line->text, next - 1, next)) {
        next++;
    }
    const bool digits = pattern_is(&DIGITS, str_slice(line->text, first->from, next[-1].to), NULL);
    const bool over_digits =
        next < line->end && next->from == next[-1].to && next->style & STYLE_SUB && is_digit(line->text.p[next->from]);
    const bool stacked = digits && over_digits && first->style & STYLE_SUPER;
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
    buf_repeat(&line->lines->text, ' ', setting == APART);
    for (const Run *run = first; run < next; run++) {
        reset_run(line, *run, setting);
    }
    buf_repeat(&line->lines->text, '/', stacked);
    return next;
}

void figures_settle(Lines *lines) {
    assert(lines->runs.len && LAST(&lines->runs).to <= lines->text.len);
    const Run *run = lines->runs.at;
    LineResetter line = {lines, buf_str(&lines->text), run + lines->runs.len};
    lines->text = (Buf){.arena = lines->ctx->arena};
    lines->runs.at = NULL;
    lines->runs.len = lines->runs.cap = 0;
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
