#include "collision/queries/kernels.h"

#include "collision/queries/probe.h"
#include "collision/sweep.h"
#include "collision/triangle_lanes.h"

static mask lanes_below(uint32_t count, uint32_t lane) {
    return mask_from_bits(((1U << count) - 1) >> lane);
}

// --- Simplices ---

// One copy serves the several calls below.
static triangle_point nearest_to_point(const corners *triangle, lanes3 point) {
    return nearest_on_triangle(point, *triangle);
}

// The weights are those of the side's two ends.
static triangle_point nearest_on_side(lanes3 from, lanes3 to, lanes3 start, lanes3 axis) {
    lanes3 side = sub(to, from);
    lanes shares[2];
    closest_between_segments(side, axis, sub(start, from), shares);
    lanes3 offset = add_scaled(add_scaled(sub(start, from), axis, shares[1]), side, -shares[0]);
    return point_with_offset(1 - shares[0], shares[0], offset);
}

// A segment is nearest at one of its ends, where it pierces the plane, or beside a side.
static triangle_point nearest_to_segment(const corners *triangle, lanes3 face, lanes3 start,
                                         vec3 probe_axis) {
    triangle_point nearest = nearest_to_point(triangle, start);
    if (dot(probe_axis, probe_axis) == 0) {
        return nearest;
    }
    lanes3 axis = splat3(probe_axis);
    lanes rise = dot(axis, face);
    lanes piercing = share_of(dot(sub(triangle->a, start), face) * sign_of(rise), magnitude(rise));
    nearest = nearer_point(nearest, nearest_to_point(triangle, add(start, axis)));
    nearest = nearer_point(nearest, nearest_to_point(triangle, add_scaled(start, axis, piercing)));

    triangle_point on_ba = nearest_on_side(triangle->b, triangle->a, start, axis);
    triangle_point on_ac = nearest_on_side(triangle->a, triangle->c, start, axis);
    triangle_point on_bc = nearest_on_side(triangle->b, triangle->c, start, axis);
    on_ba.weight_c = on_ac.weight_b = splat(0);
    return nearer_point(nearer_point(nearest, on_ba), nearer_point(on_ac, on_bc));
}

// Conservative advancement, as in sweep.h. A probe that is not cast stays where it is.
static void probe_vector(probed_block *block, uint32_t lane) {
    const corners triangle = {load3(block->corners[0], lane), load3(block->corners[1], lane),
                              load3(block->corners[2], lane)};
    bool is_cast = dot(block->direction, block->direction) > 0;
    lanes3 direction = splat3(block->direction);
    lanes3 face = normal_of_sides(sub(triangle.b, triangle.a), sub(triangle.c, triangle.a));
    lanes size = greater(norm(triangle.a), greater(norm(triangle.b), norm(triangle.c)));
    lanes tolerance = ROUNDING_SHARE * (size + norm(block->axis) + block->reach);

    mask searching = lanes_below(block->count, lane);
    lanes room = load(&block->room[lane]);
    lanes travel = splat(0);
    triangle_point nearest;
    lanes apart;
    for (int advance = 0; advance == 0 || any(searching); advance++) {
        nearest = nearest_to_segment(&triangle, face, scaled(direction, travel), block->axis);
        apart = root(nearest.distance_squared);
        lanes gap = apart - block->reach;
        lanes closing = -dot(nearest.offset, direction) / (apart + TINY);
        mask may_go_on = splat((float)advance) < MOST_CAST_ADVANCES;
        searching &= may_go_on & (gap > tolerance) & (closing * (room - travel) >= gap);
        travel += only_if(searching, gap / closing);
    }

    // An offset that rounding could have made has no direction of its own.
    lanes3 facing = scaled(face, sign_of(-dot(face, direction)));
    vec3 fallback = is_cast ? negated(block->direction) : (vec3){0, 1, 0};
    store3(block->normal, lane,
           away_from_point(choose3(apart > tolerance, nearest.offset, facing), fallback).normal);
    store(&block->weights[0][lane], nearest.weight_b);
    store(&block->weights[1][lane], nearest.weight_c);
    lanes gap = only_if(apart > tolerance, apart) - block->reach;
    store(&block->distance[lane],
          is_cast ? choose(gap <= tolerance, travel, splat(INFINITY)) : gap);
}

static void probe_simplices(probed_block *block) {
    for (uint32_t lane = 0; lane < block->count; lane += LANES) {
        probe_vector(block, lane);
    }
}

// --- Shapes ---

static void sample_shape(const collider *collider, const mat3 *axes, shape_samples *samples) {
    for (uint32_t lane = 0; lane < samples->count; lane += LANES) {
        const sweep at_rest = {.end = load3(samples->points, lane),
                               .active = lanes_below(samples->count, lane),
                               .tolerance = FLT_MAX,
                               .axes = axes};
        touch touch;
        KERNEL(shapes)[collider->def.shape]->sweep(&collider->shape, &at_rest, &touch);
        store(&samples->distance[lane], -touch.depth);
        store3(samples->normal, lane, touch.normal);
    }
}

const query_kernels KERNEL(queries) = {probe_simplices, sample_shape};
