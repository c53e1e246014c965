// What the suites of the core share. Each test has a process, and so a solver, of its own:
//
//     SOLVER_SUITE(landing);
//
//     Test(landing, a_grain_rests_one_radius_above_the_floor) {
//         add_collider(plane_def());
//         weft_actor grain = add_grain(V(0, 1, 0), 0.05);
//         run_for(1);
//         expect_near(position_of(grain, 0).y, 0.05, 1e-4);
//     }
//
// Values are doubles, which are rounded on their way into the library.
#ifndef WEFT_TESTS_SUPPORT_SUPPORT_H
#define WEFT_TESTS_SUPPORT_SUPPORT_H

#include "tests/support/actors.h"
#include "tests/support/bodies.h"
#include "tests/support/colliders.h"
#include "tests/support/expect.h"
#include "tests/support/queries.h"
#include "tests/support/random.h"
#include "tests/support/readings.h"
#include "tests/support/world.h"

#endif
