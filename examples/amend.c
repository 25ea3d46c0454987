// Prints a rulebook as its errata sheets amend it.
//
//     cc amend.c $(pkg-config --cflags --libs emend) -o amend
//     ./amend rules.pdf errata.txt
#include <emend.h>

#include <stdio.h>
#include <stdlib.h>

static void show(void *data, const emend_message *message) {
    (void)data;
    if (message->severity != EMEND_PROGRESS) {
        char text[2000];
        emend_render(message, false, text, sizeof text);
        fputs(text, stderr);
    }
}

int main(int argc, char **argv) {
    if (argc < 2) {
        fputs("usage: amend RULEBOOK [SHEET...]\n", stderr);
        return EMEND_FAILED;
    }
    emend_option *sheets = calloc((size_t)argc, sizeof *sheets);
    if (!sheets) {
        return EMEND_FAILED;
    }
    for (int i = 2; i < argc; i++) {
        sheets[i - 2] = (emend_option){"sheet", argv[i]};
    }

    // Each call fails quietly if the one before it failed, so one test at the end will do.
    emend_session *session = emend_new(NULL, show, NULL);
    emend_edition *edition = emend_amend(emend_open(session, argv[1], sheets), NULL);
    emend_bytes text;
    emend_status status = emend_write(edition, "text", NULL, &text);
    if (status != EMEND_FAILED && (fwrite(text.data, 1, text.size, stdout) != text.size || fflush(stdout) != 0)) {
        perror("amend");
        status = EMEND_FAILED;
    }
    emend_report(edition);

    emend_free(session);
    free(sheets);
    return (int)status;
}
