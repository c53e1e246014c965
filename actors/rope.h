#ifndef WEFT_ACTORS_ROPE_H
#define WEFT_ACTORS_ROPE_H

#include "actors/actor.h"
#include "weft/rope.h"

extern const actor_class wf_rope_class;

bool wf_make_rope(blueprint *blueprint, const weft_rope_def *def);

#endif
