// Attachments, which carry particles along with a collider.
#ifndef WEFT_ATTACHMENT_H
#define WEFT_ATTACHMENT_H

#include "types.h"

// The particles keep their present offsets in the collider's frame, and do not collide with it.
// Rigidly attached ones collide with no collider.
typedef struct weft_attachment_def {
    uint32_t struct_size;
    weft_actor actor;
    const uint32_t *particles; // null means 0 to particle_count - 1
    uint32_t particle_count;
    weft_collider collider;
    float stiffness; // N/m, shared evenly among the particles [WEFT_RIGID]
} weft_attachment_def;

WEFT_API void weft_attachment_def_init_sized(weft_attachment_def *def, size_t size);
#define weft_attachment_def_init(def)                                                              \
    weft_attachment_def_init_sized(def, sizeof(weft_attachment_def))

WEFT_API weft_status weft_attachment_create(weft_solver *solver, const weft_attachment_def *def,
                                            weft_attachment *attachment);
WEFT_API weft_status weft_attachment_destroy(weft_solver *solver, weft_attachment attachment);

#endif
