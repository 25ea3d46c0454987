#include "write/json.h"

#include "core/unicode.h"

static json_t *checked(json_t *value) {
    if (!value) {
        out_of_memory();
    }
    return value;
}

json_t *json_str(Str text) {
    if (utf8_invalid_at(text) == NOT_FOUND) {
        return checked(json_stringn_nocheck(text.p ? text.p : "", text.len));
    }
    Arena scratch = {0};
    Buf valid = {.arena = &scratch};
    for (size_t at = 0; at < text.len;) {
        buf_rune(&valid, rune_next(text, &at));
    }
    json_t *value = checked(json_stringn_nocheck(valid.p, valid.len));
    arena_free(&scratch);
    return value;
}

static json_t *put(json_t *object, const char *key, json_t *value) {
    if (json_object_set_new(object, key, value) != 0) {
        out_of_memory();
    }
    return value;
}

void json_put(json_t *object, const char *key, Str text) {
    if (text.len) {
        put(object, key, json_str(text));
    }
}

void json_put_int(json_t *object, const char *key, int64_t value) { put(object, key, json_integer(value)); }

void json_put_flag(json_t *object, const char *key, bool value) {
    if (value) {
        json_object_set_new(object, key, json_true());
    }
}

json_t *json_put_array(json_t *object, const char *key) { return put(object, key, json_array()); }

json_t *json_put_strs(json_t *object, const char *key, const Strs *texts) {
    json_t *array = json_put_array(object, key);
    for (size_t i = 0; i < texts->len; i++) {
        json_array_append_new(array, json_str(texts->at[i]));
    }
    return array;
}

json_t *json_push_object(json_t *array) {
    json_t *object = json_object();
    if (json_array_append_new(array, object) != 0) {
        out_of_memory();
    }
    return object;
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
