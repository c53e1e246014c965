// Wavefront OBJ: positions, faces, and the groups and objects that they belong to.
#ifndef WEFT_SCENE_OBJ_H
#define WEFT_SCENE_OBJ_H

#include "scene/arena.h"
#include "scene/formats/text.h"

// A stretch of the file under one `g` or `o` name. A name may have several.
typedef struct wf_obj_group {
    const char *name;
    uint32_t first_corner, end_corner;
} wf_obj_group;

typedef struct wf_obj {
    weft_vec3 *vertices; // as in the file: none is welded, split or dropped
    uint32_t (*triangles)[3];
    uint32_t *corners; // the vertices of every face, line and point, in the file's order
    wf_obj_group *groups;
    uint32_t vertex_count, triangle_count, corner_count, group_count;
} wf_obj;

bool wf_parse_obj(const wf_text *text, wf_arena *arena, wf_obj *obj);

#endif
