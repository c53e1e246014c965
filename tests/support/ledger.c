#include "tests/support/ledger.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

void *allocate_on_ledger(void *context, size_t size, size_t alignment) {
    ledger *ledger = context;
    cr_assert((alignment & (alignment - 1)) == 0 && size % alignment == 0);
    void *memory =
        ++ledger->requests == ledger->refused_request ? NULL : aligned_alloc(alignment, size);
    if (memory != NULL) {
        ledger->bytes += size;
        memset(memory, 0xFF, size);
    }
    return memory;
}

void release_on_ledger(void *context, void *memory, size_t size) {
    ledger *ledger = context;
    ledger->bytes -= size;
    free(memory);
}

weft_solver_def solver_def_on(ledger *ledger) {
    weft_solver_def def;
    weft_solver_def_init(&def);
    def.allocate = allocate_on_ledger;
    def.release = release_on_ledger;
    def.allocator_context = ledger;
    return def;
}
