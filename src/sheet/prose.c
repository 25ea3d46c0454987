#include "sheet/prose.h"

#include "sheet/placing.h"
#include "sheet/quotes.h"

#include <assert.h>

enum { MOST_GUESSED = 4 }; // quotations, and sentences

// Words in lower case go on from those before them, unless a sign or a page or rule sets them off.
static bool may_start_body(const Tokens *tokens, size_t at) {
    const Token *token = &tokens->at[at];
    if (at == 0 || token->traits & TRAIT_END) {
        return at == 0 || token[-1].traits & TRAIT_TOKEN;
    }
    const bool set_off = token[-1].traits & (TRAIT_SIGN | TRAIT_NUMBER) && !token_is(token - 1, ",.");
    const bool signed_figure = token_is(token - 1, "-") && token->traits & TRAIT_TIGHT && token->traits & TRAIT_NUMBER;
    return (!(token->traits & TRAIT_LOWER) || set_off || token[-1].traits & TRAIT_NUMBER) && !signed_figure;
}

static bool read_head(const EditBuilder *builder, const Chart *chart, const Parse *parse, Prose *prose) {
    const EntryReading reading = reading_of(builder->scratch, &chart->tokens, parse);
    Addresses addresses;
    if (!may_start_body(&chart->tokens, parse->end) ||
        !addresses_of(builder->scratch, &reading.head.mentions, &builder->heritage.previous, true, &addresses)) {
        return false;
    }
    prose->head = *parse;
    prose->reading = reading;
    return true;
}

// The longest head that makes an address. One that takes in all the text is the last resort.
static void find_head(const EditBuilder *builder, Chart *chart, Prose *prose) {
    const Parses heads = chart_parses(chart, GOAL_PROSE, 0, false);
    size_t taken = NOT_FOUND;
    for (size_t i = 0; i < heads.len; i++) {
        const Parse *head = &heads.at[i];
        const bool is_all = head->end + 1 == chart->tokens.len;
        const bool keeps_body =
            is_all && taken != NOT_FOUND && taken > 0 && chart->tokens.at[taken].traits & TRAIT_WORD;
        if (head->end != taken && !keeps_body && read_head(builder, chart, head, prose)) {
            taken = head->end;
        }
    }
}

// A question may hold any words. Only its answer can ask for a change.
static size_t answer_start(const Tokens *tokens, size_t from) {
    for (size_t at = tokens->len; at-- > from;) {
        if (token_is(&tokens->at[at], "?")) {
            return at;
        }
    }
    return from;
}

// "Can rafts row? (5.2)"
static void find_cited(const EditBuilder *builder, Chart *chart, Prose *prose) {
    Parse cited;
    if (prose->reading.head.mentions.len == 0 && chart_fits(chart, GOAL_CITED, prose->head.end, &cited)) {
        prose->reading.head.mentions = reading_of(builder->scratch, &chart->tokens, &cited).head.mentions;
    }
}

// Under a rule's number an order may be a rule of the game. A page is only ever cited for its text.
static bool is_by_page(const EditBuilder *builder, const Prose *prose) {
    const StepMentions *mentions = &prose->reading.head.mentions;
    return mentions->len ? mentions_have(mentions, UNIT_PAGE)
                         : address_step(&builder->heritage.section, UNIT_PAGE) != NULL;
}

// Nobody counts out a sentence or a line only to put a note after its rule.
static bool is_counted(const Prose *prose) {
    const StepMentions *mentions = &prose->reading.head.mentions;
    for (size_t i = 0; i < mentions->len; i++) {
        const Step *step = mentions->at[i].steps.at;
        if (step->first && (step->unit == UNIT_SENTENCE || step->unit == UNIT_LINE)) {
            return true;
        }
    }
    return false;
}

static bool finds_demand(Chart *chart, const Prose *prose, Fact *found) {
    if (prose->question) {
        return chart_find(chart, GOAL_DEMAND, answer_start(&chart->tokens, prose->head.end), found);
    }
    return chart_find(chart, GOAL_DEMAND, 0, found) || chart_find_at(chart, GOAL_ORDER, prose->head.end, found);
}

static bool finds_complaint(const EditBuilder *builder, Chart *chart, const Prose *prose, Fact *found) {
    const size_t body = prose->head.end;
    if (is_by_page(builder, prose) && chart_find_at(chart, GOAL_IMPERATIVE, body, found)) {
        return true;
    }
    return chart_find(chart, GOAL_COMPLAINT, prose->reading.label.len ? body : 0, found) || is_counted(prose);
}

