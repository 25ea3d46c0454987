// Small helpers over jansson, shared by all that writes JSON.
#pragma once

#include "core/buf.h"

#include <jansson.h>

// A JSON string. Bytes that are not UTF-8, as a file's name may have, become U+FFFD.
json_t *json_str(Str text);

// Each of these two takes the value over, and returns it.
json_t *json_set(json_t *object, const char *key, json_t *value);
json_t *json_push(json_t *array, json_t *value);

static inline json_t *json_put_array(json_t *object, const char *key) { return json_set(object, key, json_array()); }
static inline json_t *json_push_object(json_t *array) { return json_push(array, json_object()); }
void json_put_int(json_t *object, const char *key, int64_t value);
void json_put_strs(json_t *object, const char *key, const Strs *texts);

// These leave the key out if the value is empty, 0 or false.
void json_put(json_t *object, const char *key, Str text);
void json_put_count(json_t *object, const char *key, int64_t count);
void json_put_flag(json_t *object, const char *key, bool value);
void json_put_any(json_t *object, const char *key, const Strs *texts);

// Writes the value, indented and with a final newline, and frees it.
void json_finish(json_t *value, Buf *out);
