#include "scene/arena.h"

#include <stdlib.h>
#include <string.h>

typedef struct wf_arena_block {
    struct wf_arena_block *older;
    max_align_t memory[];
} wf_arena_block;

void *wf_arena_take(wf_arena *arena, size_t count, size_t size) {
    bool fits = count <= (SIZE_MAX - sizeof(wf_arena_block)) / size;
    wf_arena_block *block = fits ? calloc(1, sizeof *block + count * size) : NULL;
    if (!block) {
        wf_out_of_memory(arena->problem);
        return NULL;
    }
    block->older = arena->newest;
    arena->newest = block;
    return block->memory;
}

char *wf_arena_copy(wf_arena *arena, const char *text, size_t length) {
    char *copy = wf_arena_take(arena, length + 1, 1);
    return copy ? memcpy(copy, text, length) : NULL;
}

void wf_arena_release(wf_arena *arena) {
    while (arena->newest) {
        wf_arena_block *block = arena->newest;
        arena->newest = block->older;
        free(block);
    }
}
