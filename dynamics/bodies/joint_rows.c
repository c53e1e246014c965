// The equations of each type of joint.
#include "base/portable_math.h"
#include "dynamics/bodies/joint.h"

static const dvec3 world_axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

double wf_hinge_angle(rotation a, rotation b, double near) {
    rotation relative = followed_by(a, reversed(b));
    double angle = 2 * wf_atan2(relative.axis.z, relative.w);
    return angle + 2 * PI * floor((near - angle) / (2 * PI) + 0.5);
}

// How far turning will carry an anchor off its tangent in the substep. Allowing for that keeps a
// swing's energy, which projecting velocities alone would drain (Ryckaert et al. 1977).
static dvec3 curving_of(const joint_end *end, double h) {
    dvec3 turn = scaled(widened(xyz(end->arrival.angular)), h);
    return scaled(cross(turn, cross(turn, end->arm)), dot(turn, turn) < 0.1 ? 0.5 : 0);
}

// The share of an error to undo in a substep. A large one, as of a teleport, takes several.
static double easing_of(double error, double most_at_once) {
    return error > most_at_once ? MAX(most_at_once / error, 0.1) : 1;
}

static void add_linear_row(working_joint *work, const joint_end *ends, dvec3 direction,
                           double curving, double error, const step *step) {
    direction.z = step->is_planar ? 0 : direction.z;
    double h = (double)step->h;
    work->rows[work->row_count++] =
        (joint_row){.linear = direction,
                    .angular = {cross(ends[0].arm, direction), cross(ends[1].arm, direction)},
                    .targets = {-curving / h, -error / h}};
}

static void add_angular_row(working_joint *work, dvec3 axis, dvec3 error, const step *step) {
    if (step->is_planar && fabs(axis.z) < 1e-3) {
        axis = (dvec3){0, 0, 0}; // or rounding would make it a row about z
    }
    double undone = dot(axis, error) * easing_of(norm(error), 0.02);
    work->rows[work->row_count++] =
        (joint_row){.angular = {axis, axis}, .targets = {0, -undone / (double)step->h}};
}

static void keep_distance(working_joint *work, const joint_end *ends, double length, dvec3 curving,
                          const step *step) {
    dvec3 apart = sub(ends[0].mount.position, ends[1].mount.position);
    dvec3 direction = unit_or(apart, world_axes[1]);
    vec3 velocity = sub(motion_at(&ends[0].arrival, rounded(ends[0].arm)),
                        motion_at(&ends[1].arrival, rounded(ends[1].arm)));
    double sideways = norm(cross(widened(velocity), direction)) * (double)step->h;
    double swinging = sideways < 0.3 * length ? sideways * sideways / (2 * length) : 0;
    double error = norm(apart) - length;
    add_linear_row(work, ends, direction, dot(curving, direction) + swinging,
                   error * easing_of(fabs(error), (double)(step->max_depenetration * step->h)),
                   step);
}

static void keep_together(working_joint *work, const joint_end *ends, dvec3 curving,
                          const step *step) {
    dvec3 apart = sub(ends[0].mount.position, ends[1].mount.position);
    double share = easing_of(norm(apart), (double)(step->max_depenetration * step->h));
    for (int k = 0; k < 3; k++) {
        add_linear_row(work, ends, world_axes[k], dot(curving, world_axes[k]),
                       dot(apart, world_axes[k]) * share, step);
    }
}

static void keep_aligned(working_joint *work, const joint_end *ends, const step *step) {
    rotation off = followed_by(reversed(ends[1].mount.rotation), ends[0].mount.rotation);
    for (int k = 0; k < 3; k++) {
        add_angular_row(work, world_axes[k], scaled(off.axis, off.w < 0 ? -2 : 2), step);
    }
}

static void keep_on_axis(working_joint *work, const joint_end *ends, const step *step) {
    dmat3 axes = axes_of(ends[1].mount.rotation);
    dvec3 error = cross(axes.z, rotated(ends[0].mount.rotation, world_axes[2]));
    add_angular_row(work, axes.x, error, step);
    add_angular_row(work, axes.y, error, step);
    add_angular_row(work, axes.z, (dvec3){0, 0, 0}, step);
    work->state.angle =
        wf_hinge_angle(ends[0].mount.rotation, ends[1].mount.rotation, work->state.angle);
}

// The last impulses are no guide once an arm or the axis has swung far, and starting from them
// would whip a light link ever faster. A wheel's spin swings neither.
static void fade_impulses(working_joint *work, const weft_joint_def *def, const joint_end *ends,
                          double h) {
    const double trusted = 0.04; // rad in a substep
    double swing = 0;
    for (int side = 0; side < 2; side++) {
        dvec3 turn = scaled(widened(xyz(ends[side].arrival.angular)), h);
        dvec3 arm = ends[side].arm;
        dvec3 axis = rotated(ends[side].mount.rotation, world_axes[2]);
        bool is_wheel = def->type == WEFT_JOINT_HINGE &&
                        norm(cross(arm, axis)) <= 1e-3 * (norm(arm) + ends[side].size);
        swing = MAX(swing, norm(is_wheel ? cross(turn, axis) : turn));
    }
    for (int k = 0; k < MOST_JOINT_ROWS && swing > trusted; k++) {
        work->state.impulses[k] *= MAX(2 - swing / trusted, 0);
    }
}

void wf_joint_prepare(working_joint *work, const weft_joint_def *def, const joint_end *ends,
                      const step *step) {
    double h = (double)step->h;
    dvec3 curving = sub(curving_of(&ends[0], h), curving_of(&ends[1], h));
    fade_impulses(work, def, ends, h);
    work->row_count = 0;
    if (def->type == WEFT_JOINT_DISTANCE) {
        keep_distance(work, ends, (double)def->length, curving, step);
    } else {
        keep_together(work, ends, curving, step);
    }
    if (def->type == WEFT_JOINT_FIXED) {
        keep_aligned(work, ends, step);
    } else if (def->type == WEFT_JOINT_HINGE) {
        keep_on_axis(work, ends, step);
    }
    wf_joint_factor(work, ends);
}
