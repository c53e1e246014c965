// Meshes: an OBJ file, and where to put it.
#ifndef WEFT_SCENE_MESH_H
#define WEFT_SCENE_MESH_H

#include "scene/formats/obj.h"
#include "scene/keys/table.h"

typedef struct wf_mesh_spec {
    const wf_obj *obj; // shared by all that name the same file
    weft_vec3 scale;
    weft_quat rotation;
    weft_vec3 position;
} wf_mesh_spec;

extern const wf_table wf_mesh_table;

// Fills in the fields that all definitions with a mesh have.
#define WF_GIVE_MESH(def, mesh)                                                                    \
    ((def)->vertices = (mesh)->obj->vertices, (def)->vertex_count = (mesh)->obj->vertex_count,     \
     (def)->triangles = (const uint32_t *)(mesh)->obj->triangles,                                  \
     (def)->triangle_count = (mesh)->obj->triangle_count, (def)->scale = (mesh)->scale,            \
     (def)->rotation = (mesh)->rotation, (def)->position = (mesh)->position)

// Ends the sharing of files. Call it before the loader's arena is released.
void wf_forget_meshes(wf_loader *loader);

#endif
