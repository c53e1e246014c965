// Turns heights into a closed mesh: the top, four walls and a floor.
#include "base/strided.h"
#include "collision/geometry/geometry.h"

static bool check_terrain(fault *fault, const weft_heightfield_def *def) {
    if (def->count[0] < 2 || def->count[1] < 2) {
        return FAIL(fault, WEFT_ERROR_ARGUMENT, "count: needs at least 2 samples each way");
    }
    return wf_check_input(fault, "heights", def->heights, def->height_stride, sizeof(float)) &&
           wf_check_limit(fault, "heights", (double)def->count[0] * def->count[1], "samples",
                          WEFT_MAX_PARTICLES) &&
           check_range(fault, "size", def->size[0], WEFT_MIN_LENGTH, WEFT_MAX_LENGTH) &&
           check_range(fault, "size", def->size[1], WEFT_MIN_LENGTH, WEFT_MAX_LENGTH);
}

static float sample_place(const weft_heightfield_def *def, int axis, uint32_t index) {
    return (float)((index / (def->count[axis] - 1.0) - 0.5) * (double)def->size[axis]);
}

static bool read_samples(const weft_heightfield_def *def, vec3 *vertices, float *lowest,
                         fault *fault) {
    for (uint32_t row = 0, k = 0; row < def->count[1]; row++) {
        for (uint32_t column = 0; column < def->count[0]; column++, k++) {
            float height = 0;
            read_strided(&height, sizeof height, def->heights, def->height_stride, k);
            if (!check_range(fault, "heights", height, -WEFT_MAX_LENGTH, WEFT_MAX_LENGTH)) {
                return false;
            }
            vertices[k] = (vec3){sample_place(def, 0, column), height, sample_place(def, 1, row)};
            *lowest = MIN(*lowest, height);
        }
    }
    return true;
}

// Cuts a quadrilateral from `a` to `c`, and returns where the next one goes.
static triangle *add_face(triangle *next, uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    next[0] = (triangle){{a, b, c}};
    next[1] = (triangle){{a, c, d}};
    return next + 2;
}

// The sample so many steps round the rim from sample 0.
static uint32_t rim_sample(const terrain *terrain, uint32_t steps) {
    uint32_t half = terrain->columns + terrain->rows - 2;
    uint32_t along = steps % half;
    uint32_t column = MIN(along, terrain->columns - 1);
    uint32_t sample = (along - column) * terrain->columns + column;
    return steps / half == 1 ? terrain->columns * terrain->rows - 1 - sample : sample;
}

static void add_faces(geometry *made, uint32_t rim, float floor) {
    uint32_t columns = made->terrain.columns;
    uint32_t samples = columns * made->terrain.rows;
    vec3 *vertices = made->mesh.now.vertices;
    triangle *next = made->mesh.triangles;
    for (uint32_t k = 0; k + columns < samples; k++) {
        if (k % columns + 1 < columns) {
            next = add_face(next, k, k + columns, k + columns + 1, k + 1);
        }
    }
    for (uint32_t k = 0; k < rim; k++) {
        uint32_t sample = rim_sample(&made->terrain, k);
        vertices[samples + k] = (vec3){vertices[sample].x, floor, vertices[sample].z};
        next = add_face(next, sample, rim_sample(&made->terrain, k + 1), samples + (k + 1) % rim,
                        samples + k);
    }
    uint32_t opposite = samples + rim / 2;
    add_face(next, samples, samples + columns - 1, opposite, opposite + columns - 1);
}

bool wf_make_terrain(geometry *made, const weft_heightfield_def *def, arena *scratch) {
    fault *fault = scratch->heap->fault;
    if (!check_terrain(fault, def)) {
        return false;
    }
    uint32_t columns = def->count[0];
    uint32_t rows = def->count[1];
    uint32_t top = 2 * (columns - 1) * (rows - 1);
    uint32_t rim = 2 * (columns + rows - 2);
    float lowest = FLT_MAX;
    if (!wf_mesh_allocate(&made->mesh, columns * rows + rim, top + 2 * rim + 2, &made->memory) ||
        !read_samples(def, made->mesh.now.vertices, &lowest, fault)) {
        return false;
    }
    made->terrain = (terrain){
        columns, rows, {(float)(columns - 1) / def->size[0], (float)(rows - 1) / def->size[1]}};
    add_faces(made, rim, lowest - MAX(def->size[0], def->size[1]));
    return wf_mesh_build_tree(&made->mesh, top, scratch);
}
