// A scene 10 km away, where floats are a millimetre apart, does what it does at the origin.
#include "tests/support/support.h"

SOLVER_SUITE(far_from_the_origin);

// Makes a scene around a point and returns the actor to watch. Its coordinates are multiples of
// 1/1024 m, so that both copies are the same.
typedef weft_actor scene_maker(dvec3 at);

static void expect_same_far_away(scene_maker *make, double seconds) {
    const dvec3 far = {10000, -9000, 12000};
    weft_actor actor = make(ZERO);
    vectors start = positions_of(actor);
    run_for(seconds);
    vectors right = positions_of(actor);
    vectors right_velocities = velocities_of(actor);
    expect_at_least(largest_difference(right, start), 0.05);

    restart();
    actor = make(far);
    run_for(seconds);
    vectors found = positions_of(actor);
    for (uint32_t k = 0; k < found.count; k++) {
        expect_vector(sub(found.at[k], far), right.at[k], 0.0015);
    }
    expect_at_most(largest_difference(velocities_of(actor), right_velocities), 0.01);
}

static weft_actor drifting_grain(dvec3 at) {
    set_gravity(ZERO);
    return throw_grain(at, 0.05, V(0.008, -0.004, 0.002));
}

Test(far_from_the_origin, a_drift_too_slow_for_a_float_to_see_in_one_step) {
    expect_same_far_away(drifting_grain, 10);
}

static weft_actor swinging_cloth(dvec3 at, float stiffness) {
    weft_cloth_def def = sheet_def(at, 1, 8);
    def.stretch_stiffness = stiffness;
    def.bend_stiffness = 1e-3F;
    weft_actor cloth = add_cloth(def);
    SET_ACTOR(cloth, internal_damping, 5);
    pin_first(cloth, 8);
    return cloth;
}

static weft_actor rigid_cloth(dvec3 at) {
    return swinging_cloth(at, WEFT_RIGID);
}

static weft_actor elastic_cloth(dvec3 at) {
    return swinging_cloth(at, 50);
}

Test(far_from_the_origin, a_rigid_cloth) {
    expect_same_far_away(rigid_cloth, 0.5);
}

Test(far_from_the_origin, an_elastic_cloth) {
    expect_same_far_away(elastic_cloth, 0.5);
}

static weft_actor stiff_rope(dvec3 at) {
    weft_rope_def def = rope_def(at, add(at, V(1, 0, 0.25)), 21);
    def.bend_stiffness = 1e-3F;
    return add_rope(def);
}

static weft_actor pinned_rope(dvec3 at) {
    weft_actor rope = stiff_rope(at);
    pin_one(rope, 0);
    return rope;
}

Test(far_from_the_origin, a_rope) {
    expect_same_far_away(pinned_rope, 0.4);
}

static weft_actor towed_rope(dvec3 at) {
    weft_actor rope = stiff_rope(at);
    weft_collider_def car = moving(sphere_def(0.05, add(at, V(-0.25, 0, 0))), V(-0.3, 0.1, 0));
    attach_first(rope, 2, add_collider(spinning(car, V(0, 1, 0))), WEFT_RIGID);
    return rope;
}

Test(far_from_the_origin, an_attachment) {
    expect_same_far_away(towed_rope, 0.4);
}

static weft_actor grains_on_moving_slopes(dvec3 at) {
    add_collider(moving(turned(box_def(V(1.5, 0.25, 4), at), V(1, 0, 0), 25), V(0.01, 0.02, 0)));
    add_collider(spinning(sphere_def(1, add(at, V(3, -0.875, 0))), V(0.2, 0, 0)));
    add_collider(turned(placed_at(cylinder_def(1, 0.25), add(at, V(6, 0, 0))), V(1, 0, 0), 10));
    const dvec3 starts[] = {add(at, V(0, 0.25, 0)), add(at, V(3, 0.25, 0)), add(at, V(6, 0.25, 0))};
    return add_grains(grains_def(starts, 3, 0.002));
}

Test(far_from_the_origin, contacts_with_friction) {
    expect_same_far_away(grains_on_moving_slopes, 1);
}
