#include "write/heap.h"

#include <malloc.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { HUGE_PAGE = 2 << 20, LEAST_BYTES = 4 * HUGE_PAGE, MOST_BYTES = 512 * HUGE_PAGE };

void heap_expect(size_t bytes) {
#if defined(M_MXFAST) && defined(MADV_HUGEPAGE)
    if (bytes < LEAST_BYTES) {
        return;
    }
    bytes = bytes < MOST_BYTES ? bytes : MOST_BYTES;
    // Fast bins put off merging freed nodes until they have left the cache.
    mallopt(M_MXFAST, 0);
    // Grow the heap once and keep it, in huge pages: a fault for each 4 KB costs a fifth of the run.
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, -1);
    char *room = malloc(bytes);
    if (room) {
        madvise(room + (HUGE_PAGE - (uintptr_t)room % HUGE_PAGE), bytes - HUGE_PAGE, MADV_HUGEPAGE);
        free(room);
    }
#else
    (void)bytes;
#endif
}
