// The "colliders" section.
#ifndef WEFT_SCENE_COLLIDER_H
#define WEFT_SCENE_COLLIDER_H

#include "scene/sections/geometry.h"

#include <weft/weft.h>

typedef struct wf_collider_spec {
    weft_collider_def def;
    wf_geometry_spec geometry;
    weft_material material;
    wf_list keyframes;      // of weft_keyframe
    weft_collider collider; // once it exists
} wf_collider_spec;

extern const wf_table wf_collider_table;

#endif
