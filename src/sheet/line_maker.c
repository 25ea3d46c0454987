#include "sheet/line_maker.h"

void maker_add(LineMaker *maker, Str joint, const Line *line, size_t from, size_t to, uint16_t styles) {
    const size_t before = maker->text.len;
    buf_add(&maker->text, joint);
    const size_t start = maker->text.len;
    buf_add(&maker->text, str_slice(line->text, from, to));
    for (size_t i = 0; i < line->run_count; i++) {
        Run run = line->runs[i];
        run.style &= styles;
        if (run.to <= from || run.from >= to || (!run.style && !run.link)) {
            continue;
        }
        run.from = (uint32_t)(start + MAX(run.from, from) - from);
        run.to = (uint32_t)(start + MIN(run.to, to) - from);
        Run *last = maker->runs.len ? &LAST(&maker->runs) : NULL;
        const bool adjoins = last && last->to == before && run.from == start && str_at(joint, 0) != '\t';
        if (adjoins && last->style == run.style && last->link == run.link) {
            last->to = run.to;
        } else {
            PUSH(maker->text.arena, &maker->runs, run);
        }
    }
}

void maker_end(LineMaker *maker, SheetLines *lines) {
    Arena *arena = maker->text.arena;
    Line line = maker->line;
    line.text = buf_str(&maker->text);
    line.runs = maker->runs.at;
    line.run_count = (uint32_t)maker->runs.len;
    line.words = NULL;
    line.word_count = 0;
    if (line.text.len) {
        PUSH(arena, lines, line);
    }
    *maker = (LineMaker){.text.arena = arena};
}
