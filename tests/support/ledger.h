// An allocator that keeps accounts, checks what it is asked, and can refuse one request.
#ifndef WEFT_TESTS_SUPPORT_LEDGER_H
#define WEFT_TESTS_SUPPORT_LEDGER_H

#include <weft/weft.h>

typedef struct ledger {
    uint64_t requests;        // so far
    uint64_t refused_request; // counting from 1
    uint64_t bytes;           // held now
} ledger;

// The context is a ledger. New memory is filled with rubbish.
void *allocate_on_ledger(void *context, size_t size, size_t alignment);
void release_on_ledger(void *context, void *memory, size_t size);

weft_solver_def solver_def_on(ledger *ledger);

#endif
