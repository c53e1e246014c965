// The faces of the convex hull of some points, from Qhull (Barber et al. 1996).
#ifndef WEFT_SCENE_HULL_H
#define WEFT_SCENE_HULL_H

#include "scene/keys/loader.h"

#include <weft/geometry.h>

// Gives the definition triangles around its vertices, which last as long as the load. Blames `json`
// if there are none.
bool wf_wrap_vertices(wf_loader *loader, const cJSON *json, weft_convex_def *def);

#endif
