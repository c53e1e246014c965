// Values that several kinds of object take: rotations, materials and filters.
#ifndef WEFT_SCENE_SHARED_H
#define WEFT_SCENE_SHARED_H

#include "scene/keys/values.h"

extern const wf_value_type wf_rotation_type; // weft_quat, by way of wf_rotation_table
extern const wf_table wf_rotation_table;
extern const wf_table wf_material_table; // weft_material
extern const wf_table wf_filter_table;   // weft_filter

#endif
