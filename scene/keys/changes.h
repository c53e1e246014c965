// Changes: objects that name only some keys, and leave the rest of a spec as it is.
#ifndef WEFT_SCENE_CHANGES_H
#define WEFT_SCENE_CHANGES_H

#include "scene/keys/table.h"

// A `const cJSON *`. In the document its paths, such as "solver.gravity", have become objects
// within objects.
extern const wf_value_type wf_changes_type;

// Null restores a key's default. An object that has required keys is replaced whole.
bool wf_read_changes(wf_loader *loader, const wf_table *table, const cJSON *json, void *spec);

#endif
