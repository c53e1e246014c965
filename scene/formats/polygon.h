// Cutting a polygon into triangles.
#ifndef WEFT_SCENE_POLYGON_H
#define WEFT_SCENE_POLYGON_H

#include <weft/scene.h>

// Writes count - 2 triangles that keep the polygon's winding. `corners` holds from 3 to
// WEFT_MAX_FACE_CORNERS indices into `vertices`. A convex polygon fans out from its first corner.
void wf_triangulate(const weft_vec3 *vertices, const uint32_t *corners, uint32_t count,
                    uint32_t (*triangles)[3]);

#endif
