// Memory that is taken piece by piece and released at once, so that no error path frees anything.
#ifndef WEFT_SCENE_ARENA_H
#define WEFT_SCENE_ARENA_H

#include "scene/problem.h"

typedef struct wf_arena {
    struct wf_arena_block *newest;
    wf_problem *problem; // hears of a failure
} wf_arena;

// Zeroed room for `count` elements, or null.
void *wf_arena_take(wf_arena *arena, size_t count, size_t size);

// A terminated copy of `length` bytes, or null.
char *wf_arena_copy(wf_arena *arena, const char *text, size_t length);

void wf_arena_release(wf_arena *arena);

#endif
