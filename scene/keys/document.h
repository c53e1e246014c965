// The document: one JSON tree, gathered from a scene, its overlays and its overrides.
#ifndef WEFT_SCENE_DOCUMENT_H
#define WEFT_SCENE_DOCUMENT_H

#include "scene/keys/table.h"

#include <weft/scene.h>

// Sets the loader's root. In it keys are in lower case, and the members of every object are unique
// and in byte order. The top table tells which members are names, and so keep their case.
bool wf_gather_document(wf_loader *loader, const wf_table *top, const weft_scene_def *def);

#endif
