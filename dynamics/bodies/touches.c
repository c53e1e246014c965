// What the bodies' colliders touched in a step.
#include "dynamics/bodies/passes.h"

static vec3 velocity_at_start(const body_set *set, uint32_t index, vec3 arm) {
    const collider *collider = collider_at(set->colliders, index);
    if (collider->is_carried) {
        const body_state *state = &body_at(set, collider->body)->state;
        return rounded(add(state->velocity, cross(state->angular_velocity, widened(arm))));
    }
    const frame *frame = frame_of(set->colliders, collider, 0);
    vec3 motion = add_scaled(frame->shift, frame->turn.x, arm.x);
    motion = add_scaled(add_scaled(motion, frame->turn.y, arm.y), frame->turn.z, arm.z);
    return scaled(motion, 1 / set->step->h);
}

static body_touch touch_of(const body_set *set, const solid_pair *pair) {
    const meeting *meeting = &pair->meeting;
    bool is_swapped = pair->colliders[0] > pair->colliders[1];
    float sign = is_swapped ? -1 : 1;
    // With several patches, the normal is that of their whole push.
    float push = norm(meeting->push);
    vec3 normal = push > 0 ? scaled(meeting->push, 1 / push) : meeting->normal;
    vec3 velocity = sub(velocity_at_start(set, pair->colliders[0], meeting->arms[0]),
                        velocity_at_start(set, pair->colliders[1], meeting->arms[1]));
    return (body_touch){
        .a = pair->colliders[is_swapped],
        .b = pair->colliders[!is_swapped],
        .is_touching = meeting->is_touching,
        .point = add_scaled(meeting->point, meeting->normal, is_swapped ? -meeting->distance : 0),
        .normal = scaled(normal, sign),
        .distance = meeting->distance,
        .relative_velocity = scaled(velocity, sign),
        .friction = pair->material.friction,
        .restitution = pair->material.restitution,
        .normal_impulse = push,
        .tangent_impulse = scaled(meeting->drag, sign),
    };
}

void wf_list_touches(body_set *set) {
    for (uint32_t k = 0; k < set->contacts.pairs.count; k++) {
        const solid_pair *pair = &set->contacts.pairs.items[k];
        if (pair->meeting.distance < FLT_MAX) {
            set->touches.items[set->touches.count++] = touch_of(set, pair);
        }
    }
}
