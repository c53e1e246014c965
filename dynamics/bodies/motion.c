// How one body moves.
#include "dynamics/bodies/body.h"

// A series serves for the small turns that nearly all are. The result is not normalised.
INLINE rotation turned_by(rotation start, dvec3 vector) {
    double squared = dot(vector, vector) / 4; // of half the angle
    if (squared > 0.01) {
        return followed_by(start, wf_rotation_from_vector(vector));
    }
    double sine_share = 1 - squared * (1.0 / 6 - squared * (1.0 / 120));
    double cosine = 1 - squared * (0.5 - squared * (1.0 / 24 - squared * (1.0 / 720)));
    return followed_by(start, (rotation){scaled(vector, sine_share / 2), cosine});
}

// One step of Newton's method is enough for a length so near to 1.
INLINE rotation renormalised(rotation turn) {
    double factor = (3 - dot(turn.axis, turn.axis) - turn.w * turn.w) / 2;
    return (rotation){scaled(turn.axis, factor), turn.w * factor};
}

static void update_inverse_inertia(body *body) {
    dmat3 axes = axes_of(body->now.pose.rotation);
    body->inverse_inertia = diagonal(0, 0, 0);
    if (body->is_planar) {
        body->inverse_inertia.z.z = 1 / tensor_from(axes, body->inertia).z.z;
        return;
    }
    for (int k = 0; k < 3; k++) {
        dvec3 axis = times(axes, body->principal.axes[k]);
        body->inverse_inertia = matrix_add_scaled(body->inverse_inertia, outer(axis, axis),
                                                  body->principal.inverse_moments[k]);
    }
}

void wf_body_rewind(body *body) {
    body->now = body->state;
    update_inverse_inertia(body);
}

// The part of free spin by which a principal axis differs from the middle one.
INLINE rotation spun_about(const body *body, rotation turn, int index, dvec3 momentum, double h) {
    const double *inverse_moments = body->principal.inverse_moments;
    double excess = inverse_moments[index] - inverse_moments[1];
    if (fabs(excess) < 1e-9 * inverse_moments[1]) {
        return turn;
    }
    dvec3 axis = rotated(turn, body->principal.axes[index]);
    return turned_by(turn, scaled(axis, dot(axis, momentum) * excess * h));
}

// The energy is split into parts whose motions are plain turns (McLachlan 1993). That keeps the
// angular momentum exactly, lets the energy drift nowhere, and is exact for a symmetric top.
static void spin_freely(body *body, double h, dvec3 correction) {
    rotation turn = body->now.pose.rotation;
    dvec3 momentum =
        rotated(turn, times(body->inertia, rotated(reversed(turn), body->now.angular_velocity)));
    turn = spun_about(body, turn, 2, momentum, h / 2);
    turn = spun_about(body, turn, 0, momentum, h);
    turn = spun_about(body, turn, 2, momentum, h / 2);
    turn = turned_by(turn, scaled(momentum, body->principal.inverse_moments[1] * h));
    // A correction carries the momentum along, or it would set a slender body spinning.
    rotation corrected = turned_by(NO_ROTATION, correction);
    body->now.pose.rotation = renormalised(followed_by(turn, corrected));
    update_inverse_inertia(body);
    body->now.angular_velocity = times(body->inverse_inertia, rotated(corrected, momentum));
}

void wf_body_drift(body *body, double h, dvec3 shift, dvec3 turn) {
    body_state *now = &body->now;
    now->pose.position = add(now->pose.position, add_scaled(shift, now->velocity, h));
    if (body->is_round) {
        now->pose.rotation =
            renormalised(turned_by(now->pose.rotation, add_scaled(turn, now->angular_velocity, h)));
    } else {
        spin_freely(body, h, turn);
    }
}

void wf_body_push(body *body, dvec3 impulse_h, dvec3 angular_impulse_h, double h) {
    body_state *now = &body->now;
    dvec3 shift = scaled(impulse_h, body->inverse_mass);
    shift.z = body->is_planar ? 0 : shift.z;
    dvec3 turn = times(body->inverse_inertia, angular_impulse_h);
    now->pose.position = add(now->pose.position, shift);
    now->pose.rotation = renormalised(turned_by(now->pose.rotation, turn));
    now->velocity = add_scaled(now->velocity, shift, 1 / h);
    now->angular_velocity = add_scaled(now->angular_velocity, turn, 1 / h);
    if (!body->is_round) {
        update_inverse_inertia(body);
    }
}
