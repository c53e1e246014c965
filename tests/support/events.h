// A run's events, kept for checking.
#ifndef WEFT_TESTS_SUPPORT_EVENTS_H
#define WEFT_TESTS_SUPPORT_EVENTS_H

#include "tests/support/world.h"

typedef struct events {
    uint32_t count;
    weft_event *at;
} events;

events last_events(void);

// The last step's enter or stay of a pair, which must be there.
weft_event touch_of(uint64_t a, uint64_t b);

// Runs, and spells a pair's events other than stays: "e" for an enter, "x" for an exit and "b" for
// a break, which has 0 for `b`.
const char *story_of(uint64_t a, uint64_t b, double seconds);

#endif
