// Triangles that collide on both sides. The plane always comes from the nearest point of the whole
// mesh, since a triangle alone would kick a particle that slides onto it over an inner edge.
#include "collision/mesh_search.h"

// How far the end lies behind the plane at `point`, which was found with this much path left.
INLINE lanes depth_behind(const mesh_point *point, lanes reach, lanes3 motion, lanes left) {
    return reach - point->distance - dot(point->normal, sub(motion, point->motion)) * left;
}

INLINE void take_plane(touch *touch, mask where, const mesh_point *point, lanes depth) {
    touch->normal = choose3(where, point->normal, touch->normal);
    touch->depth = choose(where, depth, touch->depth);
    touch->surface_motion = choose3(where, point->motion, touch->surface_motion);
}

// A path is stopped only once it sinks a little deeper than it started, so one that slides along
// the surface meets nothing.
static void follow_path(const mesh_view *view, const sweep *sweep, const lanes3 *end,
                        const lanes3 *motion, mask in_doubt, touch *touch) {
    mesh_path path = {.start = sub(*end, *motion), .motion = *motion};
    mesh_point at_start;
    KERNEL(nearest_at_start)(view, &path.start, sweep->reach, in_doubt, &at_start);
    lanes clearance = choose(at_start.is_found, at_start.distance, sweep->reach);
    lanes overlap = sweep->reach - clearance;
    touch->overlap = only_if(overlap > sweep->tolerance, overlap);

    lanes margin = lesser(splat(sweep->tolerance), clearance / 4);
    path.radius = clearance - 2 * margin;
    path.slack = margin / 2;
    mesh_impact impact;
    mask is_stopped = KERNEL(first_impact)(view, &path, in_doubt, &impact);
    if (!any(is_stopped)) {
        return;
    }
    lanes left = 1 - impact.time;
    take_plane(touch, is_stopped, &impact.struck,
               depth_behind(&impact.struck, sweep->reach, *motion, left));
    // The nearest point may be of a wall that the path only runs along.
    lanes depth = depth_behind(&impact.nearest, sweep->reach, *motion, left);
    take_plane(touch, impact.nearest.is_found & (depth > overlap + margin), &impact.nearest, depth);
}

void KERNEL(sweep_triangles)(const shape *shape, const sweep *sweep, touch *touch) {
    mesh_view view = {.mesh = &shape->geometry->mesh, .part = sweep->part};
    lanes3 end = transformed_back(sweep->axes, sweep->end);
    lanes3 motion = transformed_back(sweep->axes, sweep->motion);
    lanes farthest = norm(motion) + view.mesh->travel * sweep->part.lapse;

    // Looking farther than the path needs leaves leeway for the push that follows.
    view.measures_next = sweep->tolerance < FLT_MAX; // no push follows a mere query
    mesh_point at_end;
    KERNEL(nearest_on_mesh)(&view, &end, sweep->reach + 1.5F * farthest, sweep->active, &at_end);
    touch->normal = at_end.normal;
    touch->depth = choose(at_end.is_found, sweep->reach - at_end.distance, splat(-1));
    touch->overlap = splat(0);
    touch->surface_motion = at_end.motion;
    // The plane at the end will do if the start lies in front of it, and in the same empty ball.
    mask in_doubt =
        at_end.is_found &
        ((farthest > at_end.distance) |
         (touch->depth + dot(at_end.normal, sub(motion, at_end.motion)) > sweep->tolerance));
    touch->leeway =
        only_if(at_end.is_found & unless(in_doubt),
                lesser(at_end.next_distance - sweep->reach, at_end.distance - farthest));
    if (any(in_doubt)) {
        view.measures_next = false;
        follow_path(&view, sweep, &end, &motion, in_doubt, touch);
    }
    touch->normal = transformed(sweep->axes, touch->normal);
    touch->surface_motion = transformed(sweep->axes, touch->surface_motion);
}

const shape_class KERNEL(mesh) = {SYMMETRY_NONE, NULL, KERNEL(sweep_triangles)};
