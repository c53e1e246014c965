#include "tests/support/actors.h"

#include "tests/support/random.h"

#include <string.h>

static const vec3 *rounded_copy(const dvec3 *points, uint32_t count) {
    vec3 *copy = lasting(count, sizeof *copy);
    for (uint32_t k = 0; k < count; k++) {
        copy[k] = rounded(points[k]);
    }
    return copy;
}

weft_grains_def grains_def(const dvec3 *points, uint32_t count, double radius) {
    weft_grains_def def;
    weft_grains_def_init(&def);
    def.points = rounded_copy(points, count);
    def.point_count = count;
    def.radius = (float)radius;
    return def;
}

weft_rope_def path_def(const dvec3 *path, uint32_t count, uint32_t segments) {
    weft_rope_def def;
    weft_rope_def_init(&def);
    def.path = rounded_copy(path, count);
    def.path_count = count;
    def.segments = segments;
    def.radius = (float)THREAD_RADIUS;
    return def;
}

weft_rope_def rope_def(dvec3 from, dvec3 to, uint32_t segments) {
    return path_def((dvec3[]){from, to}, 2, segments);
}

weft_cloth_def grid_def(dvec3 origin, dvec3 u, dvec3 v, uint32_t columns, uint32_t rows) {
    weft_cloth_def def;
    weft_cloth_def_init(&def);
    def.grid = (weft_grid){rounded(origin), rounded(u), rounded(v), {columns, rows}};
    def.radius = (float)THREAD_RADIUS;
    return def;
}

weft_cloth_def sheet_def(dvec3 centre, double side, uint32_t count) {
    return grid_def(sub(centre, V(side / 2, 0, side / 2)), V(side, 0, 0), V(0, 0, side), count,
                    count);
}

static const vec3 *jittered_vertices(weft_grid grid, double jitter) {
    uint32_t columns = grid.count[0];
    uint32_t rows = grid.count[1];
    vec3 *vertices = lasting((size_t)columns * rows, sizeof *vertices);
    for (uint32_t row = 0; row < rows; row++) {
        for (uint32_t column = 0; column < columns; column++) {
            bool is_inner = row > 1 && row + 1 < rows && column > 0 && column + 1 < columns;
            dvec3 shift = random_point(is_inner ? jitter : 0);
            dvec3 start =
                add_scaled(widened(grid.origin), widened(grid.v), (row + shift.y) / (rows - 1));
            vertices[row * columns + column] =
                rounded(add_scaled(start, widened(grid.u), (column + shift.x) / (columns - 1)));
        }
    }
    return vertices;
}

weft_cloth_def as_irregular_mesh(weft_cloth_def grid, double jitter) {
    uint32_t columns = MAX(grid.grid.count[0], 2);
    weft_cloth_def mesh = grid;
    mesh.grid = (weft_grid){0};
    mesh.vertices = jittered_vertices(grid.grid, jitter);
    mesh.vertex_count = columns * grid.grid.count[1];
    uint32_t *triangles = lasting(mesh.vertex_count, 6 * sizeof *triangles);
    for (uint32_t k = 0; k < columns * (grid.grid.count[1] - 1); k++) {
        uint32_t below = k + columns;
        const uint32_t cuts[2][6] = {{k, k + 1, below + 1, k, below + 1, below},
                                     {k, k + 1, below, k + 1, below + 1, below}};
        if (k % columns + 1 < columns) {
            memcpy(&triangles[3 * mesh.triangle_count], cuts[random_below(2)], sizeof *cuts);
            mesh.triangle_count += 2;
        }
    }
    mesh.triangles = triangles;
    return mesh;
}

weft_actor add_grains(weft_grains_def def) {
    weft_actor grains = {0};
    OK(weft_grains_create(the_solver, &def, &grains));
    return grains;
}

weft_actor add_rope(weft_rope_def def) {
    weft_actor rope = {0};
    OK(weft_rope_create(the_solver, &def, &rope));
    return rope;
}

weft_actor add_cloth(weft_cloth_def def) {
    weft_actor cloth = {0};
    OK(weft_cloth_create(the_solver, &def, &cloth));
    return cloth;
}

weft_actor add_grain(dvec3 position, double radius) {
    return throw_grain(position, radius, ZERO);
}

weft_actor throw_grain(dvec3 position, double radius, dvec3 velocity) {
    weft_grains_def def = grains_def(&position, 1, radius);
    def.velocity = rounded(velocity);
    return add_grains(def);
}

weft_actor aloof(weft_actor actor) {
    OK(weft_actor_set_filter(the_solver, actor, (weft_filter){.category = 1, .collides_with = 1}));
    return actor;
}

void pin_one(weft_actor actor, uint32_t particle) {
    OK(weft_actor_pin(the_solver, actor, &particle, 1));
}

void pin_first(weft_actor actor, uint32_t count) {
    OK(weft_actor_pin(the_solver, actor, NULL, count));
}

void add_load(weft_actor actor, uint32_t particle, double mass) {
    OK(weft_actor_add_load(the_solver, actor, &particle, 1, (float)mass));
}

void set_position_of(weft_actor actor, uint32_t particle, dvec3 position) {
    vec3 value = rounded(position);
    OK(weft_actor_set_positions(the_solver, actor, &particle, 1, &value, 0));
}

void set_velocity_of(weft_actor actor, uint32_t particle, dvec3 velocity) {
    vec3 value = rounded(velocity);
    OK(weft_actor_set_velocities(the_solver, actor, &particle, 1, &value, 0));
}

weft_attachment attach_first(weft_actor actor, uint32_t count, weft_collider collider,
                             double stiffness) {
    weft_attachment_def def;
    weft_attachment_def_init(&def);
    def.actor = actor;
    def.particle_count = count;
    def.collider = collider;
    def.stiffness = (float)stiffness;
    weft_attachment attachment = {0};
    OK(weft_attachment_create(the_solver, &def, &attachment));
    return attachment;
}
