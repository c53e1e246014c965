// Velocities, keyframes, targets and teleports.
#include "base/portable_math.h"
#include "tests/support/support.h"

SOLVER_SUITE(collider_motion);

static const weft_quat unturned = {0, 0, 0, 1};

static weft_keyframe key(double at, dvec3 position, double degrees_about_z) {
    return (weft_keyframe){at, rounded(position),
                           weft_rotation((vec3){0, 0, 1}, (float)degrees_about_z)};
}

static void expect_pose(weft_collider collider, dvec3 position, double degrees_about_z) {
    double angle = degrees_about_z * PI / 180;
    expect_vector(widened(state_of(collider).position), position, 1e-5);
    expect_vector(to_world(state_of(collider), V(1, 0, 0)),
                  add(position, V(cos(angle), sin(angle), 0)), 1e-5);
}

Test(collider_motion, velocities_are_in_world_axes_and_gather_no_error) {
    weft_collider_def def = turned(box_def(V(1, 1, 1), V(1, 2, 3)), V(1, 0, 0), 70);
    def.enabled = false;
    weft_collider crate = add_collider(spinning(moving(def, V(0.25, 0, -0.5)), V(0, 0, 2)));
    run_for(10);
    expect_pose(crate, V(3.5, 2, -2), 20 * 180 / PI);
}

Test(collider_motion, a_track_waits_moves_evenly_the_short_way_and_waits_again) {
    weft_collider crate = add_collider(moving(box_def(V(1, 1, 1), V(9, 9, 9)), V(5, 0, 0)));
    const weft_keyframe track[] = {key(0.5, V(1, 0, 0), 10), key(1.5, V(1, 4, 0), 330),
                                   key(1.7, V(3, 4, 0), 60)};
    OK(weft_collider_set_keyframes(the_solver, crate, track, sizeof *track, 3));
    expect_pose(crate, V(1, 0, 0), 10);
    run_for(0.4);
    expect_pose(crate, V(1, 0, 0), 10);
    run_for(0.35);
    expect_pose(crate, V(1, 1, 0), 0);
    run_for(0.85);
    expect_pose(crate, V(2, 4, 0), 15);
    run_for(1);
    expect_pose(crate, V(3, 4, 0), 60);
    OK(weft_collider_set_keyframes(the_solver, crate, NULL, 0, 0));
    run_for(0.2);
    expect_pose(crate, V(4, 4, 0), 60);
}

Test(collider_motion, a_track_is_followed_within_a_step) {
    restart_weightless();
    weft_collider piston = add_collider(plane_def());
    const weft_keyframe jab[] = {key(0, ZERO, 0), key(1.0 / 120, V(0, 0.1, 0), 0),
                                 key(1.0 / 60, ZERO, 0)};
    OK(weft_collider_set_keyframes(the_solver, piston, jab, sizeof *jab, 3));
    weft_actor grain = add_grain(V(0, 0.05, 0), 0.01);
    run_steps(1);
    expect_relative(velocity_of(grain, 0).y, 12, 1e-3);
}

Test(collider_motion, a_track_keeps_time_when_the_step_changes) {
    weft_collider ball = add_collider(sphere_def(1, ZERO));
    const weft_keyframe track[] = {key(0, ZERO, 0), key(2, V(2, 0, 0), 0)};
    OK(weft_collider_set_keyframes(the_solver, ball, track, sizeof *track, 2));
    run_for(0.5);
    SET_SOLVER(dt, 0.1);
    run_steps(7);
    expect_near(solver_stats().time, 1.2, 1e-12);
    expect_pose(ball, V(1.2, 0, 0), 0);
}

Test(collider_motion, a_target_is_swept_to_in_one_step) {
    restart_weightless();
    weft_collider wall = add_collider(box_def(V(0.002, 1, 1), ZERO));
    weft_actor grain = add_grain(V(0.4, 0, 0), 0.01);
    run_steps(1);
    OK(weft_collider_move_to(the_solver, wall, (vec3){1, 0, 0}, unturned));
    expect_pose(wall, ZERO, 0);
    run_steps(1);
    expect_vector(position_of(grain, 0), V(1.011, 0, 0), 1e-5);
    expect_vector(velocity_of(grain, 0), V(60, 0, 0), 1e-3);
    run_steps(2);
    expect_pose(wall, V(1, 0, 0), 0);
}

Test(collider_motion, a_target_overrides_a_velocity_or_a_track_for_one_step) {
    weft_collider driven = add_collider(moving(sphere_def(1, ZERO), V(60, 0, 0)));
    weft_collider tracked = add_collider(sphere_def(1, ZERO));
    weft_keyframe only = key(0, V(0, 0, 7), 0);
    OK(weft_collider_set_keyframes(the_solver, tracked, &only, 0, 1));
    weft_quat quarter = weft_rotation((vec3){0, 0, 1}, 90);
    OK(weft_collider_move_to(the_solver, driven, (vec3){0, 3, 0}, quarter));
    OK(weft_collider_move_to(the_solver, tracked, (vec3){0, 3, 0}, quarter));
    run_steps(1);
    expect_pose(driven, V(0, 3, 0), 90);
    expect_pose(tracked, V(0, 3, 0), 90);
    run_steps(1);
    expect_pose(driven, V(1, 3, 0), 90);
    expect_pose(tracked, V(0, 0, 7), 0);
}

Test(collider_motion, a_teleport_hits_nothing_on_the_way) {
    restart_weightless();
    weft_collider wall = add_collider(box_def(V(0.002, 1, 1), ZERO));
    weft_actor grain = add_grain(V(0.4, 0, 0), 0.01);
    run_steps(1);
    SET_COLLIDER(wall, position.x, 1);
    run_steps(1);
    expect_vector(position_of(grain, 0), V(0.4, 0, 0), 1e-7);
    set_velocity_of(grain, 0, V(100, 0, 0));
    run_steps(1);
    expect_near(position_of(grain, 0).x, 0.989, 1e-5);
}

Test(collider_motion, setting_what_was_got_changes_nothing) {
    weft_collider ball =
        add_collider(spinning(moving(sphere_def(1, V(1e4, 0, 0)), V(0.01, 0, 0)), V(1, 2, 3)));
    run_steps(7);
    uint64_t hash = weft_solver_hash(the_solver);
    SET_COLLIDER(ball, user_data, 42);
    cr_assert_eq(weft_solver_hash(the_solver), hash);
    cr_assert_eq(state_of(ball).user_data, 42);
}
