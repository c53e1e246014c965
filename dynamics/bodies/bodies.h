// A solver's rigid bodies and joints, and their part in a step:
//
//     reserve → predict → (the colliders' broadphase) → begin → substeps → commit
//
// Only `reserve` and `begin` can fail, and only `commit` changes what outlasts the step.
#ifndef WEFT_DYNAMICS_BODIES_BODIES_H
#define WEFT_DYNAMICS_BODIES_BODIES_H

#include "base/matrix.h"
#include "dynamics/kernels.h"
#include "weft/body.h"
#include "weft/joint.h"

typedef struct body_state {
    pose pose; // of its centre of mass, with the axes of its frame
    dvec3 velocity, angular_velocity;
} body_state;

// What particles give a body in the step being taken.
typedef struct particle_pushes {
    dvec3 impulse, angular_impulse;                  // so far
    dvec3 due, angular_due;                          // times h, from this substep's contacts
    _Atomic uint32_t contacts;                       // of particles, in this substep
    uint32_t surface_contacts, surface_contacts_due; // in the last substep, and in this one
} particle_pushes;

typedef struct body {
    weft_body_def def; // as last set; `state` supersedes its pose and velocities
    body_state state;  // between steps, and so at the start of the one being taken
    dvec3 centre;      // m: its centre of mass, in its frame
    dmat3 inertia;     // kg·m² about that, in its frame
    dvec3 force, torque;
    dvec3 particle_impulse, particle_angular_impulse; // in the last step

    uint32_t first_collider, first_joint; // of lists; NO_ITEM ends one
    bool was_edited;                      // it, a collider or a joint of it, by a public call

    bool is_simulated; // in the coming step; if not, it costs nothing and acts as static
    bool is_asleep, is_suspended;
    float rest_time; // s
    uint32_t island;

    // Kept current through the substeps, if it is simulated. In 2D nothing moves it along z, which
    // is for the user of `inverse_mass` to see to.
    body_state now;
    particle_pushes pushes;
    double inverse_mass;
    dmat3 inverse_inertia; // in world axes; in 2D, only about z
} body;

typedef struct joint {
    weft_joint_def def;
    uint32_t bodies[2]; // NO_ITEM for the world
    uint32_t next[2];   // in each body's list
    vec3 force, torque; // on a: the means over the last step
} joint;

// Two colliders, at least one of a simulated body, that came within the contact threshold.
typedef struct body_touch {
    uint32_t a, b;          // a < b
    bool is_touching;       // still, at the end of the step
    vec3 point;             // m, on the surface of a
    vec3 normal;            // the way that a is pushed
    float distance;         // m
    vec3 relative_velocity; // m/s of a against b as the step began
    float friction, restitution;
    float normal_impulse; // N·s on a over the step
    vec3 tangent_impulse;
} body_touch;

typedef struct body_set {
    pool pool, joints;
    collider_set *colliders;
    heap *heap;
    team *team;
    const step *step;

    ARRAY(uint32_t) simulated; // bodies, as of `reserve`

    // What the last step left.
    ARRAY(body_touch) touches; // sorted by a and then by b
    ARRAY(uint32_t) broken;    // joints, for the solver to report and remove
} body_set;

INLINE body *body_at(const body_set *set, uint32_t index) {
    return (body *)(void *)set->pool.items + index;
}

INLINE joint *joint_at(const body_set *set, uint32_t index) {
    return (joint *)(void *)set->joints.items + index;
}

// Visits a body's colliders, by index.
#define EACH_COLLIDER_OF(index, set, body)                                                         \
    for (uint32_t index = (body)->first_collider; (index) != NO_ITEM;                              \
         (index) = collider_at((set)->colliders, index)->next_of_body)

// m from its centre of mass to beyond the farthest point of its colliders.
float wf_radius_of_body(const body_set *set, const body *body);

void wf_remove_joint(body_set *set, joint *removed);

// Reads `is_simulated`, and makes room. It goes before wf_colliders_reserve.
bool wf_bodies_reserve(body_set *set);

// Foresees how far the bodies' colliders may get. It goes before wf_colliders_plan.
void wf_bodies_predict(body_set *set);

// Finds the pairs of colliders that may touch.
bool wf_bodies_begin(body_set *set);

// For the leader: moves the bodies, solves joints and contacts, and writes their colliders' frames.
void wf_bodies_substep(body_set *set, uint32_t substep);

// Changes a body's velocity by an impulse, and its pose as if that had acted at the start of the
// substep. Both impulses are given times h, and the angular one is about its centre of mass.
void wf_body_push(body *body, dvec3 impulse_h, dvec3 angular_impulse_h, double h);

// Goes before wf_colliders_commit.
void wf_bodies_commit(body_set *set);

uint64_t wf_bodies_hash(const body_set *set, uint64_t hash);
void wf_bodies_release(body_set *set);

#endif
