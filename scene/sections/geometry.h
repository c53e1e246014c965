// The geometry of colliders. Those that name the same data share one.
#ifndef WEFT_SCENE_GEOMETRY_H
#define WEFT_SCENE_GEOMETRY_H

#include "scene/keys/values.h"
#include "scene/sections/mesh.h"

#include <weft/collider.h>

// Each shape reads some of these.
typedef struct wf_geometry_spec {
    wf_mesh_spec mesh;
    wf_list points; // of weft_vec3
    wf_rows heights;
    float size[2];
    uint32_t resolution;
    bool deformable;
} wf_geometry_spec;

// Finds or creates the geometry of the collider `json`, if its shape has one.
bool wf_provide_geometry(wf_loader *loader, const cJSON *json, weft_shape shape,
                         const wf_geometry_spec *spec, weft_geometry *geometry);

// Ends the sharing. Call it before the loader's arena is released.
void wf_forget_geometries(wf_loader *loader);

#endif
