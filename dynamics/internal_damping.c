// Damps each particle's velocity towards the actor's rigid motion, which keeps its linear and
// angular momentum (Müller et al. 2007, section 3.5). It acts once in a step.
#include "base/portable_math.h"
#include "dynamics/tile_kernels.h"

enum { SUMS = sizeof(momenta) / sizeof(float) };

INLINE lanes3 offsets_from_first(const tile *tile, uint32_t block, uint32_t lane) {
    const particles *at = &tile->particles;
    quads bases = quads_sub(quads_load(at->position + block, lane), quads_splat(at->position));
    return xyz_of(quads_add(bases, quads_load(at->displacement + block, lane)));
}

void KERNEL(measure_momenta)(const tile *tile, uint32_t substep) {
    (void)substep;
    if (tile->assembly->internal_damping == 0) {
        return;
    }
    const particles *at = &tile->particles;
    // Each lane of a block has its own sums, so that their order does not depend on LANES.
    float sums[SUMS][BLOCK] = {{0}};
    EACH_IN_TILE (block, lane, tile) {
        lanes inverse_mass = w_of(quads_load(at->displacement + block, lane));
        lanes mass = only_if(inverse_mass > 0, 1 / inverse_mass);
        lanes3 x = offsets_from_first(tile, block, lane);
        lanes3 moment = scaled(x, mass);
        lanes3 linear = scaled(xyz_of(quads_load(at->velocity + block, lane)), mass);
        lanes3 angular = cross(x, linear);
        const lanes terms[SUMS] = {mass,           moment.x,       moment.y,       moment.z,
                                   linear.x,       linear.y,       linear.z,       angular.x,
                                   angular.y,      angular.z,      moment.x * x.x, moment.y * x.y,
                                   moment.z * x.z, moment.x * x.y, moment.y * x.z, moment.z * x.x};
        for (int sum = 0; sum < SUMS; sum++) {
            store(&sums[sum][lane], load(&sums[sum][lane]) + terms[sum]);
        }
    }
    float totals[SUMS] = {0};
    for (int sum = 0; sum < SUMS; sum++) {
        for (int lane = 0; lane < BLOCK; lane++) {
            totals[sum] += sums[sum][lane];
        }
    }
    memcpy(&tile->assembly->tiles[tile->index].momenta, totals, sizeof totals);
}

typedef struct rigid_motion {
    dvec3 centre, velocity, spin;
} rigid_motion;

static rigid_motion rigid_motion_of(const assembly *assembly) {
    double mass = 1e-60;
    dvec3 moment = {0, 0, 0};
    dvec3 linear = moment;
    dvec3 angular = moment;
    dvec3 squares = moment;
    dvec3 products = moment;
    for (uint32_t k = 0; k < tile_count(assembly->tiling); k++) {
        const momenta *tile = &assembly->tiles[k].momenta;
        mass += (double)tile->mass;
        moment = add(moment, widened(tile->moment));
        linear = add(linear, widened(tile->linear));
        angular = add(angular, widened(tile->angular));
        squares = add(squares, widened(tile->squares));
        products = add(products, widened(tile->products));
    }
    // A straight rope has no inertia about its length, but for rounding: `floor` stands in for it.
    double floor = 1e-6 * (squares.x + squares.y + squares.z) + 1e-60;
    dvec3 c = scaled(moment, 1 / mass);
    angular = sub(angular, cross(c, linear));
    squares = sub(squares, (dvec3){moment.x * c.x, moment.y * c.y, moment.z * c.z});
    products = sub(products, (dvec3){moment.x * c.y, moment.y * c.z, moment.z * c.x});

    dvec3 x = {squares.y + squares.z + floor, -products.x, -products.z};
    dvec3 y = {-products.x, squares.z + squares.x + floor, -products.y};
    dvec3 z = {-products.z, -products.y, squares.x + squares.y + floor};
    dvec3 spin = {dot(cross(y, z), angular), dot(cross(z, x), angular), dot(cross(x, y), angular)};
    return (rigid_motion){c, scaled(linear, 1 / mass), scaled(spin, 1 / dot(x, cross(y, z)))};
}

void KERNEL(damp_deformation)(const tile *tile, uint32_t substep) {
    (void)substep;
    if (tile->assembly->internal_damping == 0) {
        return;
    }
    const particles *at = &tile->particles;
    rigid_motion rigid = rigid_motion_of(tile->assembly);
    lanes3 centre = splat3(rounded(rigid.centre));
    lanes3 drift = splat3(rounded(rigid.velocity));
    lanes3 spin = splat3(rounded(rigid.spin));
    double exponent = (double)tile->assembly->internal_damping * tile->step->time.dt;
    lanes lost = splat((float)(1 - wf_decay(exponent)));
    EACH_IN_TILE (block, lane, tile) {
        mask is_free = w_of(quads_load(at->displacement + block, lane)) > 0;
        lanes3 velocity = xyz_of(quads_load(at->velocity + block, lane));
        lanes3 target = add(drift, cross(spin, sub(offsets_from_first(tile, block, lane), centre)));
        velocity = add_scaled(velocity, sub(target, velocity), only_if(is_free, lost));
        quads_store(at->velocity + block, lane, quads_of(velocity, splat(0)));
    }
}
