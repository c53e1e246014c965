// Colliders in a line: add_collider(turned(box_def(V(2, 1, 2), ZERO), V(0, 0, 1), 30)).
#ifndef WEFT_TESTS_SUPPORT_COLLIDERS_H
#define WEFT_TESTS_SUPPORT_COLLIDERS_H

#include "tests/support/world.h"

weft_collider_def plane_def(void);
weft_collider_def sphere_def(double radius, dvec3 position);
weft_collider_def box_def(dvec3 size, dvec3 position);
weft_collider_def capsule_def(double radius, double top_radius, double height);
weft_collider_def cylinder_def(double radius, double height);

weft_collider_def placed_at(weft_collider_def def, dvec3 position);
weft_collider_def turned(weft_collider_def def, dvec3 axis, double degrees);
weft_collider_def moving(weft_collider_def def, dvec3 velocity);
weft_collider_def spinning(weft_collider_def def, dvec3 angular_velocity);

weft_collider add_collider(weft_collider_def def);
weft_collider_def state_of(weft_collider collider);

// Between the frame of a collider and the world's.
dvec3 to_world(weft_collider_def def, dvec3 local);
dvec3 to_local(weft_collider_def def, dvec3 world);

#endif
