#include "write/json.h"

#include "core/unicode.h"

json_t *json_str(Str text) {
    if (utf8_invalid_at(text) == NOT_FOUND) {
        return json_stringn_nocheck(text.p ? text.p : "", text.len);
    }
    Arena scratch = {0};
    Buf valid = {.arena = &scratch};
    for (size_t at = 0; at < text.len;) {
        buf_rune(&valid, rune_next(text, &at));
    }
    json_t *value = json_stringn_nocheck(valid.p, valid.len);
    arena_free(&scratch);
    return value;
}

json_t *json_set(json_t *object, const char *key, json_t *value) {
    if (json_object_set_new(object, key, value) != 0) {
        out_of_memory();
    }
    return value;
}

json_t *json_push(json_t *array, json_t *value) {
    if (json_array_append_new(array, value) != 0) {
        out_of_memory();
    }
    return value;
}

void json_put_int(json_t *object, const char *key, int64_t value) { json_set(object, key, json_integer(value)); }

void json_put_strs(json_t *object, const char *key, const Strs *texts) {
    json_t *array = json_put_array(object, key);
    for (size_t i = 0; i < texts->len; i++) {
        json_push(array, json_str(texts->at[i]));
    }
}

void json_put(json_t *object, const char *key, Str text) {
    if (text.len) {
        json_set(object, key, json_str(text));
    }
}

void json_put_count(json_t *object, const char *key, int64_t count) {
    if (count) {
        json_put_int(object, key, count);
    }
}

void json_put_flag(json_t *object, const char *key, bool value) {
    if (value) {
        json_set(object, key, json_true());
    }
}

void json_put_any(json_t *object, const char *key, const Strs *texts) {
    if (texts->len) {
        json_put_strs(object, key, texts);
    }
}

// jansson leaves DEL and the C1 controls raw, and a terminal may obey them.
static int add_bytes(const char *bytes, size_t size, void *out) {
    const Str text = {bytes, size};
    size_t kept = 0;
    for (size_t at = 0; at < size; at++) {
        const unsigned char next = (unsigned char)str_at(text, at + 1);
        const bool high = bytes[at] == '\xC2' && next < 0xA0;
        if (high || bytes[at] == '\x7F') {
            buf_add(out, str_slice(text, kept, at));
            buf_format(out, "\\u%04X", high ? next : 0x7FU);
            kept = at + 1 + high;
        }
    }
    buf_add(out, str_from(text, kept));
    return 0;
}

void json_finish(json_t *value, Buf *out) {
    if (json_dump_callback(value, add_bytes, out, JSON_INDENT(2) | JSON_ENCODE_ANY | JSON_REAL_PRECISION(15)) != 0) {
        out_of_memory();
    }
    buf_char(out, '\n');
    json_decref(value);
}
