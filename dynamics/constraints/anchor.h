// Where a particle is from its anchor, for kinds whose parameters start with one. For kernels only.
#ifndef WEFT_DYNAMICS_CONSTRAINTS_ANCHOR_H
#define WEFT_DYNAMICS_CONSTRAINTS_ANCHOR_H

#include "dynamics/constraints/span.h"

// The collider that carries a span's anchors, or null for pins.
INLINE const collider *carrier_of(const projection *projection, span span) {
    uint32_t index = 0;
    span.at = span.begin;
    memcpy(&index, ROW(span, anchor, collider), sizeof index);
    return index == NO_COLLIDER ? NULL : collider_at(projection->tile->step->colliders, index);
}

// From the anchor's base to the particle's.
INLINE lanes3 anchor_base_offset(const projection *projection, span span, const collider *carrier) {
    quads position = fetch(span, span.position, 0);
    if (carrier != NULL) {
        return sub(xyz_of(position), splat3(carrier->base));
    }
    uint32_t pins[LANES];
    memcpy(pins, ROW(span, anchor, source), sizeof pins);
    quads bases = quads_sub(position, quads_gather(span.position, pins));
    return xyz_of(quads_sub(bases, quads_gather(projection->tile->particles.displacement, pins)));
}

INLINE const frame *carrier_frame(const projection *projection, const collider *carrier) {
    return carrier == NULL
               ? NULL
               : frame_of(projection->tile->step->colliders, carrier, projection->substep);
}

INLINE lanes3 offset_from_anchor(span span, const frame *frame, lanes3 base_offset,
                                 quads particle) {
    if (frame == NULL) {
        return add(base_offset, xyz_of(particle));
    }
    lanes3 local = {PARAMETER(span, anchor, local.x), PARAMETER(span, anchor, local.y),
                    PARAMETER(span, anchor, local.z)};
    return add(sub(base_offset, transformed(&frame->axes, local)),
               sub(xyz_of(particle), splat3(frame->offset)));
}

// The mean force on the collider: it starts each step at zero, and takes each `impulse`'s reaction.
INLINE void clear_carrier_force(const projection *projection, span span) {
    for (size_t axis = 0; axis < 3; axis++) {
        store(projection->set->force + axis * span.capacity + span.at, splat(0));
    }
}

INLINE void add_carrier_force(const projection *projection, span span, lanes3 impulse) {
    const lanes parts[] = {impulse.x, impulse.y, impulse.z};
    UNROLLED
    for (size_t axis = 0; axis < 3; axis++) {
        float *force = projection->set->force + axis * span.capacity + span.at;
        store(force, load(force) - parts[axis] * span.to_mean_force);
    }
}

#endif