static Signal find_signal(const EditBuilder *builder, Chart *chart, const Prose *prose, Fact *found) {
    // A text that was too much for the parser may hold anything.
    if (finds_demand(chart, prose, found) || chart->work == 0) {
        Fact mark;
        const bool is_unclosed = chart_find(chart, GOAL_UNCLOSED, prose->head.end, &mark);
        *found = is_unclosed ? mark : *found;
        return is_unclosed ? SIGNAL_UNCLOSED : SIGNAL_DEMAND;
    }
    return !prose->question && finds_complaint(builder, chart, prose, found) ? SIGNAL_COMPLAINT : SIGNAL_NONE;
}

Prose prose_of(const EditBuilder *builder, Chart *chart) {
    const Tokens *tokens = &chart->tokens;
    Prose prose = {tokens};
    if (chart_fits(chart, GOAL_QUESTION_MARK, 0, NULL)) {
        prose.question = true;
    } else {
        find_head(builder, chart, &prose);
        prose.question = chart_fits(chart, GOAL_QUESTION, prose.head.end, NULL);
    }
    prose.body = tokens_text(tokens, prose.head.end, tokens->len - 1);
    if (prose.question) {
        find_cited(builder, chart, &prose);
    }
    prose.commands = chart_fits(chart, GOAL_ORDER, prose.head.end, NULL);
    Fact found = {0};
    prose.signal = find_signal(builder, chart, &prose, &found);
    prose.signal_at = prose.signal && found.to > found.from ? tokens_text(tokens, found.from, found.to) : (Str){0};
    return prose;
}

const char *prose_problem(const EditBuilder *builder, const Prose *prose) {
    const Gist own = prose->reading.gist;
    const Gist gist = own ? own : builder->heritage.gist;
    if (prose->body.len == 0) {
        return "it gives a place, and nothing to do there";
    }
    if (prose->signal == SIGNAL_UNCLOSED) {
        return "a quotation is not closed";
    }
    if (prose->signal == SIGNAL_DEMAND) {
        return "it was not understood";
    }
    if (prose->signal == SIGNAL_COMPLAINT && gist != GIST_EXPLAINS && gist != GIST_ADDS) {
        return "it says that the text is wrong, but not which words to change";
    }
    const bool marked = !prose->question && (own == GIST_CORRECTS || own == GIST_DELETES);
    return marked ? "it is marked as a change, but does not say which words to change" : NULL;
}

static Addresses prose_addresses(EditBuilder *builder, const Prose *prose, bool inherits) {
    EditBuilder alone = *builder;
    if (!inherits && prose->reading.head.mentions.len == 0) {
        alone.heritage.previous = builder->heritage.section;
    }
    Addresses addresses;
    if (!reading_addresses(&alone, &prose->reading, &addresses)) {
        return (Addresses){NEW(builder->scratch, Address), 1, 1};
    }
    builder->heritage.previous = builder_address(builder, &LAST(&addresses));
    return addresses;
}

// A name before a note on its own line is kept with it, as is an address that is the subject of its sentence.
static Str note_words(const Prose *prose) {
    const StepMentions *mentions = &prose->reading.head.mentions;
    const Token *first = &prose->tokens->at[prose->head.end];
    bool named = mentions->len > 0 && !prose->question && !(first->traits & TRAIT_BREAK);
    for (size_t i = 0; i < mentions->len; i++) {
        named = named && mention_unit(&mentions->at[i]) == UNIT_NAMED;
    }
    const bool is_subject = prose->head.end > 0 && first->traits & TRAIT_LOWER && first[-1].traits & TRAIT_NUMBER;
    return named || is_subject ? tokens_text(prose->tokens, 0, prose->tokens->len - 1) : prose->body;
}

Edits prose_notes(EditBuilder *builder, const Prose *prose) {
    assert(prose->body.len);
    const Addresses addresses = prose_addresses(builder, prose, prose->reading.label.len && !prose->question);
    Edits notes = {0};
    for (size_t i = 0; i < addresses.len; i++) {
        Edit *note = edit_new(builder, OP_ATTACH, builder->entry->text);
        note->address = builder_address(builder, &addresses.at[i]);
        for (size_t k = 0; k < note->address.len; k++) {
            note->address.at[k].loose |= note->address.at[k].unit == UNIT_NAMED;
        }
        text_give(builder->arena, builder->text, note_words(prose), note);
        PUSH(builder->scratch, &notes, note);
    }
    return notes;
}

