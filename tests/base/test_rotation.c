#include "base/portable_math.h"
#include "base/rotation.h"
#include "tests/support/support.h"

static dvec3 by_rodrigues(dvec3 axis, double angle, dvec3 point) {
    dvec3 in_plane = add_scaled(scaled(point, cos(angle)), cross(axis, point), sin(angle));
    return add_scaled(in_plane, axis, dot(axis, point) * (1 - cos(angle)));
}

static rotation random_turn(void) {
    return wf_rotation_from_quat(random_rotation());
}

Test(rotation, every_form_agrees_with_the_formula_of_rodrigues) {
    EACH_SEED(seed, 300) {
        dvec3 axis = random_direction();
        float degrees = (float)random_between(-1000, 1000);
        dvec3 right = by_rodrigues(axis, degrees * PI / 180, V(0, 1, 0));
        rotation turn = wf_rotation_from_vector(scaled(axis, degrees * PI / 180));
        expect_vector(rotated(turn, V(0, 1, 0)), right, 1e-13);
        expect_vector(widened(wf_rotation_to_matrix(turn).y), right, 1e-6);
        weft_quat quat = weft_rotation(rounded(scaled(axis, 37)), degrees);
        expect_vector(rotated(wf_rotation_from_quat(quat), V(0, 1, 0)), right, 1e-6);
    }
}

Test(rotation, a_bad_axis_or_angle_gives_the_zero_quaternion) {
    const weft_quat quats[] = {
        weft_rotation((vec3){0, 0, 0}, 30), weft_rotation((vec3){NAN, 1, 0}, 30),
        weft_rotation((vec3){INFINITY, 0, 0}, 30), weft_rotation((vec3){0, 1, 0}, NAN)};
    EACH_CASE(weft_quat, quat, quats) {
        cr_assert(quat->x == 0 && quat->y == 0 && quat->z == 0 && quat->w == 0);
    }
}

Test(rotation, its_vector_goes_the_short_way_round) {
    EACH_SEED(seed, 300) {
        dvec3 axis = random_direction();
        double angle = random_between(-10, 10);
        expect_vector(wf_rotation_to_vector(wf_rotation_from_vector(scaled(axis, angle))),
                      scaled(axis, remainder(angle, 2 * PI)), 1e-13);
    }
    expect_vector(wf_rotation_to_vector(wf_rotation_from_vector(ZERO)), ZERO, 0);
}

Test(rotation, composes_in_order_and_reverses) {
    EACH_SEED(seed, 100) {
        rotation first = random_turn();
        rotation second = random_turn();
        dvec3 point = random_point(1);
        expect_vector(rotated(wf_rotation_then(first, second), point),
                      rotated(second, rotated(first, point)), 1e-14);
        expect_vector(rotated(reversed(first), rotated(first, point)), point, 1e-14);
    }
}

Test(rotation, between_two_directions_is_the_smallest_even_for_opposites) {
    EACH_SEED(seed, 200) {
        dvec3 from = random_direction();
        dvec3 to = seed % 4 == 0 ? negated(from) : random_direction();
        rotation turn = wf_rotation_between(from, to);
        expect_vector(rotated(turn, from), to, 1e-12);
        expect_near(norm(wf_rotation_to_vector(turn)), atan2(norm(cross(from, to)), dot(from, to)),
                    1e-12);
    }
}

Test(rotation, a_pose_between_two_moves_and_turns_evenly) {
    EACH_SEED(seed, 100) {
        pose from = {V(1, 2, 3), random_turn()};
        dvec3 axis = random_direction();
        double angle = random_between(0, 2 * PI);
        pose to = {V(5, 2, 1),
                   wf_rotation_then(from.rotation, wf_rotation_from_vector(scaled(axis, angle)))};
        pose quarter = wf_pose_between(from, to, 0.25);
        expect_vector(quarter.position, V(2, 2, 2.5), 1e-15);
        expect_vector(
            rotated(quarter.rotation, V(1, 0, 0)),
            by_rodrigues(axis, remainder(angle, 2 * PI) / 4, rotated(from.rotation, V(1, 0, 0))),
            1e-13);
    }
}
