// How the surfaces of actors and colliders rub and bounce.
#ifndef WEFT_MATERIAL_H
#define WEFT_MATERIAL_H

#include "types.h"

// How two materials' coefficients give a contact's. Of two rules the later in this list wins.
typedef int32_t weft_combine;
enum {
    WEFT_COMBINE_AVERAGE = 0,
    WEFT_COMBINE_MIN = 1,
    WEFT_COMBINE_MULTIPLY = 2,
    WEFT_COMBINE_MAX = 3,
};

typedef struct weft_material {
    uint32_t struct_size;
    float friction;        // Coulomb's coefficient while sliding, 0 to 1000 [0.3]
    float static_friction; // while at rest; anything below `friction` acts as `friction` [0]
    float restitution;     // the share of the speed of approach that rebounds, 0 to 1 [0]
    weft_combine combine;  // [average]
} weft_material;

WEFT_API void weft_material_init_sized(weft_material *material, size_t size);
#define weft_material_init(material) weft_material_init_sized(material, sizeof(weft_material))

WEFT_API weft_status weft_actor_get_material(const weft_solver *solver, weft_actor actor,
                                             weft_material *material);
WEFT_API weft_status weft_actor_set_material(weft_solver *solver, weft_actor actor,
                                             const weft_material *material);
WEFT_API weft_status weft_collider_get_material(const weft_solver *solver, weft_collider collider,
                                                weft_material *material);
WEFT_API weft_status weft_collider_set_material(weft_solver *solver, weft_collider collider,
                                                const weft_material *material);

#endif
