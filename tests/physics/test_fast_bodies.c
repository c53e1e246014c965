// Bodies that go many times their size in a step.
#include "solver/solver.h"
#include "tests/collision/models.h"

TestSuite(fast_bodies, .init = restart_weightless, .fini = finish);

static weft_collider_def missile_def(uint32_t kind, double size) {
    const weft_collider_def defs[] = {
        box_def(V(size, size, size), ZERO), sphere_def(size / 2, ZERO),
        capsule_def(size / 3, size / 5, size), cylinder_def(size / 2, size)};
    return defs[kind % COUNT_OF(defs)];
}

Test(fast_bodies, a_brick_stops_dead_at_a_thin_wall) {
    add_collider(box_def(V(0.01, 50, 50), ZERO));
    weft_body brick =
        add_solid(moving(box_def(V(0.1, 0.1, 0.1), V(-5.3, 0, 0)), V(200, 0, 0)), 1).body;
    run_for(0.2);
    expect_vector(body_position(brick), V(-0.055, 0, 0), 0.02);
    expect_at_most(norm(body_velocity(brick)), 0.1);
}

Test(fast_bodies, nothing_passes_a_thin_wall) {
    EACH_SEED(seed, 120) {
        restart_weightless();
        SET_SOLVER(substeps, 1 + random_below(10));
        add_collider(seed % 3 == 0 ? model_def(WEFT_SHAPE_MESH, ground_model(400, 9, 0))
                                   : box_def(V(400, 0.01, 400), ZERO));
        dvec3 velocity = V(random_between(-50, 50), random_between(-300, -30), 0);
        weft_collider_def def = missile_def(seed, random_between(0.03, 0.5));
        def = spinning(moving(placed_at(def, V(0, 2, 0)), velocity), random_point(20));
        def.rotation = random_rotation();
        weft_body missile = add_solid(def, 1).body;
        double energy = body_energy(missile);
        run_for(0.15);
        expect_at_least(body_position(missile).y, 0);
        expect_at_most(body_energy(missile), energy);
    }
}

Test(fast_bodies, what_is_struck_does_not_pass_a_wall_either) {
    EACH_SEED(seed, 12) {
        restart_weightless();
        double wall = random_between(0.07, 1.5);
        add_collider(box_def(V(0.01, 50, 50), V(wall, 0, 0)));
        weft_body target = add_solid(missile_def(0, 0.1), 1).body;
        weft_body shot =
            add_solid(moving(placed_at(missile_def(seed % 2, 0.1), V(-1, 0, 0)), V(250, 0, 0)), 2)
                .body;
        run_for(0.1);
        expect_at_most(body_position(target).x, wall);
        expect_at_most(body_position(shot).x, wall);
    }
}

Test(fast_bodies, a_near_miss_is_not_deflected) {
    EACH_SEED(seed, 24) {
        restart_weightless();
        add_collider(missile_def(seed / 2 % 2, 1));
        dvec3 start = V(random_between(-4, -2), 0.6 + random_between(0.002, 0.05), 0);
        weft_body shot =
            add_solid(moving(placed_at(missile_def(seed % 2, 0.2), start), V(100, 0, 0)), 1).body;
        run_for(0.1);
        expect_vector(body_velocity(shot), V(100, 0, 0), 1e-3);
    }
}

Test(fast_bodies, one_that_opts_out_passes_through) {
    add_collider(box_def(V(0.01, 50, 50), ZERO));
    weft_body shot = add_solid(moving(sphere_def(0.02, V(-1.15, 0, 0)), V(200, 0, 0)), 1).body;
    SET_BODY(shot, continuous, false);
    run_steps(1);
    expect_near(body_velocity(shot).x, 200, 1e-3);
}

Test(fast_bodies, a_sensor_sees_a_swift_pass_and_pushes_nothing) {
    weft_collider_def gate = box_def(V(0.02, 1, 1), ZERO);
    gate.sensor = true;
    add_collider(gate);
    weft_body shot = add_solid(moving(sphere_def(0.02, V(-1.23, 0, 0)), V(300, 0, 0)), 1).body;
    run_steps(1);
    cr_assert_eq(the_solver->bodies.touches.count, 1);
    const body_touch *touch = the_solver->bodies.touches.items;
    cr_assert(!touch->is_touching && touch->normal_impulse == 0);
    expect_vector(widened(touch->relative_velocity), V(-300, 0, 0), 1e-3);
    expect_near(body_velocity(shot).x, 300, 0);
    run_steps(1);
    cr_assert_eq(the_solver->bodies.touches.count, 0);
}

Test(fast_bodies, a_bat_hits_a_grain) {
    weft_actor grain = add_grain(ZERO, 0.01);
    weft_body bat = add_solid(moving(box_def(V(0.05, 1, 1), V(-1, 0, 0)), V(50, 0, 0)), 1).body;
    SET_BODY(bat, kinematic_for_particles, true);
    run_for(0.1);
    expect_near(velocity_of(grain, 0).x, 50, 0.1);
    expect_at_least(position_of(grain, 0).x, body_position(bat).x);
}
