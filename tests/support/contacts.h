// Scenes and measures for contacts between particles and surfaces.
#ifndef WEFT_TESTS_SUPPORT_CONTACTS_H
#define WEFT_TESTS_SUPPORT_CONTACTS_H

#include "tests/support/support.h"

// Runs a block in the sequential order and then in the parallel one.
#define EACH_ORDER(order)                                                                          \
    for (weft_order order = WEFT_ORDER_SEQUENTIAL; (order) <= WEFT_ORDER_PARALLEL; (order)++)

// Of both groups of contacts.
void set_contact_order(weft_order order);

// Each switches a setting of the actor, and returns it.
weft_actor as_surface(weft_actor actor);
weft_actor self_colliding(weft_actor actor);
weft_actor pinned_whole(weft_actor actor);
weft_actor with_friction(weft_actor actor, double friction);

// A level triangle of cloth, with its corners `reach` from `centre`.
weft_cloth_def triangle_def(dvec3 centre, double reach);

// Layers of side×side grains above the origin. They do not touch, and are offset so that they
// topple.
weft_grains_def loose_column_def(uint32_t side, uint32_t layers, double radius);

double least_distance_within(vectors points);

// How often a side of one cloth's triangles passes through a triangle of the other, which may be
// the same cloth.
uint32_t crossings_between(weft_actor sides, weft_actor faces);

// Something of every kind of contact, all of which touch within three steps. Returns a cloth.
weft_actor add_contact_medley(void);

#endif
