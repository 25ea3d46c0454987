// Readies malloc for the hundreds of thousands of small nodes in a large book's trees.
#pragma once

#include <stddef.h>

// Says that about `bytes` will soon be allocated. It changes only how long that takes.
void heap_expect(size_t bytes);
