#include "dynamics/bodies/schedule.h"

#include <string.h>

static uint8_t take_colour(uint64_t *taken, const link *link, uint32_t bodies) {
    uint32_t first = is_free_mover(link->movers[0], bodies) ? link->movers[0] : 0;
    uint32_t second = is_free_mover(link->movers[1], bodies) ? link->movers[1] : 0;
    uint64_t open = ~(taken[first] | taken[second]);
    uint64_t lowest = open & (~open + 1);
    taken[first] |= lowest;
    taken[second] |= lowest;
    taken[0] = 0;
    return open == 0 ? SHARED_COLOURS : (uint8_t)__builtin_ctzll(open);
}

INLINE uint32_t room_for(uint32_t colour) {
    return colour == SHARED_COLOURS ? BLOCK : 1;
}

bool wf_schedule_links(schedule *schedule, heap *heap, uint32_t bodies) {
    if (!RESERVE(heap, &schedule->taken, bodies + 1)) {
        return false;
    }
    memset(schedule->taken.items, 0, (bodies + 1) * sizeof(uint64_t));
    uint32_t places[SHARED_COLOURS + 1] = {0};
    for (uint32_t k = 0; k < schedule->links.count; k++) {
        link *link = &schedule->links.items[k];
        if (link->is_active) {
            link->colour = take_colour(schedule->taken.items, link, bodies);
            places[link->colour] += room_for(link->colour);
        }
    }
    uint32_t end = 0;
    for (uint32_t colour = 0; colour <= SHARED_COLOURS; colour++) {
        uint32_t first = end;
        end += whole_blocks(places[colour]);
        places[colour] = first;
        schedule->first_blocks[colour + 1] = end / BLOCK;
    }
    if (!RESERVE(heap, &schedule->order, end)) {
        return false;
    }
    for (uint32_t k = 0; k < end; k++) {
        schedule->order.items[k] = NO_ITEM;
    }
    for (uint32_t k = 0; k < schedule->links.count; k++) {
        const link *link = &schedule->links.items[k];
        if (link->is_active) {
            schedule->order.items[places[link->colour]] = k;
            places[link->colour] += room_for(link->colour);
        }
    }
    return true;
}

void wf_schedule_release(schedule *schedule, heap *heap) {
    wf_release(heap, schedule->links.items);
    wf_release(heap, schedule->order.items);
    wf_release(heap, schedule->taken.items);
}
