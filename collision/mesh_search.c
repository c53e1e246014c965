#include "collision/mesh_search.h"

#include "collision/mesh_walk.h"

// --- The mesh at a time, which is a share of the step and may differ from lane to lane ---

// In this form rounding keeps a blended vertex within its blended box.
INLINE lanes3 between(lanes3 now, lanes3 next, lanes time) {
    return add_scaled(scaled(now, 1 - time), next, time);
}

INLINE corners corners_between(corners now, corners next, lanes time) {
    return (corners){between(now.a, next.a, time), between(now.b, next.b, time),
                     between(now.c, next.c, time)};
}

INLINE corners corner_motions(corners now, corners next, float lapse) {
    return (corners){scaled(sub(next.a, now.a), splat(lapse)),
                     scaled(sub(next.b, now.b), splat(lapse)),
                     scaled(sub(next.c, now.c), splat(lapse))};
}

INLINE corners splat_corners(const mesh_state *state, triangle triangle) {
    return (corners){splat3(state->vertices[triangle.corner[0]]),
                     splat3(state->vertices[triangle.corner[1]]),
                     splat3(state->vertices[triangle.corner[2]])};
}

INLINE lanes3 gather_corner(const triangle_mesh *mesh, const mesh_state *state,
                            const uint32_t *triangles, int corner) {
    static const uint32_t in_order[BLOCK] = {0, 1, 2, 3, 4, 5, 6, 7};
    quad vertices[LANES];
    for (uint32_t lane = 0; lane < LANES; lane++) {
        memcpy(&vertices[lane], &state->vertices[mesh->triangles[triangles[lane]].corner[corner]],
               sizeof(quad));
    }
    return xyz_of(quads_gather(vertices, in_order));
}

INLINE corners gather_corners(const triangle_mesh *mesh, const mesh_state *state,
                              const uint32_t *triangles) {
    return (corners){gather_corner(mesh, state, triangles, 0),
                     gather_corner(mesh, state, triangles, 1),
                     gather_corner(mesh, state, triangles, 2)};
}

typedef struct lane_box {
    lanes3 min, max;
} lane_box;

INLINE lane_box splat_box(const mesh_state *state, uint32_t node) {
    return (lane_box){splat3(state->nodes[node].bounds.min), splat3(state->nodes[node].bounds.max)};
}

INLINE lane_box box_at(const triangle_mesh *mesh, uint32_t node, lanes time) {
    lane_box now = splat_box(&mesh->now, node);
    lane_box next = splat_box(&mesh->next, node);
    return (lane_box){between(now.min, next.min, time), between(now.max, next.max, time)};
}

// --- Nearest points ---

typedef struct point_query {
    const triangle_mesh *mesh;
    bool deforms; // a constant wherever the walk is inlined
    lanes3 point;
    lanes time;
} point_query;

INLINE lanes distance_squared_to_box(const void *context, uint32_t node) {
    const point_query *query = context;
    lane_box box = query->deforms ? box_at(query->mesh, node, query->time)
                                  : splat_box(&query->mesh->now, node);
    lanes3 point = query->point;
    lanes3 within = {clamped(point.x, box.min.x, box.max.x), clamped(point.y, box.min.y, box.max.y),
                     clamped(point.z, box.min.z, box.max.z)};
    return dot(sub(point, within), sub(point, within));
}

INLINE lanes distance_squared_to_triangle(const void *context, uint32_t index, lanes of_box,
                                          lanes most) {
    (void)of_box;
    (void)most;
    const point_query *query = context;
    const triangle_mesh *mesh = query->mesh;
    corners triangle = splat_corners(&mesh->now, mesh->triangles[index]);
    if (query->deforms) {
        triangle = corners_between(triangle, splat_corners(&mesh->next, mesh->triangles[index]),
                                   query->time);
    }
    return nearest_on_triangle(query->point, triangle).distance_squared;
}

static void describe(const mesh_view *view, cheapest best, const lanes3 *point, lanes time,
                     mesh_point *described) {
    const triangle_mesh *mesh = view->mesh;
    described->is_found = best.rank < FLT_MAX;
    described->distance = splat(0);
    described->normal = described->motion = zero3();
    if (!any(described->is_found)) {
        return;
    }
    uint32_t triangles[LANES];
    triangles_of(best, triangles);
    corners triangle = gather_corners(mesh, &mesh->now, triangles);
    corners motions = {zero3(), zero3(), zero3()};
    if (mesh->deforms) {
        corners next = gather_corners(mesh, &mesh->next, triangles);
        motions = corner_motions(triangle, next, view->part.lapse);
        triangle = corners_between(triangle, next, time);
    }
    triangle_point nearest = nearest_on_triangle(*point, triangle);
    if (mesh->deforms) {
        described->motion = blended(motions, nearest);
    }
    // An offset that rounding could have made has no direction of its own.
    lanes3 ab = sub(triangle.b, triangle.a);
    lanes3 ac = sub(triangle.c, triangle.a);
    lanes rounding_squared = FLT_EPSILON * FLT_EPSILON * (dot(ab, ab) + dot(ac, ac));
    mask is_on_surface = nearest.distance_squared <= rounding_squared;
    lanes3 direction = nearest.offset;
    if (any(is_on_surface)) {
        direction = choose3(is_on_surface, normal_of_sides(ab, ac), direction);
    }
    described->normal = away_from_point(direction, (vec3){0, 1, 0}).normal;
    described->distance = root(nearest.distance_squared);
}

