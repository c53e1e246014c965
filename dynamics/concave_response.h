// A push out of one part of a concave collider may lead into another, so it is asked again until
// the path is clear. For kernels only.
#ifndef WEFT_DYNAMICS_CONCAVE_RESPONSE_H
#define WEFT_DYNAMICS_CONCAVE_RESPONSE_H

#include "dynamics/contact_response.h"

enum {
    // A corner needs this many rounds, in which even a slight push is followed up: what they left
    // undone would make a resting particle tremble.
    FINE_ROUNDS = 4,
    MOST_CONCAVE_ROUNDS = 24,
};

// A particle that never settles goes with the surface, and so stays on its side of it.
static __attribute__((noinline, unused)) bool respond_to_concave(const contact_settings *settings,
                                                                 movers *movers,
                                                                 const collider *collider,
                                                                 mask active, response *total) {
    contact_settings unrelaxed = *settings;
    unrelaxed.relaxation = 1;
    const lanes3 first_end = movers->end;
    crease crease = {0};
    *total = (response){zero3(), splat(0)};
    for (int round = 1; round <= MOST_CONCAVE_ROUNDS && any(active); round++) {
        response response;
        if (!respond_once(&unrelaxed, movers, collider, active, &crease, &response)) {
            active = mask_from_bits(0);
            break;
        }
        total->correction = add(total->correction, response.correction);
        total->depth = greater(total->depth, response.depth);
        movers->end = add(first_end, total->correction);
        active = (response.depth > settings->tolerance * (round < FINE_ROUNDS ? 0.01F : 1)) &
                 (norm(response.correction) > crease.leeway);
        if (round == FINE_ROUNDS) {
            unrelaxed.most_easing = 0; // there may be no room to ease it into
        }
    }
    lanes3 to_surface = sub(add(movers->start, crease.surface_motion), first_end);
    total->correction =
        choose3(active, to_surface, scaled(total->correction, splat(settings->relaxation)));
    movers->end = first_end;
    return any(total->depth > 0);
}

// False if no active lane touches the collider.
INLINE bool respond(const contact_settings *settings, movers *movers, const collider *collider,
                    mask active, response *response) {
    if (!collider->shape.is_concave) {
        return respond_once(settings, movers, collider, active, NULL, response);
    }
    struct response total; // so that the caller's need not leave its registers
    bool touches = respond_to_concave(settings, movers, collider, active, &total);
    *response = total;
    return touches;
}

#endif
