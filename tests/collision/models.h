// Meshes for tests, geometry made of them, and slow but plain answers about them.
#ifndef WEFT_TESTS_COLLISION_MODELS_H
#define WEFT_TESTS_COLLISION_MODELS_H

#include "tests/support/support.h"

// Its arrays last until the test ends.
typedef struct model {
    weft_vec3 *vertices;
    uint32_t (*triangles)[3];
    uint32_t vertex_count, triangle_count;
} model;

model empty_model(uint32_t vertices, uint32_t triangles);

// Closed and wound alike, with twin vertices along the seams of its six sides.
model cube_model(double side, uint32_t cuts);

// The cube with each vertex moved to a radius of 1, give or take smooth bumps of this height. It is
// convex without them.
model ball_model(uint32_t cuts, double bumps);

// Level and square, with random heights up to `roughness`: the top of a heightfield.
model ground_model(double side, uint32_t samples, double roughness);

// An open pyramid with its tip at the origin, and its rim at a height and radius.
model funnel_model(uint32_t sides, double height, double radius);

// Loose triangles in a 2 m cube, with slivers, needles and points among them.
model soup_model(uint32_t triangles);

model shifted(model original, dvec3 shift);
model joined(model first, model second);

#define GIVE_MODEL(def, model)                                                                     \
    ((def).vertices = (model).vertices, (def).vertex_count = (model).vertex_count,                 \
     (def).triangles = (model).triangles[0], (def).triangle_count = (model).triangle_count)

enum { TEST_RESOLUTION = 32 };

// A mesh is deformable, and a heightfield needs a ground_model.
weft_status try_geometry(weft_shape shape, model model, weft_geometry *geometry);
weft_collider_def model_def(weft_shape shape, model model);

dvec3 nearest_point_of(model model, dvec3 point);
uint32_t crossings_of(model model, dvec3 from, dvec3 to);

// Whether a closed model holds the point, or a ground_model lies above it.
bool is_within(model model, dvec3 point);

#endif
