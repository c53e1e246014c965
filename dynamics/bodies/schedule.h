// An order for contacts or joints, in colours within which none shares a body with another.
#ifndef WEFT_DYNAMICS_BODIES_SCHEDULE_H
#define WEFT_DYNAMICS_BODIES_SCHEDULE_H

#include "base/block.h"
#include "base/box_tree.h"
#include "base/memory.h"

// What finds no colour goes in one more, a block each, and is solved by one worker.
enum { SHARED_COLOURS = 64 };

typedef struct link {
    uint32_t movers[2];
    bool is_active;
    uint8_t colour;
} link;

typedef struct schedule {
    ARRAY(link) links;
    ARRAY(uint32_t) order;                     // of the active links; NO_ITEM pads a block
    uint32_t first_blocks[SHARED_COLOURS + 2]; // of each colour, and then the end
    ARRAY(uint64_t) taken;                     // the colours at each mover
} schedule;

// Movers 1 to `bodies` are bodies; the rest do not yield, and any number of links may share them.
INLINE bool is_free_mover(uint32_t mover, uint32_t bodies) {
    return mover - 1 < bodies;
}

INLINE uint32_t block_count_of(const schedule *schedule) {
    return schedule->first_blocks[SHARED_COLOURS + 1];
}

bool wf_schedule_links(schedule *schedule, heap *heap, uint32_t bodies);
void wf_schedule_release(schedule *schedule, heap *heap);

#endif