// Adds a reading after `*last`, and makes it the last.
static void add_guess(const EditBuilder *builder, Edit **last, Str old, Str new) {
    Edit *guess = edit_new(builder, old.len ? OP_SUBSTITUTE : OP_REPLACE, S(""));
    guess->line = (*last)->line;
    guess->address = (*last)->address;
    guess->old_text = builder_text(builder, old);
    guess->restates = old.len == 0;
    guess->quoting = QUOTED_MARKS;
    guess->guess = true;
    guess->doubt = S("it was not understood");
    edit_set_text(builder, guess, new);
    (*last)->or_else = guess;
    *last = guess;
}

// Two quotations may be old and new words, and one may be the text as it should read.
static void guess_from_quotations(const EditBuilder *builder, const Prose *prose, Edit **last) {
    Strs quoted = {0};
    for (size_t at = prose->head.end; at < prose->tokens->len && quoted.len < MOST_GUESSED; at++) {
        if (prose->tokens->at[at].traits & TRAIT_QUOTE) {
            PUSH(builder->scratch, &quoted, quotation_inside(prose->tokens->at[at].text));
        }
    }
    for (size_t i = quoted.len; i-- > 1;) {
        add_guess(builder, last, quoted.at[i - 1], quoted.at[i]);
        add_guess(builder, last, quoted.at[i], quoted.at[i - 1]);
    }
    for (size_t i = quoted.len; i-- > 0;) {
        add_guess(builder, last, S(""), quoted.at[i]);
    }
}

// So may the first figure and the last.
static void guess_from_figures(const EditBuilder *builder, const Prose *prose, Edit **last) {
    Strs figures = {0};
    for (size_t at = MAX(prose->head.end, 1); at + 1 < prose->tokens->len; at++) {
        const Token *token = &prose->tokens->at[at];
        if (token->traits & TRAIT_NUMBER) {
            const bool has_sign = token_is(token - 1, "+-") && token->traits & TRAIT_TIGHT;
            const bool has_mark = token_is(token + 1, "+%") && token[1].traits & TRAIT_TIGHT;
            PUSH(builder->scratch, &figures, tokens_text(prose->tokens, at - has_sign, at + 1 + has_mark));
        }
    }
    if (figures.len >= 2 && figures.len <= MOST_GUESSED && !str_eq(figures.at[0], LAST(&figures))) {
        add_guess(builder, last, figures.at[0], LAST(&figures));
        add_guess(builder, last, LAST(&figures), figures.at[0]);
    }
}

// So may what follows a colon; and, unless it is a command, all the prose or one sentence of it.
static void guess_from_prose(const EditBuilder *builder, const Prose *prose, Edit **last) {
    const Tokens *tokens = prose->tokens;
    const size_t from = prose->head.end;
    const size_t end = tokens->len - 1;
    size_t colon = from;
    while (colon < end && !token_is(&tokens->at[colon], ":")) {
        colon++;
    }
    if (colon + 1 < end) {
        add_guess(builder, last, S(""), tokens_text(tokens, colon + 1, end));
    }
    if (prose->commands || from == end) {
        return;
    }
    add_guess(builder, last, S(""), prose->body);
    for (size_t start = from, at = from + 1, count = 0; at <= end && count < MOST_GUESSED; at++) {
        if (tokens->at[at].traits & TRAIT_STOP && (start > from || at < end)) {
            add_guess(builder, last, S(""), tokens_text(tokens, start, at));
            start = at;
            count++;
        }
    }
}

void prose_guess(const EditBuilder *builder, const Prose *prose, Edit *edit) {
    while (edit->or_else) {
        edit = edit->or_else;
    }
    guess_from_quotations(builder, prose, &edit);
    guess_from_prose(builder, prose, &edit);
    guess_from_figures(builder, prose, &edit);
}

Edit *prose_manual(EditBuilder *builder, const Prose *prose, const char *problem) {
    Edit *edit = edit_new(builder, OP_MANUAL, builder->entry->text);
    edit->address = builder_address(builder, prose_addresses(builder, prose, true).at);
    edit->problem = str_of(problem);
    edit->unparsed = true;
    edit->stuck_at = is_slice_of(prose->signal_at, builder->entry->text) ? prose->signal_at : S("");
    // What was not understood may have named another place, so the next entry cannot count on this one's.
    if (prose->reading.head.mentions.len == 0) {
        builder->heritage.previous = builder->heritage.section;
    }
    prose_guess(builder, prose, edit);
    return edit;
}
