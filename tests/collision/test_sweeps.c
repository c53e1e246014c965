// However fast a particle or a collider moves, the one does not pass through the other.
#include "base/portable_math.h"
#include "tests/collision/reference.h"

SOLVER_SUITE(sweeps);

static const uint32_t substep_counts[] = {1, 3, 10};

static void restart_with_substeps(uint32_t seed) {
    restart_weightless();
    SET_SOLVER(substeps, substep_counts[seed % COUNT_OF(substep_counts)]);
}

// Along a straight path the distance from a convex shape has one minimum.
static double closest_approach(weft_collider_def def, dvec3 from, dvec3 to) {
    for (int round = 0; round < 20; round++) {
        dvec3 early = add_scaled(from, sub(to, from), 0.45);
        dvec3 late = add_scaled(from, sub(to, from), 0.55);
        if (reference_distance(def, early) < reference_distance(def, late)) {
            to = late;
        } else {
            from = early;
        }
    }
    return reference_distance(def, to);
}

Test(sweeps, a_bullet_aimed_through_any_shape_takes_a_path_that_stays_outside) {
    const double radius = 0.004;
    EACH_SEED(seed, 40 * CONVEX_SHAPES) {
        restart_weightless();
        SET_SOLVER(substeps, 1);
        weft_collider_def def = random_convex((weft_shape)(seed % CONVEX_SHAPES));
        def = moving(def, random_point(seed % 2 == 0 ? 0 : 100));
        weft_collider target = add_collider(def);
        dvec3 from = scaled(random_direction(), 2);
        from.y = def.shape == WEFT_SHAPE_PLANE ? fabs(from.y) + 0.1 : from.y;
        dvec3 start = to_world(def, from);
        dvec3 aim = sub(to_world(def, random_point(0.01)), start);
        dvec3 velocity = add_scaled(widened(def.velocity), aim, random_between(70, 500));
        weft_actor bullet = throw_grain(start, radius, velocity);
        set_friction(bullet, target, random_between(0, 1));
        run_steps(1);
        dvec3 end = to_world(def, to_local(state_of(target), position_of(bullet, 0)));
        expect_at_least(closest_approach(def, start, end), 0.98 * radius);
    }
}

static weft_collider_def thin_wall(uint32_t kind) {
    return kind % 2 == 0 ? box_def(V(400, 0.001, 400), ZERO) : cylinder_def(200, 0.001);
}

Test(sweeps, nothing_crosses_a_wall_of_paper_still_or_moving) {
    EACH_SEED(seed, 60) {
        restart_with_substeps(seed);
        weft_collider_def def = thin_wall(seed);
        def.rotation = random_rotation();
        double bullet_share = seed / 20 % 3 / 2.0;
        dvec3 start = to_world(def, V(0.3, random_between(0.01, 5), -0.2));
        dvec3 approach = to_world(def, V(random_between(-50, 50), -random_between(100, 600), 0));
        weft_collider wall = add_collider(moving(def, scaled(approach, bullet_share - 1)));
        weft_actor bullet = throw_grain(start, 0.002, scaled(approach, bullet_share));
        run_steps(5);
        expect_between(to_local(state_of(wall), position_of(bullet, 0)).y, 0.0024, 0.02);
    }
}

Test(sweeps, a_paddle_hands_its_speed_to_what_it_hits) {
    const double speeds[] = {0.5, 25, 400};
    EACH_CASE(double, speed, speeds) {
        restart_weightless();
        add_collider(moving(box_def(V(1, 1, 0.003), ZERO), V(0, 0, *speed)));
        weft_actor grain = add_grain(V(0.1, 0.2, 0.037 * *speed), 0.004);
        run_for(0.25);
        expect_near(position_of(grain, 0).z, *speed / 4 + 0.0055, 1e-4 * (1 + *speed));
        expect_vector(velocity_of(grain, 0), V(0, 0, *speed), 1e-3 * *speed);
    }
}

Test(sweeps, a_turning_blade_keeps_grains_ahead_of_it) {
    EACH_SEED(seed, 48) {
        restart_with_substeps(seed);
        weft_collider_def def = seed % 4 < 3 ? thin_wall(seed) : plane_def();
        double rate = random_between(5, 40);
        weft_collider blade = add_collider(spinning(def, V(0, 0, rate)));
        double angle = random_between(0.05, rate / 60);
        dvec3 start = scaled(V(cos(angle), sin(angle), 0.3), random_between(0.3, 3));
        weft_actor grain = add_grain(start, 0.005);
        for (int step = 0; step < 3; step++) {
            run_steps(1);
            expect_at_least(to_local(state_of(blade), position_of(grain, 0)).y, 0.0045);
        }
        expect_at_least(norm(velocity_of(grain, 0)), 0.25 * rate);
    }
}

Test(sweeps, the_tip_of_a_swinging_bat_hits) {
    EACH_SEED(seed, 30) {
        restart_weightless();
        double rate = random_between(20, 120);
        weft_collider_def bat = seed % 2 == 0 ? capsule_def(0.01, -1, 4) : cylinder_def(0.01, 4);
        add_collider(spinning(bat, V(0, 0, -rate)));
        double angle = random_between(0.1, 0.9) * rate / 60;
        weft_actor grain = add_grain(scaled(V(sin(angle), cos(angle), 0), 1.9), 0.005);
        run_steps(2);
        expect_at_least(dot(velocity_of(grain, 0), V(cos(angle), -sin(angle), 0)),
                        0.8 * 1.9 * rate);
    }
}

