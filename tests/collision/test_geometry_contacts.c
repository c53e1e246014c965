// Particles against hulls, meshes, heightfields and distance fields.
#include "tests/collision/models.h"

SOLVER_SUITE(geometry_contacts);

static const weft_shape shapes[] = {WEFT_SHAPE_CONVEX, WEFT_SHAPE_MESH, WEFT_SHAPE_HEIGHTFIELD,
                                    WEFT_SHAPE_SDF};

// A square top of this side at y = 0.
static weft_collider_def table_def(weft_shape shape, double side) {
    return model_def(shape, shape == WEFT_SHAPE_HEIGHTFIELD
                                ? ground_model(side, 9, 0)
                                : shifted(cube_model(side, 8), V(0, -side / 2, 0)));
}

static model rough_model(weft_shape shape) {
    if (shape == WEFT_SHAPE_HEIGHTFIELD) {
        return ground_model(2, 9, 0.6);
    }
    return ball_model(5, shape == WEFT_SHAPE_CONVEX ? 0 : 0.3);
}

static weft_actor scatter_grains(uint32_t count, dvec3 centre, double half, double radius) {
    dvec3 *points = lasting(count, sizeof *points);
    for (uint32_t k = 0; k < count; k++) {
        points[k] = add(centre, random_point(half));
    }
    return aloof(add_grains(grains_def(points, count, radius)));
}

Test(geometry_contacts, a_grain_rests_at_its_radius_plus_the_thickness) {
    const double thicknesses[] = {0, 0.3, -0.03, -0.2};
    EACH_CASE(weft_shape, shape, shapes) {
        EACH_CASE(double, thickness, thicknesses) {
            restart();
            weft_collider table = add_collider(table_def(*shape, 2));
            SET_COLLIDER(table, thickness, *thickness);
            weft_actor grain = add_grain(V(0.2, 0.6, -0.1), 0.05);
            run_for(1);
            bool is_sheet = *shape == WEFT_SHAPE_MESH || *shape == WEFT_SHAPE_HEIGHTFIELD;
            double height = fmax(0.05 + *thickness, is_sheet ? 0.005 : -1);
            expect_vector(position_of(grain, 0), V(0.2, height, -0.1), 1e-4);
            expect_vector(velocity_of(grain, 0), ZERO, 1e-3);
        }
    }
}

Test(geometry_contacts, inner_edges_leave_a_sliding_grain_alone) {
    const double radii[] = {0.001, 0.05};
    EACH_CASE(weft_shape, shape, shapes) {
        EACH_CASE(double, radius, radii) {
            restart();
            weft_actor puck = throw_grain(V(-3, *radius, -2), *radius, V(6, 0, 3.5));
            set_friction(puck, add_collider(table_def(*shape, 8)), 0);
            run_for(1);
            expect_vector(velocity_of(puck, 0), V(6, 0, 3.5), 0.005);
        }
    }
}

Test(geometry_contacts, friction_stops_a_grain_where_coulomb_says) {
    EACH_CASE(weft_shape, shape, shapes) {
        restart();
        weft_actor puck = throw_grain(V(-1, 0.01, 0.1), 0.01, V(3, 0, 0));
        set_friction(puck, add_collider(table_def(*shape, 4)), 0.4);
        run_for(1);
        expect_relative(position_of(puck, 0).x + 1, 3 * 3 / (2 * 0.4 * GRAVITY), 0.01);
    }
}

Test(geometry_contacts, a_near_miss_is_not_deflected) {
    EACH_CASE(weft_shape, shape, shapes) {
        restart_weightless();
        add_collider(table_def(*shape, 1));
        weft_actor bullet = throw_grain(V(-3.1, 0.0105, 0.1), 0.01, V(100, 0, 0));
        run_for(0.1);
        expect_vector(velocity_of(bullet, 0), V(100, 0, 0), 1e-3);
    }
}

// The grain meets the edge where the normal is 30 degrees above its path, and slides off along the
// tangent there.
Test(geometry_contacts, a_glancing_grain_takes_the_normal_at_impact) {
    EACH_CASE(weft_shape, shape, shapes) {
        restart_weightless();
        SET_SOLVER(substeps, 1);
        weft_actor bullet = throw_grain(V(-3.1, 0.05, 0.1), 0.1, V(600, 0, 0));
        set_friction(bullet, add_collider(table_def(*shape, 1)), 0);
        run_steps(1);
        dvec3 push = sub(position_of(bullet, 0), V(6.9, 0.05, 0.1));
        expect_near(push.y / norm(push), 0.5, *shape == WEFT_SHAPE_SDF ? 0.1 : 0.015);
    }
}

