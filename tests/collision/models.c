#include "tests/collision/models.h"

#include <string.h>

model empty_model(uint32_t vertices, uint32_t triangles) {
    return (model){lasting(vertices, sizeof(weft_vec3)), lasting(triangles, sizeof(uint32_t[3])),
                   vertices, 0};
}

static void add_triangle(model *model, uint32_t a, uint32_t b, uint32_t c) {
    memcpy(model->triangles[model->triangle_count++], (uint32_t[]){a, b, c}, sizeof(uint32_t[3]));
}

static void add_grid_of_triangles(model *model, uint32_t first, uint32_t count) {
    for (uint32_t row = 0; row + 1 < count; row++) {
        for (uint32_t k = first + row * count; k + 1 < first + (row + 1) * count; k++) {
            add_triangle(model, k, k + count, k + count + 1);
            add_triangle(model, k, k + count + 1, k + 1);
        }
    }
}

model cube_model(double side, uint32_t cuts) {
    uint32_t count = cuts + 1;
    model cube = empty_model(6 * count * count, 12 * cuts * cuts);
    for (uint32_t face = 0, k = 0; face < 6; face++) {
        add_grid_of_triangles(&cube, k, count);
        for (uint32_t row = 0; row < count; row++) {
            for (uint32_t column = 0; column < count; column++) {
                double at[3];
                at[face % 3] = face < 3 ? 0.5 : -0.5;
                at[(face + 1) % 3] = (double)(face < 3 ? row : column) / cuts - 0.5;
                at[(face + 2) % 3] = (double)(face < 3 ? column : row) / cuts - 0.5;
                cube.vertices[k++] = rounded(V(at[0] * side, at[1] * side, at[2] * side));
            }
        }
    }
    return cube;
}

model ball_model(uint32_t cuts, double bumps) {
    model ball = cube_model(1, cuts);
    for (uint32_t k = 0; k < ball.vertex_count; k++) {
        dvec3 at = widened(ball.vertices[k]);
        at = scaled(at, 1 / norm(at));
        ball.vertices[k] = rounded(scaled(at, 1 + bumps * sin(5 * at.x) * sin(4 * at.y + at.z)));
    }
    // Of a cell's two diagonals, the one farther out makes a ridge.
    for (uint32_t k = 0; k < ball.triangle_count; k += 2) {
        uint32_t *one = ball.triangles[k];
        uint32_t *other = ball.triangles[k + 1];
        const weft_vec3 *at = ball.vertices;
        vec3 normal = cross(sub(at[one[1]], at[one[0]]), sub(at[one[2]], at[one[0]]));
        if (dot(normal, sub(at[other[2]], at[one[0]])) > 0) {
            one[2] = other[2];
            other[0] = one[1];
        }
    }
    return ball;
}

model ground_model(double side, uint32_t samples, double roughness) {
    model ground = empty_model(samples * samples, 2 * samples * samples);
    for (uint32_t row = 0, k = 0; row < samples; row++) {
        for (uint32_t column = 0; column < samples; column++) {
            ground.vertices[k++] =
                rounded(V((column / (samples - 1.0) - 0.5) * side, random_between(0, roughness),
                          (row / (samples - 1.0) - 0.5) * side));
        }
    }
    add_grid_of_triangles(&ground, 0, samples);
    return ground;
}

model funnel_model(uint32_t sides, double height, double radius) {
    model funnel = empty_model(sides + 1, sides);
    for (uint32_t k = 0; k < sides; k++) {
        double angle = 2 * acos(-1) * k / sides;
        funnel.vertices[k + 1] = rounded(V(radius * cos(angle), height, radius * sin(angle)));
        add_triangle(&funnel, 0, k + 1, (k + 1) % sides + 1);
    }
    return funnel;
}

model soup_model(uint32_t triangles) {
    model soup = empty_model(3 * triangles, triangles);
    for (uint32_t k = 0; k < triangles; k++) {
        dvec3 first = random_point(1);
        dvec3 side = random_point(k % 16 == 0 ? 0 : 0.4);
        double width = k % 2 == 0 ? pow(10, -random_between(1, 9)) : 0.4;
        dvec3 third = add_scaled(random_point(k % 8 == 0 ? 0 : width), side, random_between(-1, 2));
        soup.vertices[3 * k] = rounded(first);
        soup.vertices[3 * k + 1] = rounded(add(first, side));
        soup.vertices[3 * k + 2] = rounded(add(first, third));
        add_triangle(&soup, 3 * k, 3 * k + 1, 3 * k + 2);
    }
    return soup;
}

model joined(model first, model second) {
    model both = empty_model(first.vertex_count + second.vertex_count,
                             first.triangle_count + second.triangle_count);
    const model parts[] = {first, second};
    for (uint32_t part = 0, base = 0; part < 2; base += parts[part++].vertex_count) {
        memcpy(both.vertices + base, parts[part].vertices,
               parts[part].vertex_count * sizeof(weft_vec3));
        for (uint32_t k = 0; k < parts[part].triangle_count; k++) {
            const uint32_t *corner = parts[part].triangles[k];
            add_triangle(&both, base + corner[0], base + corner[1], base + corner[2]);
        }
    }
    return both;
}