static void find_nearest(const mesh_view *view, const lanes3 *point, lanes time, lanes within,
                         mask active, mesh_point *nearest) {
    const triangle_mesh *mesh = view->mesh;
    cheapest best = cheapest_below(within * within, active & (within >= 0), view->measures_next);
    if (mesh->deforms) {
        best = walk_tree(mesh->now.nodes, view->root, &(point_query){mesh, true, *point, time},
                         distance_squared_to_box, distance_squared_to_triangle, best);
    } else {
        best = walk_tree(mesh->now.nodes, view->root, &(point_query){mesh, false, *point, time},
                         distance_squared_to_box, distance_squared_to_triangle, best);
    }
    describe(view, best, point, time, nearest);
    nearest->next_distance = root(magnitude(best.runner_up));
}

static float start_of(step_part part) {
    return part.end - part.lapse;
}

void KERNEL(nearest_on_mesh)(const mesh_view *view, const lanes3 *point, lanes within, mask active,
                             mesh_point *nearest) {
    find_nearest(view, point, splat(view->part.end), within, active, nearest);
}

void KERNEL(nearest_at_start)(const mesh_view *view, const lanes3 *point, lanes within, mask active,
                              mesh_point *nearest) {
    find_nearest(view, point, splat(start_of(view->part)), within, active, nearest);
}

// --- Impacts ---

#define NEVER FLT_MAX

typedef struct path_query {
    const mesh_view *view;
    const mesh_path *path;
    lanes3 pace; // the time that the path takes for a metre along each axis
} path_query;

INLINE lanes pace_of(lanes motion) {
    return 1 / choose(magnitude(motion) < 1e-20F, splat(1e-20F), motion);
}

INLINE void pass_slab(lanes low, lanes high, lanes margin, lanes pace, lanes *enter, lanes *leave) {
    lanes at_low = (low - margin) * pace;
    lanes at_high = (high + margin) * pace;
    *enter = greater(*enter, lesser(at_low, at_high));
    *leave = lesser(*leave, greater(at_low, at_high));
}

INLINE lanes time_to_box(const void *context, uint32_t node) {
    const path_query *query = context;
    const mesh_view *view = query->view;
    lane_box box = splat_box(&view->mesh->now, node);
    if (view->mesh->deforms) {
        lane_box from = box_at(view->mesh, node, splat(start_of(view->part)));
        lane_box to = box_at(view->mesh, node, splat(view->part.end));
        box = (lane_box){lesser3(from.min, to.min), greater3(from.max, to.max)};
    }
    lanes3 low = sub(box.min, query->path->start);
    lanes3 high = sub(box.max, query->path->start);
    lanes margin = query->path->radius + query->path->slack;
    lanes enter = splat(0);
    lanes leave = splat(1);
    pass_slab(low.x, high.x, margin, query->pace.x, &enter, &leave);
    pass_slab(low.y, high.y, margin, query->pace.y, &enter, &leave);
    pass_slab(low.z, high.z, margin, query->pace.z, &enter, &leave);
    return choose(enter <= leave, enter, splat(NEVER));
}

// Conservative advancement, as for a convex shape. Another part of a deforming triangle may close
// faster than its nearest point, and no advance lets that part come more than halfway.
INLINE lanes time_to_triangle(const void *context, uint32_t index, lanes of_box, lanes most) {
    enum { MOST_ADVANCES = 64 };
    const path_query *query = context;
    const mesh_path *path = query->path;
    const triangle_mesh *mesh = query->view->mesh;
    step_part part = query->view->part;
    corners now = splat_corners(&mesh->now, mesh->triangles[index]);
    corners next = mesh->deforms ? splat_corners(&mesh->next, mesh->triangles[index]) : now;
    corners motions = corner_motions(now, next, part.lapse);

    mask searching = of_box <= most;
    lanes time = of_box;
    for (int advance = 0; advance < MOST_ADVANCES && any(searching); advance++) {
        corners triangle =
            mesh->deforms ? corners_between(now, next, start_of(part) + time * part.lapse) : now;
        triangle_point nearest =
            nearest_on_triangle(add_scaled(path->start, path->motion, time), triangle);
        surface away = away_from_point(nearest.offset, (vec3){0, 1, 0});
        lanes gap = away.distance - path->radius;
        lanes own = -dot(away.normal, path->motion);
        lanes closing = own + dot(away.normal, blended(motions, nearest));
        mask is_on_course = closing * (1 - time) > gap;
        lanes wait = choose(is_on_course, gap / closing, splat(NEVER));
        if (mesh->deforms) {
            lanes fastest =
                own + greater(dot(away.normal, motions.a),
                              greater(dot(away.normal, motions.b), dot(away.normal, motions.c)));
            wait = lesser(wait, greater(gap, away.distance / 2) / greater(fastest, splat(1e-20F)));
        }
        searching &= unless(is_on_course & (gap <= path->slack));
        time += only_if(searching, wait);
        searching &= time <= most;
    }
    return time;
}

mask KERNEL(first_impact)(const mesh_view *view, const mesh_path *path, mask active,
                          mesh_impact *impact) {
    path_query query = {
        view, path, {pace_of(path->motion.x), pace_of(path->motion.y), pace_of(path->motion.z)}};
    cheapest first = walk_tree(view->mesh->now.nodes, view->root, &query, time_to_box,
                               time_to_triangle, cheapest_below(splat(1), active, false));
    mask is_stopped = first.rank < FLT_MAX;
    if (any(is_stopped)) {
        impact->time = only_if(is_stopped, first.cost);
        lanes3 point = add_scaled(path->start, path->motion, impact->time);
        lanes time = start_of(view->part) + impact->time * view->part.lapse;
        describe(view, first, &point, time, &impact->struck);
        find_nearest(view, &point, time, impact->struck.distance, is_stopped, &impact->nearest);
    }
    return is_stopped;
}
