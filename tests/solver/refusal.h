// A scene with one object of each kind, and checks that a refused call leaves it as it was.
#ifndef WEFT_TESTS_SOLVER_REFUSAL_H
#define WEFT_TESTS_SOLVER_REFUSAL_H

#include "tests/support/support.h"

typedef struct specimens {
    weft_actor cloth, rope; // of 9 particles each
    weft_collider ball;
    weft_attachment hook;
} specimens;

extern specimens the_specimens;

void add_specimens(void);

// Also steps, and compares with a scene in which nothing was refused.
void expect_unharmed_specimens(void);

#define REFUSAL_SUITE(name) TestSuite(name, .init = add_specimens, .fini = finish)

// The first notes the hash, and leaves a message that no other refusal gives.
void before_refusal(void);
void after_refusal(void);

#define expect_refused(call, status, start)                                                        \
    (before_refusal(), expect_status(call, status, start), after_refusal())
#define expect_bad_argument(call, start) expect_refused(call, WEFT_ERROR_ARGUMENT, start)

#endif
