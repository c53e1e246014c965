// Ties each particle of an inextensible actor to the nearest pin or rigid attachment.
#ifndef WEFT_ACTORS_TETHERS_H
#define WEFT_ACTORS_TETHERS_H

#include "actors/attachment.h"

bool wf_list_tethers(const actor *actor, const holds *holds, constraint_list *list, arena *scratch);

#endif
