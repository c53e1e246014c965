#include "dynamics/constraint_set.h"

#include "dynamics/kernels.h"

#include <string.h>

bool wf_constraint_list_init(constraint_list *list, arena *arena, constraint_kind kind,
                             uint32_t capacity, bool is_coloured) {
    const constraint_class *class = wf_kernels_scalar.constraints[kind];
    *list = (constraint_list){
        .kind = kind, .corners = class->corners, .parameter_size = class->parameter_size};
    return ALLOCATE(arena, list->slots, (size_t)capacity * list->corners) &&
           ALLOCATE(arena, list->parameters, (size_t)capacity * list->parameter_size) &&
           (!is_coloured || ALLOCATE(arena, list->colours, capacity));
}

void wf_constraint_list_add(constraint_list *list, const uint32_t *slots, const void *parameters,
                            uint32_t colour) {
    size_t index = list->count++;
    memcpy(&list->slots[index * list->corners], slots, list->corners * sizeof *slots);
    if (parameters != NULL) {
        memcpy(&list->parameters[index * list->parameter_size], parameters, list->parameter_size);
    }
    if (list->colours != NULL) {
        list->colours[index] = colour;
    }
}

void wf_constraints_split_masses(constraint_set *set, const quad *displacement, uint32_t slots) {
    if (set->frozen == NULL) {
        return;
    }
    memset(set->frozen, 0, slots * sizeof *set->frozen);
    uint32_t corners = wf_kernels_scalar.constraints[set->kind]->corners;
    for (size_t k = 0; k < (size_t)corners * set->capacity; k++) {
        set->frozen[set->slots[k]].w += set->is_real[k % set->capacity];
    }
    for (uint32_t slot = 0; slot < slots; slot++) {
        set->frozen[slot].w *= displacement[slot].w;
    }
}

void wf_constraints_clear(constraint_set *set) {
    wf_release_arena(&set->memory);
    *set = (constraint_set){0};
}