Test(geometry_contacts, what_starts_inside_a_solid_is_eased_out) {
    const weft_shape solids[] = {WEFT_SHAPE_CONVEX, WEFT_SHAPE_HEIGHTFIELD, WEFT_SHAPE_SDF};
    const double depths[] = {0, 0.001, 0.5};
    EACH_CASE(weft_shape, shape, solids) {
        EACH_CASE(double, depth, depths) {
            restart_weightless();
            add_collider(table_def(*shape, 4));
            weft_actor grain = add_grain(V(0.5, -*depth, 0.3), 0.05);
            run_for(0.1);
            expect_near(position_of(grain, 0).y, fmin(0.2 - *depth, 0.05), 1e-3);
            run_for(0.5);
            expect_vector(position_of(grain, 0), V(0.5, 0.05, 0.3), 1e-3);
        }
    }
}

Test(geometry_contacts, a_heightfield_lifts_what_is_beneath_it_and_walls_out_the_rest) {
    restart_weightless();
    add_collider(table_def(WEFT_SHAPE_HEIGHTFIELD, 4));
    weft_actor buried = add_grain(V(1.99, -1, 0), 0.05);
    weft_actor thrown = throw_grain(V(5, -1, 1), 0.05, V(-300, 0, 0));
    run_for(1);
    expect_vector(position_of(buried, 0), V(1.99, 0.05, 0), 1e-3);
    expect_vector(position_of(thrown, 0), V(2.05, -1, 1), 1e-3);
}

// Each step is one substep, so that a grain's path through it is straight in the collider's frame.
Test(geometry_contacts, no_grain_ends_on_the_far_side) {
    enum { GRAINS = 96 };
    EACH_SEED(seed, 32) {
        restart_weightless();
        SET_SOLVER(substeps, 1);
        weft_shape shape = shapes[seed % 4];
        model model = seed % 8 == 1 ? soup_model(150) : rough_model(shape);
        weft_collider_def def = moving(model_def(shape, model), random_point(seed < 16 ? 0 : 20));
        def.rotation = random_rotation();
        weft_collider collider = add_collider(def);
        double radius = pow(10, random_between(-2.7, -1));
        weft_actor grains = scatter_grains(GRAINS, to_world(def, V(0, 2.2, 0)), 0.3, radius);
        set_friction(grains, collider, seed % 3 * 0.4);
        vectors before = positions_of(grains);
        for (uint32_t k = 0; k < GRAINS; k++) {
            dvec3 aim = sub(random_point(0.5), before.at[k]);
            set_velocity_of(
                grains, k, add_scaled(widened(def.velocity), aim, pow(10, random_between(1, 3.5))));
        }
        // A field rounds its mesh off, and its surface is known only that well.
        double allowed = shape == WEFT_SHAPE_SDF ? 0.02 : 0.05 * radius;
        for (int step = 0; step < 5; step++) {
            run_steps(1);
            weft_collider_def now = state_of(collider);
            vectors after = positions_of(grains);
            for (uint32_t k = 0; k < GRAINS; k++) {
                dvec3 end = to_local(now, after.at[k]);
                double distance = distance_between(end, nearest_point_of(model, end));
                expect_at_least(distance, radius - allowed);
                if (shape == WEFT_SHAPE_SDF) {
                    expect_at_most(is_within(model, end) ? distance : 0, allowed);
                } else {
                    expect_at_most(crossings_of(model, to_local(def, before.at[k]), end), 0);
                }
            }
            before = after;
            def = now;
        }
    }
}

Test(geometry_contacts, a_thin_plate_stops_a_grain_at_any_speed) {
    const weft_shape plates[] = {WEFT_SHAPE_CONVEX, WEFT_SHAPE_MESH, WEFT_SHAPE_SDF};
    model plate = cube_model(2, 2);
    for (uint32_t k = 0; k < plate.vertex_count; k++) {
        plate.vertices[k].y *= 0.04F;
    }
    EACH_CASE(weft_shape, shape, plates) {
        for (int power = 1; power <= 5; power++) {
            restart_weightless();
            add_collider(model_def(*shape, plate));
            weft_actor bullet = throw_grain(V(0, 1, 0), 0.005, V(0, -pow(10, power), 0));
            run_for(0.2);
            expect_at_least(position_of(bullet, 0).y, 0.03);
        }
    }
}

