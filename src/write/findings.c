#include "write/findings.h"

#include "core/unicode.h"
#include "write/json.h"

static void add_where(Buf *out, Where where) {
    buf_printable(out, where.file.len ? where.file : S("emend"));
    if (where.line) {
        buf_format(out, ":%u", where.line);
    }
}

void write_findings_text(const Findings *findings, bool colour, Buf *out) {
    for (size_t i = 0; i < findings->len; i++) {
        const Finding *finding = &findings->at[i];
        add_where(out, finding->where);
        buf_format(out, colour ? ": \033[1;33m%s:\033[0m " : ": %s: ", finding->kind);
        buf_printable(out, finding->message);
        if (finding->with.len) {
            buf_add(out, S(" (with "));
            buf_printable(out, str_join(out->arena, &finding->with, S(", ")));
            buf_char(out, ')');
        }
        buf_char(out, '\n');
        if (finding->other.file.len) {
            add_where(out, finding->other);
            buf_add(out, S(": note: this is the other\n"));
        }
    }
}

static void put_where(json_t *object, Where where) {
    json_put(object, "file", where.file);
    if (where.line) {
        json_put_int(object, "line", where.line);
    }
}

void write_findings_json(const Findings *findings, Buf *out) {
    json_t *root = json_object();
    json_t *list = json_put_array(root, "findings");
    for (size_t i = 0; i < findings->len; i++) {
        const Finding *finding = &findings->at[i];
        json_t *item = json_push_object(list);
        json_put(item, "kind", str_of(finding->kind));
        json_object_set_new(item, "in", finding->in.len ? json_str(finding->in) : json_null());
        json_put(item, "cites", finding->cites);
        json_put(item, "message", finding->message);
        put_where(item, finding->where);
        if (finding->other.file.len) {
            json_t *other = json_object();
            put_where(other, finding->other);
            json_object_set_new(item, "other", other);
        }
        if (finding->with.len) {
            json_put_strs(item, "with", &finding->with);
        }
    }
    json_finish(root, out);
}
