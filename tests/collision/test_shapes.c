#include "tests/collision/reference.h"

SOLVER_SUITE(shapes);

// With no limit on easing, one substep moves a grain out by exactly its overlap.
Test(shapes, a_grain_is_moved_the_shortest_way_out) {
    enum { COUNT = 60 };
    EACH_SEED(seed, 12 * CONVEX_SHAPES) {
        restart_weightless();
        SET_SOLVER(substeps, 1);
        SET_SOLVER(max_depenetration, 1e5);
        weft_collider_def def = random_convex((weft_shape)(seed % CONVEX_SHAPES));
        def.thickness = (float)random_between(-0.05, 0.1);
        add_collider(def);
        double radius = random_between(0.06, 0.4);
        dvec3 starts[COUNT];
        for (uint32_t k = 0; k < COUNT; k++) {
            // The first few lie close to the axis, where the way out changes abruptly.
            dvec3 local = k < 5 ? V(0.002, 0.1 * k - 0.2, 0) : random_point(0.7);
            starts[k] = to_world(def, local);
        }
        weft_actor grains = aloof(add_grains(grains_def(starts, COUNT, radius)));
        run_steps(1);
        vectors ends = positions_of(grains);
        for (uint32_t k = 0; k < COUNT; k++) {
            in_case("seed %u, grain %u", seed, k);
            double gap = reference_distance(def, starts[k]) - radius;
            expect_near(distance_between(ends.at[k], starts[k]), fmax(-gap, 0), 1e-4);
            expect_near(reference_distance(def, ends.at[k]) - radius, fmax(gap, 0), 1e-4);
        }
    }
}

// There every way round the axis is as short, and rounding picks one.
Test(shapes, a_grain_on_the_axis_is_moved_out_too) {
    EACH_SEED(seed, 12 * CONVEX_SHAPES) {
        restart_weightless();
        weft_collider_def def = random_convex((weft_shape)(seed % CONVEX_SHAPES));
        add_collider(def);
        weft_actor grain = add_grain(to_world(def, V(0, random_between(-0.2, 0.2), 0)), 0.1);
        run_for(1);
        expect_at_least(reference_distance(def, position_of(grain, 0)), 0.1 - 1e-4);
    }
}

Test(shapes, a_grain_rests_on_top_of_each_with_a_thickness_of_either_sign) {
    const struct stand {
        weft_collider_def def;
        double top;
    } stands[] = {
        {placed_at(plane_def(), V(3, -0.3, 1)), -0.3},
        {sphere_def(0.4, ZERO), 0.4},
        {turned(box_def(V(1, 0.3, 1.4), ZERO), V(1, 0, 0), 90), 0.7},
        {capsule_def(0.25, -1, 0.6), 0.55},
        {capsule_def(0.5, 0.15, 1.2), 0.75},
        {capsule_def(0.6, 0.1, 0.2), 0.5},
        {capsule_def(0.2, 0.3, 0), 0.3},
        {cylinder_def(0.35, 0.5), 0.25},
        {turned(cylinder_def(0.35, 0.5), V(0, 0, 1), 90), 0.35},
    };
    const float thicknesses[] = {0, 0.07F, -0.02F, -0.06F};
    EACH_CASE(struct stand, stand, stands) {
        for (size_t k = 0; k < COUNT_OF(thicknesses); k++) {
            restart();
            weft_collider_def def = stand->def;
            def.thickness = thicknesses[k];
            add_collider(def);
            weft_actor grain = add_grain(V(0, 1, 0), 0.04);
            run_for(1);
            expect_vector(position_of(grain, 0), V(0, stand->top + thicknesses[k] + 0.04, 0), 1e-4);
        }
    }
}

Test(shapes, an_overlap_is_eased_out_at_the_limit_even_from_the_centre) {
    EACH_SEED(seed, 4 * CONVEX_SHAPES) {
        restart_weightless();
        double limit = random_between(0.5, 3);
        SET_SOLVER(max_depenetration, limit);
        weft_collider_def def = random_convex((weft_shape)(seed % CONVEX_SHAPES));
        add_collider(def);
        dvec3 place = to_world(def, seed < CONVEX_SHAPES ? ZERO : random_point(0.02));
        weft_actor grain = add_grain(place, 0.1);
        for (int step = 0; step < 90; step++) {
            run_steps(1);
            double moved = distance_between(position_of(grain, 0), place);
            expect_between(moved, step == 0 ? 0.99 * limit / 60 : 0, 1.05 * limit / 60);
            place = position_of(grain, 0);
        }
        expect_at_least(reference_distance(def, place), 0.0999);
    }
}