// In a funnel whose faces stand at an angle a to its axis, a ball rests radius/sin(a) above the
// tip.
Test(geometry_contacts, a_grain_comes_to_rest_in_a_corner) {
    const double widths[] = {0.15, 0.5, 1.4, 4};
    EACH_SEED(seed, 48) {
        restart();
        uint32_t sides = 3 + seed % 3;
        double width = widths[seed / 3 % 4];
        bool is_fired = seed / 12 % 2 == 1;
        double apothem = width * cos(acos(-1) / sides);
        double height = 0.02 * hypot(1, apothem) / apothem;
        weft_actor grain =
            throw_grain(V(0.002, height + 0.1, 0.001), 0.02, V(0, is_fired ? -200 : 0, 0));
        weft_collider funnel =
            add_collider(model_def(WEFT_SHAPE_MESH, funnel_model(sides, 3, 3 * width)));
        set_friction(grain, funnel, seed < 24 ? 0 : 0.05);
        settle(3, 3);
        for (int step = 0; step < 10; step++) {
            run_steps(1);
            expect_vector(position_of(grain, 0), V(0, height, 0), 0.003);
            expect_vector(velocity_of(grain, 0), ZERO, 0.002);
        }
    }
}

Test(geometry_contacts, a_grain_slides_calmly_along_a_crease) {
    model valley = ground_model(8, 3, 0);
    for (uint32_t k = 0; k < valley.vertex_count; k++) {
        valley.vertices[k].y = 3 * fabsf(valley.vertices[k].x);
    }
    weft_actor grain = throw_grain(V(0, 0.05 * sqrt(10), -3), 0.05, V(0, 0, 2));
    set_friction(grain, add_collider(model_def(WEFT_SHAPE_MESH, valley)), 0);
    for (int step = 0; step < 120; step++) {
        run_steps(1);
        expect_vector(velocity_of(grain, 0), V(0, 0, 2), 0.002);
    }
}

Test(geometry_contacts, in_two_dimensions_a_mesh_acts_as_its_outline) {
    SET_SOLVER(dimensions, 2);
    weft_actor disc = add_grain(V(0.1, 1, 0), 0.02);
    weft_collider_def funnel = model_def(WEFT_SHAPE_MESH, funnel_model(4, 3, 1.5));
    set_friction(disc, add_collider(turned(funnel, V(0, 1, 0), 45)), 0);
    settle(3, 3);
    expect_vector(position_of(disc, 0), V(0, 0.06, 0), 1e-3);
    expect_vector(velocity_of(disc, 0), ZERO, 0.002);
}

Test(geometry_contacts, a_grain_in_too_narrow_a_slot_stays_in_it) {
    model sheet = ground_model(4, 3, 0);
    weft_collider_def slot =
        model_def(WEFT_SHAPE_MESH, joined(sheet, shifted(sheet, V(0, 0.06, 0))));
    add_collider(moving(slot, V(0, 1, 0)));
    weft_actor grain = add_grain(V(0.3, 0.02, 0.1), 0.05);
    run_for(1);
    expect_vector(position_of(grain, 0), V(0.3, 1.03, 0.1), 0.011);
}

Test(geometry_contacts, a_tumbling_box_keeps_its_grains) {
    weft_collider_def def = model_def(WEFT_SHAPE_MESH, cube_model(1, 2));
    weft_collider box = add_collider(spinning(moving(def, V(5, 0, 0)), V(7, 3, 11)));
    weft_actor grains = scatter_grains(200, ZERO, 0.4, 0.004);
    run_for(1);
    vectors ends = positions_of(grains);
    for (uint32_t k = 0; k < ends.count; k++) {
        dvec3 end = to_local(state_of(box), ends.at[k]);
        expect_at_most(fmax(fabs(end.x), fmax(fabs(end.y), fabs(end.z))), 0.4962);
    }
}

// --- Deforming ---

static void deform_to(weft_collider_def def, model model) {
    OK(weft_mesh_deform_to(the_solver, def.geometry, model.vertices, sizeof(weft_vec3),
                           model.vertex_count));
}

Test(geometry_contacts, a_deforming_mesh_pushes_and_drags_as_a_moving_one_does) {
    const dvec3 velocity = {1, 0.5, 0};
    model floor = ground_model(4, 5, 0);
    weft_collider_def def = model_def(WEFT_SHAPE_MESH, floor);
    add_collider(def);
    add_collider(moving(placed_at(model_def(WEFT_SHAPE_MESH, floor), V(0, 0, 8)), velocity));
    weft_actor on_deforming = add_grain(V(0, 0.01, 0), 0.01);
    weft_actor on_moving = add_grain(V(0, 0.01, 8), 0.01);
    for (int step = 1; step <= 60; step++) {
        deform_to(def, shifted(floor, scaled(velocity, step / 60.0)));
        run_steps(1);
        expect_vector(position_of(on_deforming, 0), sub(position_of(on_moving, 0), V(0, 0, 8)),
                      1e-3);
    }
    expect_vector(velocity_of(on_deforming, 0), velocity, 1e-3);
    run_for(1);
    expect_near(position_of(on_deforming, 0).y, 0.51, 1e-4);
    expect_vector(velocity_of(on_deforming, 0), ZERO, 1e-3);
}

