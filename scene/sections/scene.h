// The top of a scene file.
#ifndef WEFT_SCENE_SECTIONS_SCENE_H
#define WEFT_SCENE_SECTIONS_SCENE_H

#include "scene/sections/solver.h"

// The sections of named objects, in the order of their creation.
typedef enum wf_section { WF_ACTORS, WF_COLLIDERS, WF_ATTACHMENTS, WF_SECTION_COUNT } wf_section;

typedef struct wf_scene_spec {
    uint32_t version;
    const char *description;
    wf_solver_spec solver;
    wf_list sections[WF_SECTION_COUNT];
} wf_scene_spec;

extern const wf_table wf_scene_table, wf_attachment_table;
extern const wf_table *const wf_section_tables[WF_SECTION_COUNT];

// The spec of the object that a JSON string names, or null.
void *wf_follow_reference(wf_loader *loader, wf_section section, const cJSON *name);

#endif
