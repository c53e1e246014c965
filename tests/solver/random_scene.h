// Scenes and edits that use every feature, drawn from the present seed.
#ifndef WEFT_TESTS_SOLVER_RANDOM_SCENE_H
#define WEFT_TESTS_SOLVER_RANDOM_SCENE_H

#include "tests/support/support.h"

enum { SCENE_ACTORS = 5, SCENE_COLLIDERS = 12 };

typedef struct random_scene {
    weft_actor actors[SCENE_ACTORS];
    weft_collider colliders[SCENE_COLLIDERS];
} random_scene;

// Fills the_solver. One actor is large enough for workers to share it.
random_scene add_random_scene(void);

void edit_at_random(random_scene *scene);

#endif
