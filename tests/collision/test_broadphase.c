// No contact is lost, however many colliders there are and however they come and go.
#include "base/portable_math.h"
#include "tests/support/support.h"

SOLVER_SUITE(broadphase);

Test(broadphase, each_of_many_grains_lands_on_its_own_post) {
    enum { SIDE = 15, COUNT = SIDE * SIDE };
    dvec3 starts[COUNT];
    double tops[COUNT];
    for (uint32_t k = 0; k < COUNT; k++) {
        uint32_t row = k / SIDE;
        starts[k] = V(0.1 * (k % SIDE), 0.5, 0.1 * row);
        tops[k] = random_between(-0.3, 0.2);
        dvec3 lift = V(0, k % 3 == 0 ? 0.2 : 0, 0);
        dvec3 centre = V(starts[k].x, tops[k] - 0.02, starts[k].z);
        add_collider(moving(box_def(V(0.04, 0.04, 0.04), centre), lift));
        tops[k] += lift.y;
    }
    weft_actor grains = add_grains(grains_def(starts, COUNT, 0.01));
    run_for(1);
    vectors ends = positions_of(grains);
    for (uint32_t k = 0; k < COUNT; k++) {
        expect_vector(ends.at[k], V(starts[k].x, tops[k] + 0.01, starts[k].z), 1e-4);
    }
}

Test(broadphase, the_top_of_a_deep_stack_holds_whichever_was_made_last) {
    const uint32_t depths[] = {7, 8, 9, 32, 33, 64, 65, 200};
    EACH_CASE(uint32_t, depth, depths) {
        for (uint32_t top = 0; top < *depth; top += *depth / 3) {
            restart();
            for (uint32_t k = 0; k < *depth; k++) {
                double sunk = 1e-4 * ((k + *depth - top) % *depth);
                add_collider(box_def(V(1, 0.002, 1), V(0, -0.001 - sunk, 0)));
            }
            weft_actor grain = throw_grain(V(0, 0.1, 0), 0.005, V(0, -30, 0));
            run_steps(3);
            expect_near(position_of(grain, 0).y, 0.005, 2e-5);
        }
    }
}

Test(broadphase, grains_stay_in_a_barrel_of_many_thin_staves) {
    enum { COUNT = 8 };
    const uint32_t stave_counts[] = {12, 60, 150};
    EACH_CASE(uint32_t, staves, stave_counts) {
        restart_weightless();
        for (uint32_t k = 0; k < *staves; k++) {
            double angle = 2 * PI * k / *staves;
            weft_collider_def stave =
                box_def(V(0.001, 0.1, 1), V(0.1 * cos(angle), 0.1 * sin(angle), 0));
            add_collider(turned(stave, V(0, 0, 1), angle * 180 / PI));
        }
        dvec3 starts[COUNT];
        for (uint32_t k = 0; k < COUNT; k++) {
            starts[k] = V(0.08, 0, 0.02 * k);
        }
        weft_actor grains = aloof(add_grains(grains_def(starts, COUNT, 0.003)));
        for (int step = 0; step < 4; step++) {
            for (uint32_t k = 0; k < COUNT; k++) {
                dvec3 kick = random_point(100);
                set_velocity_of(grains, k, V(kick.x, kick.y, 0));
            }
            run_steps(1);
            for (uint32_t k = 0; k < COUNT; k++) {
                dvec3 end = position_of(grains, k);
                expect_at_most(hypot(end.x, end.y), 0.1 / cos(PI / *staves));
            }
        }
    }
}

Test(broadphase, a_grain_that_is_struck_outruns_its_margin_and_still_meets_the_wall) {
    restart_weightless();
    SET_SOLVER(collision_margin, 0);
    add_collider(
        moving(turned(box_def(V(0.2, 0.01, 1), V(0, -0.1, 0)), V(0, 0, 1), -45), V(0, 300, 0)));
    add_collider(box_def(V(0.001, 50, 50), V(0.6, 0, 0)));
    weft_actor grain = add_grain(ZERO, 0.01);
    run_steps(2);
    expect_near(position_of(grain, 0).x, 0.6 - 0.0105, 1e-3);
}

// Shelves come, go, move and are switched off, over more steps than a still one stays lively.
Test(broadphase, a_dropped_grain_always_finds_the_highest_shelf) {
    enum { SHELVES = 12 };
    restart_weightless();
    add_collider(plane_def());
    weft_actor grain = add_grain(ZERO, 0.01);
    weft_collider shelves[SHELVES] = {0};
    for (int turn = 0; turn < 300; turn++) {
        in_case("turn %d", turn);
        weft_collider *shelf = &shelves[random_below(SHELVES)];
        double height = random_between(0.1, 2);
        uint32_t edit = random_below(8);
        if (shelf->id == 0) {
            *shelf = add_collider(box_def(V(1, 0.02, 1), V(0, height, 0)));
        } else if (edit == 0) {
            OK(weft_collider_destroy(the_solver, *shelf));
            shelf->id = 0;
        } else if (edit == 1) {
            SET_COLLIDER(*shelf, position.y, height);
        } else if (edit == 2) {
            SET_COLLIDER(*shelf, enabled, !state_of(*shelf).enabled);
        }
        double top = 0;
        for (const weft_collider *next = shelves; next < shelves + SHELVES; next++) {
            if (next->id != 0 && state_of(*next).enabled) {
                top = fmax(top, state_of(*next).position.y + 0.01);
            }
        }
        set_position_of(grain, 0, V(0, 3, 0));
        set_velocity_of(grain, 0, V(0, -300, 0));
        run_steps(1);
        expect_near(position_of(grain, 0).y, top + 0.01, 1e-4);
    }
}