Test(geometry_contacts, a_sweep_hits_what_a_teleport_passes) {
    for (int teleports = 0; teleports < 2; teleports++) {
        restart_weightless();
        model floor = ground_model(4, 5, 0);
        weft_collider_def def = model_def(WEFT_SHAPE_MESH, floor);
        add_collider(def);
        weft_actor grain = add_grain(V(0.1, 2, 0.2), 0.002);
        run_steps(70);
        model raised = shifted(floor, V(0, 5, 0));
        deform_to(def, raised);
        if (teleports) {
            OK(weft_mesh_set_vertices(the_solver, def.geometry, raised.vertices, sizeof(weft_vec3),
                                      raised.vertex_count));
        }
        run_steps(1);
        expect_near(position_of(grain, 0).y, teleports ? 2 : 5.002, 1e-3);
    }
}

static model writhing(model ball, int step) {
    model now = shifted(ball, ZERO);
    for (uint32_t k = 0; k < now.vertex_count; k++) {
        dvec3 at = widened(ball.vertices[k]);
        double swell = 1 + 0.25 * sin(0.5 * step) * sin(4 * at.x + 3 * at.y + 0.2 * step);
        now.vertices[k] = rounded(add_scaled(V(sin(0.3 * step), 0, 0), at, swell));
    }
    return now;
}

Test(geometry_contacts, a_writhing_mesh_keeps_its_grains) {
    EACH_SEED(seed, 4) {
        restart();
        SET_SOLVER(substeps, seed % 2 ? 2 : 10);
        model ball = ball_model(3, 0);
        weft_collider_def def = model_def(WEFT_SHAPE_MESH, ball);
        add_collider(def);
        double radius = seed / 2 ? 0.003 : 0.03;
        weft_actor grains = scatter_grains(64, ZERO, 0.4, radius);
        for (int step = 1; step <= 60; step++) {
            model now = writhing(ball, step);
            deform_to(def, now);
            run_steps(1);
            vectors ends = positions_of(grains);
            for (uint32_t k = 0; k < ends.count; k++) {
                cr_assert(is_within(now, ends.at[k]), "seed %u, step %d", seed, step);
                expect_at_least(distance_between(ends.at[k], nearest_point_of(now, ends.at[k])),
                                0.9 * radius);
            }
        }
    }
}

// --- Same bits ---

static uint64_t hash_of_pile(void) {
    reseed(1);
    model ball = ball_model(4, 0);
    weft_collider_def writher = placed_at(model_def(WEFT_SHAPE_MESH, ball), V(0, 0, 1.5));
    add_collider(writher);
    EACH_CASE(weft_shape, shape, shapes) {
        weft_collider_def def =
            placed_at(model_def(*shape, rough_model(*shape)), random_point(1.5));
        weft_collider collider = add_collider(spinning(def, random_point(2)));
        SET_COLLIDER_MATERIAL(collider, restitution, 0.4);
    }
    weft_actor grains = scatter_grains(600, ZERO, 2, 0.02);
    for (uint32_t k = 0; k < 600; k += 3) {
        set_velocity_of(grains, k, random_point(40));
    }
    aloof(add_cloth(sheet_def(V(0, 1.2, 0), 3, 20)));
    for (int step = 1; step <= 20; step++) {
        deform_to(writher, writhing(ball, step));
        run_steps(1);
    }
    return weft_solver_hash(the_solver);
}

Test(geometry_contacts, every_instruction_set_and_thread_count_gives_the_same_bits) {
    OK(weft_solver_set_simd(the_solver, WEFT_SIMD_SCALAR));
    uint64_t right = hash_of_pile();
    for (weft_simd simd = WEFT_SIMD_SSE2; weft_simd_name(simd) != NULL; simd++) {
        restart();
        OK(weft_solver_set_threads(the_solver, (uint32_t)simd));
        if (weft_solver_set_simd(the_solver, simd) == WEFT_OK) {
            cr_expect_eq(hash_of_pile(), right, "%s", weft_simd_name(simd));
        }
    }
}
