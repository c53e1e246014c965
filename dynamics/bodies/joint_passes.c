// Takes the joints of the simulated bodies through a step.
#include "dynamics/bodies/passes.h"

static uint32_t mover_of(const body_set *set, uint32_t index) {
    const body *body = if_simulated(set, index);
    return body == NULL ? STILL_MOVER : body->mover;
}

static bool enlist(body_set *set, uint32_t index) {
    const joint *joint = joint_at(set, index);
    uint32_t place = set->working_joints.count;
    if (!RESERVE(set->heap, &set->working_joints, place + 1) ||
        !RESERVE(set->heap, &set->joint_order.links, place + 1) ||
        !RESERVE(set->heap, &set->broken, place + 1)) {
        return false;
    }
    working_joint *work = &set->working_joints.items[place];
    work->index = index;
    work->state = joint->state;
    work->impulse = work->angular_impulse = (dvec3){0, 0, 0};
    set->joint_order.links.items[place] =
        (link){{mover_of(set, joint->bodies[0]), mover_of(set, joint->bodies[1])}, true, 0};
    set->working_joints.count = set->joint_order.links.count = place + 1;
    return true;
}

bool wf_begin_joints(body_set *set) {
    set->working_joints.count = set->joint_order.links.count = 0;
    for (uint32_t k = 0; k < set->simulated.count; k++) {
        uint32_t own = set->simulated.items[k];
        EACH_JOINT_OF (index, set, own) {
            uint32_t first = joint_at(set, index)->bodies[0];
            if ((first == own || if_simulated(set, first) == NULL) && !enlist(set, index)) {
                return false;
            }
        }
    }
    return wf_schedule_links(&set->joint_order, set->heap, set->simulated.count);
}

static joint_end end_of(const body_set *set, const joint *joint, int side) {
    const body *body = if_simulated(set, joint->bodies[side]);
    if (body == NULL) {
        return (joint_end){.mount = wf_mount_of(set, joint, side)};
    }
    pose mount = carried_pose(body, body->now.pose, joint->mounts[side]);
    return (joint_end){.mount = mount,
                       .arm = sub(mount.position, body->now.pose.position),
                       .arrival = set->movers.items[body->mover].arrival,
                       .size = (double)body->size,
                       .inverse_mass = body->inverse_mass,
                       .inverse_inertia = body->inverse_inertia};
}

void wf_sweep_joints(body_set *set, sweep_kind kind, uint32_t first_block, uint32_t end_block) {
    for (uint32_t k = first_block * BLOCK; k < end_block * BLOCK; k++) {
        uint32_t place = set->joint_order.order.items[k];
        if (place == NO_ITEM) {
            continue;
        }
        working_joint *work = &set->working_joints.items[place];
        const joint *joint = joint_at(set, work->index);
        if (kind == SWEEP_PREPARE) {
            const joint_end ends[] = {end_of(set, joint, 0), end_of(set, joint, 1)};
            wf_joint_prepare(work, &joint->def, ends, set->step);
        } else {
            const uint32_t *movers = set->joint_order.links.items[place].movers;
            mover *ends[] = {&set->movers.items[movers[0]], &set->movers.items[movers[1]]};
            wf_joint_sweep(work, &joint->def, ends, kind, (double)set->step->h);
        }
    }
}

void wf_tally_joint(body_set *set, uint32_t item) {
    wf_joint_end_substep(&set->working_joints.items[item]);
}

void wf_commit_joints(body_set *set) {
    double per_dt = 1 / set->step->time.dt;
    for (uint32_t k = 0; k < set->working_joints.count; k++) {
        const working_joint *work = &set->working_joints.items[k];
        joint *joint = joint_at(set, work->index);
        joint->state = work->state;
        joint->force = rounded(scaled(work->impulse, per_dt));
        joint->torque = rounded(scaled(work->angular_impulse, per_dt));
        if (norm(joint->force) > joint->def.break_force) {
            set->broken.items[set->broken.count++] = work->index;
        }
    }
}