model shifted(model original, dvec3 shift) {
    model copy = joined(original, empty_model(0, 0));
    for (uint32_t k = 0; k < copy.vertex_count; k++) {
        copy.vertices[k] = add(copy.vertices[k], rounded(shift));
    }
    return copy;
}

// --- Geometry ---

static weft_status try_heightfield(model ground, weft_geometry *geometry) {
    weft_heightfield_def def;
    weft_heightfield_def_init(&def);
    def.heights = &ground.vertices->y;
    def.height_stride = sizeof(weft_vec3);
    def.count[0] = def.count[1] = (uint32_t)lround(sqrt(ground.vertex_count));
    def.size[0] = def.size[1] = -2 * ground.vertices->x;
    return weft_heightfield_create(the_solver, &def, geometry);
}

weft_status try_geometry(weft_shape shape, model model, weft_geometry *geometry) {
    if (shape == WEFT_SHAPE_CONVEX) {
        weft_convex_def def;
        weft_convex_def_init(&def);
        GIVE_MODEL(def, model);
        return weft_convex_create(the_solver, &def, geometry);
    }
    if (shape == WEFT_SHAPE_MESH) {
        weft_mesh_def def;
        weft_mesh_def_init(&def);
        GIVE_MODEL(def, model);
        def.deformable = true;
        return weft_mesh_create(the_solver, &def, geometry);
    }
    if (shape == WEFT_SHAPE_SDF) {
        weft_sdf_def def;
        weft_sdf_def_init(&def);
        GIVE_MODEL(def, model);
        def.resolution = TEST_RESOLUTION;
        return weft_sdf_create(the_solver, &def, geometry);
    }
    return try_heightfield(model, geometry);
}

weft_collider_def model_def(weft_shape shape, model model) {
    weft_collider_def def = plane_def();
    def.shape = shape;
    OK(try_geometry(shape, model, &def.geometry));
    return def;
}

// --- Answers ---

static dvec3 vertex_of(model model, uint32_t triangle, uint32_t corner) {
    return widened(model.vertices[model.triangles[triangle][corner % 3]]);
}

static dvec3 normal_at(model model, uint32_t triangle) {
    dvec3 first = vertex_of(model, triangle, 0);
    return cross(sub(vertex_of(model, triangle, 1), first),
                 sub(vertex_of(model, triangle, 2), first));
}

// For a point in the triangle's plane.
static bool covers(model model, uint32_t triangle, dvec3 point) {
    bool is_covered = true;
    for (uint32_t side = 0; side < 3; side++) {
        dvec3 from = vertex_of(model, triangle, side);
        dvec3 along = sub(vertex_of(model, triangle, side + 1), from);
        is_covered &= dot(cross(along, sub(point, from)), normal_at(model, triangle)) >= 0;
    }
    return is_covered;
}

static dvec3 nearer_to(dvec3 point, dvec3 one, dvec3 other) {
    return distance_between(point, other) < distance_between(point, one) ? other : one;
}

dvec3 nearest_point_of(model model, dvec3 point) {
    dvec3 best = vertex_of(model, 0, 0);
    for (uint32_t k = 0; k < model.triangle_count; k++) {
        for (uint32_t side = 0; side < 3; side++) {
            dvec3 from = vertex_of(model, k, side);
            dvec3 along = sub(vertex_of(model, k, side + 1), from);
            double share = dot(sub(point, from), along) / fmax(dot(along, along), 1e-300);
            best = nearer_to(point, best, add_scaled(from, along, fmin(fmax(share, 0), 1)));
        }
        dvec3 normal = normal_at(model, k);
        double height = dot(sub(point, vertex_of(model, k, 0)), normal);
        dvec3 foot = add_scaled(point, normal, -height / dot(normal, normal));
        if (norm(normal) > 1e-12 && covers(model, k, foot)) {
            best = nearer_to(point, best, foot);
        }
    }
    return best;
}

uint32_t crossings_of(model model, dvec3 from, dvec3 to) {
    uint32_t crossings = 0;
    for (uint32_t k = 0; k < model.triangle_count; k++) {
        double before = dot(sub(from, vertex_of(model, k, 0)), normal_at(model, k));
        double after = dot(sub(to, vertex_of(model, k, 0)), normal_at(model, k));
        crossings += before * after < 0 &&
                     covers(model, k, add_scaled(from, sub(to, from), before / (before - after)));
    }
    return crossings;
}

bool is_within(model model, dvec3 point) {
    return crossings_of(model, point, add(point, V(1e-3, 100, 2e-3))) % 2 == 1;
}
