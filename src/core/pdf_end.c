#include "core/pdf_end.h"

// A file that was saved for the web has an end mark near its start too.
bool pdf_has_end(Str pdf) {
    Str tail = str_from(pdf, pdf.len - MIN(pdf.len, 4096));
    bool marked = false;
    for (size_t at; (at = str_find(tail, S("%%EOF"))) != NOT_FOUND; marked = true) {
        tail = str_from(tail, at + 1);
    }
    return marked && str_find(tail, S(" obj")) == NOT_FOUND;
}
