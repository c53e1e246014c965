#include "tests/solver/refusal.h"

specimens the_specimens;

void add_specimens(void) {
    restart();
    the_specimens.cloth = add_cloth(sheet_def(V(0, 0.5, 0), 1, 3));
    the_specimens.rope = add_rope(rope_def(V(2, 0, 0), V(3, 0, 0), 8));
    the_specimens.ball = add_collider(sphere_def(0.45, V(0.1, 0, 0)));
    the_specimens.hook = attach_first(the_specimens.rope, 1, the_specimens.ball, WEFT_RIGID);
    run_steps(1);
}

void expect_unharmed_specimens(void) {
    run_steps(10);
    uint64_t hash = weft_solver_hash(the_solver);
    add_specimens();
    run_steps(10);
    cr_assert_eq(weft_solver_hash(the_solver), hash);
}

static uint64_t hash_before;

void before_refusal(void) {
    expect_status(weft_solver_get_phase_seconds(the_solver, UINT32_MAX, &(double){0}),
                  WEFT_ERROR_ARGUMENT, "phase:");
    hash_before = weft_solver_hash(the_solver);
}

void after_refusal(void) {
    cr_assert_eq(weft_solver_hash(the_solver), hash_before, "a call changed the state and said: %s",
                 weft_solver_error(the_solver));
}
