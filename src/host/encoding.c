#include "host/encoding.h"

#define WESTERN "windows-1252"

// The detector names some encoding for any bytes, even from one accent, and takes a few signs for Russian words, so a
// weak finding gives way to Windows-1252. A stray zero earns UTF-16 a 20.
enum { FEWEST_SIGNS = 20, LEAST_LEAD = 10, LEAST_CONFIDENCE = 20, LEAST_FOR_WIDE = 50, CERTAIN = 100 };

Finding encoding_choose(Str sample, const Guesses *guesses) {
    size_t signs = 0;
    for (size_t i = 0; i < sample.len; i++) {
        signs += (unsigned char)sample.p[i] >= 0x80;
    }
    Finding found = {WESTERN, false};
    for (size_t i = 0; i < guesses->len; i++) {
        const Str name = guesses->at[i].encoding;
        const int confidence = guesses->at[i].confidence;
        const int behind = guesses->at[0].confidence - confidence;
        const bool likely = confidence >= LEAST_CONFIDENCE && guesses->at[i].readable;
        if (str_starts(name, S("UTF-"))) { // no other text has its patterns by chance
            if (confidence >= (str_in(name, "UTF-8") ? LEAST_CONFIDENCE : LEAST_FOR_WIDE)) {
                return (Finding){name.p, true};
            }
        } else if (str_in(name, "ISO-8859-1 " WESTERN)) {
            found = behind < LEAST_LEAD ? (Finding){WESTERN, likely && !behind} : found;
        } else if (i == 0 && likely && (signs >= FEWEST_SIGNS || confidence == CERTAIN)) {
            found = (Finding){name.p, confidence == CERTAIN};
        }
    }
    return found;
}
