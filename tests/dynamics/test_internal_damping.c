#include "tests/support/support.h"

SOLVER_SUITE(internal_damping);

static void stir(weft_actor actor, dvec3 drift, dvec3 spin, double noise) {
    vectors points = positions_of(actor);
    for (uint32_t k = 0; k < points.count; k++) {
        set_velocity_of(actor, k, add(add(drift, cross(spin, points.at[k])), random_point(noise)));
    }
}

// Grains on a lattice, too small to meet, with random masses.
static weft_actor add_swarm(uint32_t side) {
    uint32_t count = side * side * side;
    dvec3 *points = lasting(count, sizeof *points);
    for (uint32_t k = 0; k < count; k++) {
        uint32_t row = k / side;
        uint32_t layer = row / side;
        points[k] = V(k % side, row % side, layer);
    }
    weft_actor swarm = aloof(add_grains(grains_def(points, count, 0.001)));
    for (uint32_t k = 0; k < count; k++) {
        add_load(swarm, k, random_between(0, 1));
    }
    return swarm;
}

Test(internal_damping, keeps_momentum_and_spin) {
    for (uint32_t side = 2; side <= 14; side += 6) {
        in_case("%u grains a side", side);
        restart_weightless();
        weft_actor swarm = add_swarm(side);
        SET_ACTOR(swarm, internal_damping, 20);
        stir(swarm, V(1, -2, 0.5), V(0.3, 0.1, -0.2), 5);
        dvec3 momentum = momentum_of(swarm);
        dvec3 spin = angular_momentum_of(swarm);
        double energy = kinetic_energy_of(swarm);
        run_steps(10);
        expect_vector(momentum_of(swarm), momentum, 1e-4 * norm(momentum));
        expect_vector(angular_momentum_of(swarm), spin, 1e-4 * norm(spin));
        expect_at_most(kinetic_energy_of(swarm), 0.8 * energy);
    }
}

Test(internal_damping, calms_deformation_at_its_rate) {
    restart_weightless();
    weft_actor pair = add_grains(grains_def((dvec3[]){ZERO, V(1, 2, 2)}, 2, 0.05));
    SET_ACTOR(pair, internal_damping, 3);
    set_velocity_of(pair, 1, V(2, 4, 4));
    run_for(0.5);
    expect_relative(distance_between(velocity_of(pair, 0), velocity_of(pair, 1)), 6 * exp(-1.5),
                    1e-3);
}

Test(internal_damping, leaves_falling_alone_even_for_a_point_or_a_line) {
    const weft_actor actors[] = {add_grain(V(0.1, 0.2, 0.3), 0.05),
                                 add_rope(rope_def(V(1, 0, 0), V(2, 1, 1), 9)),
                                 add_cloth(sheet_def(V(5, 0, 0), 1, 6))};
    EACH_CASE(weft_actor, actor, actors) {
        SET_ACTOR(*actor, internal_damping, 1000);
    }
    run_for(1);
    EACH_CASE(weft_actor, actor, actors) {
        expect_vector(mean_of(velocities_of(*actor)), V(0, -GRAVITY, 0), 0.01);
        expect_at_most(longest_of(velocities_of(*actor)), GRAVITY + 0.01);
    }
}

Test(internal_damping, leaves_a_rigid_spin_alone) {
    restart_weightless();
    weft_actor swarm = add_swarm(3);
    SET_ACTOR(swarm, internal_damping, 1000);
    stir(swarm, V(0, 1, 0), V(1, 2, -1), 0);
    vectors before = velocities_of(swarm);
    run_steps(1);
    expect_at_most(largest_difference(velocities_of(swarm), before), 1e-4);
}
