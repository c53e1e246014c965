// Symplectic Euler with substeps (Macklin et al. 2019). It works on quads as they lie in memory.
#include "dynamics/tile_kernels.h"

// Adds what constraints did to the velocity, rather than deriving it from two displacements. A free
// particle's is then exact, however small a substep's gravity is beside its displacement.
INLINE quads corrected_velocity(quads velocity, quads previous, quads displacement, float h) {
    quads predicted = quads_add(previous, quads_scaled(velocity, h));
    return quads_add(velocity, quads_scaled(quads_sub(displacement, predicted), 1 / h));
}

// The velocity will be (displacement - previous)/h, so a kick moves the start.
static void take_kicks(const tile *tile) {
    tile_state *state = &tile->assembly->tiles[tile->index];
    if (state->has_kicks || tile->step->pairs_may_kick || has_surface(tile->assembly)) {
        const particles at = tile->particles;
        EACH_IN_TILE (block, lane, tile) {
            quads_store(at.previous + block, lane,
                        quads_sub(quads_load(at.previous + block, lane),
                                  quads_load(at.kick + block, lane)));
            quads_store(at.kick + block, lane, quads_splat(&(quad){0}));
        }
        state->has_kicks = false;
    }
}

INLINE quads only_if_free(quads inverse_masses, quads values) {
    UNROLLED
    for (int row = 0; row < 4; row++) {
        values.row[row] = only_if(inverse_masses.row[row] > 0, values.row[row]);
    }
    return values;
}

INLINE void integrate(const tile *tile, bool ends_a_substep, bool has_forces) {
    const particles at = tile->particles;
    const float h = tile->step->h;
    const float decay = tile->step->decay;
    const quad fall = quad_of(scaled(tile->step->gravity, tile->assembly->gravity_scale * h), 0);
    EACH_IN_TILE (block, lane, tile) {
        quads displacement = quads_load(at.displacement + block, lane);
        quads velocity = quads_load(at.velocity + block, lane);
        if (ends_a_substep) {
            velocity = corrected_velocity(velocity, quads_load(at.previous + block, lane),
                                          displacement, h);
        }
        // Damping comes before gravity, so that it changes nothing at rest.
        quads inverse_masses = spread_w(displacement);
        velocity = quads_add(quads_scaled(velocity, decay),
                             only_if_free(inverse_masses, quads_splat(&fall)));
        if (has_forces) {
            quads impulse = quads_scaled(quads_load(at.force + block, lane), h);
            velocity = quads_add(velocity, quads_mul(impulse, inverse_masses));
        }
        quads_store(at.previous + block, lane, displacement);
        quads_store(at.velocity + block, lane, velocity);
        quads_store(at.displacement + block, lane,
                    quads_add(displacement, quads_scaled(velocity, h)));
    }
}

void KERNEL(integrate)(const tile *tile, uint32_t substep) {
    take_kicks(tile);
    bool has_forces = tile->assembly->tiles[tile->index].has_forces;
    if (substep > 0 && !has_forces) {
        integrate(tile, true, false);
    } else {
        integrate(tile, substep > 0, has_forces);
    }
}

void KERNEL(flatten)(const tile *tile, uint32_t substep) {
    (void)substep;
    const particles at = tile->particles;
    const quad without_z = {1, 1, 0, 1};
    EACH_IN_TILE (block, lane, tile) {
        quads_store(at.displacement + block, lane,
                    quads_mul(quads_load(at.displacement + block, lane), quads_splat(&without_z)));
        quads_store(at.velocity + block, lane,
                    quads_mul(quads_load(at.velocity + block, lane), quads_splat(&without_z)));
    }
}

void KERNEL(commit)(const tile *tile, uint32_t substep) {
    (void)substep;
    const particles at = tile->particles;
    const float h = tile->step->h;
    const quad without_w = {1, 1, 1, 0};
    take_kicks(tile);
    tile->assembly->tiles[tile->index].is_committed = true;
    EACH_IN_TILE (block, lane, tile) {
        quads displacement = quads_load(at.displacement + block, lane);
        quads_store(at.velocity + block, lane,
                    corrected_velocity(quads_load(at.velocity + block, lane),
                                       quads_load(at.previous + block, lane), displacement, h));
        quads position = quads_load(at.position + block, lane);
        quads_store(at.previous + block, lane, position);
        quads before = quads_mul(position, quads_splat(&without_w));
        quads after = quads_add(before, quads_mul(displacement, quads_splat(&without_w)));
        quads_store(at.position + block, lane, after);
        quads_store(at.displacement + block, lane,
                    quads_sub(displacement, quads_sub(after, before)));
    }
}
