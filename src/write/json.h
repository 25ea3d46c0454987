// Small helpers over jansson, shared by all that writes JSON.
#pragma once

#include "core/buf.h"

#include <jansson.h>

// A JSON string. Bytes that are not UTF-8, as a file's name may have, become U+FFFD.
json_t *json_str(Str text);

// Sets the key, or leaves it out if the text is empty.
void json_put(json_t *object, const char *key, Str text);
void json_put_int(json_t *object, const char *key, int64_t value);
void json_put_flag(json_t *object, const char *key, bool value); // left out if false

// Sets the key to a new array, and returns that.
json_t *json_put_array(json_t *object, const char *key);
json_t *json_put_strs(json_t *object, const char *key, const Strs *texts);

// Appends a new object, and returns it.
json_t *json_push_object(json_t *array);

// Writes the value, indented and with a final newline, and frees it.
void json_finish(json_t *value, Buf *out);