Test(sweeps, a_near_miss_is_not_deflected) {
    const struct obstacle {
        weft_collider_def def;
        double top;
    } obstacles[] = {{sphere_def(0.3, ZERO), 0.3},
                     {turned(box_def(V(1, 1, 1), ZERO), V(0, 0, 1), 45), sqrt(0.5)},
                     {capsule_def(0.3, 0.1, 1), 0.6},
                     {cylinder_def(0.3, 0.8), 0.4}};
    EACH_SEED(seed, 48) {
        restart_with_substeps(seed);
        const struct obstacle *obstacle = &obstacles[seed % COUNT_OF(obstacles)];
        add_collider(obstacle->def);
        dvec3 velocity = V(random_between(60, 300), 0, 0);
        weft_actor grain = throw_grain(V(-1.5, obstacle->top + 0.021, 0), 0.02, velocity);
        run_steps(3);
        expect_vector(velocity_of(grain, 0), velocity, 1e-3);
    }
}

// Two sheets of paper cross at the z axis, and a bullet flies down into the V above it.
static void fire_into_wedge(weft_order order) {
    EACH_SEED(seed, 150) {
        restart_with_substeps(seed);
        SET_GROUP(WEFT_GROUP_COLLISION, order, order);
        double half_angle = random_between(3, 70);
        weft_collider_def left = turned(thin_wall(seed), V(0, 0, 1), half_angle - 90);
        weft_collider_def right = turned(thin_wall(seed), V(0, 0, 1), 90 - half_angle);
        add_collider(left);
        add_collider(right);
        dvec3 start = V(random_between(-0.8, 0.8) * tan(half_angle * PI / 180), 1, 0);
        weft_actor bullet = throw_grain(start, 0.005, V(0, -random_between(10, 500), 0));
        for (int step = 0; step < 10; step++) {
            run_steps(1);
            expect_at_least(to_local(left, position_of(bullet, 0)).y, 0);
            expect_at_least(to_local(right, position_of(bullet, 0)).y, 0);
        }
    }
}

Test(sweeps, a_bullet_stays_in_a_wedge_of_paper) {
    fire_into_wedge(WEFT_ORDER_SEQUENTIAL);
}

Test(sweeps, a_bullet_stays_in_a_wedge_of_paper_when_contacts_are_averaged) {
    fire_into_wedge(WEFT_ORDER_PARALLEL);
}

Test(sweeps, bouncing_grains_stay_in_a_room_of_paper) {
    enum { COUNT = 40 };
    EACH_SEED(seed, 12) {
        restart_with_substeps(seed);
        const dvec3 axes[] = {V(1, 0, 0), V(0, 1, 0), V(0, 0, 1)};
        for (int wall = 0; wall < 6; wall++) {
            dvec3 axis = axes[wall / 2];
            add_collider(
                box_def(add_scaled(V(3, 3, 3), axis, -2.999), scaled(axis, wall % 2 - 0.5)));
        }
        dvec3 starts[COUNT];
        for (uint32_t k = 0; k < COUNT; k++) {
            starts[k] = random_point(0.45);
        }
        weft_actor grains = aloof(add_grains(grains_def(starts, COUNT, 0.005)));
        SET_ACTOR_MATERIAL(grains, restitution, 0.9);
        SET_ACTOR_MATERIAL(grains, combine, WEFT_COMBINE_MAX);
        for (uint32_t k = 0; k < COUNT; k++) {
            set_velocity_of(grains, k, random_point(200));
        }
        run_steps(20);
        vectors ends = positions_of(grains);
        for (const dvec3 *end = ends.at; end < ends.at + COUNT; end++) {
            expect_at_most(fmax(fabs(end->x), fmax(fabs(end->y), fabs(end->z))), 0.5);
        }
    }
}

// Here no place that the grain has had in the world stays safe.
Test(sweeps, a_moving_wedge_of_paper_scoops_up_a_grain) {
    EACH_SEED(seed, 90) {
        restart_with_substeps(seed);
        double half_angle = random_between(3, 70);
        dvec3 velocity = V(0, random_between(10, 100), 0);
        weft_collider walls[2];
        for (int side = 0; side < 2; side++) {
            double degrees = (90 - half_angle) * (2 * side - 1);
            walls[side] =
                add_collider(moving(turned(thin_wall(seed), V(0, 0, 1), degrees), velocity));
        }
        dvec3 start = V(random_between(-0.8, 0.8) * tan(half_angle * PI / 180), 1, 0);
        weft_actor grain = add_grain(start, 0.005);
        run_steps(10);
        expect_at_least(to_local(state_of(walls[0]), position_of(grain, 0)).y, 0);
        expect_at_least(to_local(state_of(walls[1]), position_of(grain, 0)).y, 0);
    }
}

Test(sweeps, the_last_of_an_overlap_throws_nothing) {
    EACH_SEED(seed, 40) {
        restart_weightless();
        SET_SOLVER(substeps, 1 + seed);
        add_collider(plane_def());
        weft_actor grain = add_grain(V(0, 0.1 - 0.1 * pow(1e-3, random_between(0, 1)), 0), 0.1);
        run_for(0.2);
        expect_vector(velocity_of(grain, 0), ZERO, 0.035);
    }
}

Test(sweeps, a_sticky_bullet_stays_where_it_strikes) {
    restart_weightless();
    SET_SOLVER(substeps, 1);
    weft_actor bullet = throw_grain(V(-1, 1.01, 0), 0.01, V(120, -120, 0));
    set_friction(bullet, add_collider(box_def(V(0.5, 1, 0.5), V(0, -0.5, 0))), 10);
    run_steps(3);
    expect_vector(position_of(bullet, 0), V(0, 0.01, 0), 0.01);
}
