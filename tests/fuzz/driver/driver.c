// Runs one fuzz target: under libFuzzer, or, built without it, once on each file named.
#include "../fuzz.h"
#include "core/file.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena arena = {0};
    Messages log = {0};
    Ctx ctx = {.arena = &arena, .host = emend_native_host, .log = &log};
    fuzz_one(&ctx, str_copy(&arena, (Str){(const char *)data, size}));
    arena_free(&arena);
    return 0;
}

#ifndef WITH_LIBFUZZER
int main(int argc, char **argv) {
    Arena arena = {0};
    Ctx ctx = {.arena = &arena, .host = emend_native_host};
    for (int i = 1; i < argc; i++) {
        Str bytes;
        if (file_read(&ctx, str_of(argv[i]), &bytes)) {
            LLVMFuzzerTestOneInput((const uint8_t *)bytes.p, bytes.len);
        }
    }
    arena_free(&arena);
    return argc < 2 || ctx.errors > 0;
}
#endif
