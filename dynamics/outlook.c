// Where a tile is and how fast it may get, for telling which actors can meet in a step.
#include "base/lane_boxes.h"
#include "dynamics/tile_kernels.h"

void KERNEL(look_ahead)(const tile *tile, uint32_t substep) {
    (void)substep;
    const particles *at = &tile->particles;
    tile_state *state = &tile->assembly->tiles[tile->index];
    quads low = quads_splat(&at->position[tile->begin]);
    quads high = low;
    quads fastest = quads_splat(&(quad){0});
    const float dt = (float)tile->step->time.dt;
    EACH_IN_TILE (block, lane, tile) {
        quads position = quads_load(at->position + block, lane);
        quads velocity = quads_load(at->velocity + block, lane);
        quads forced = velocity;
        if (state->has_forces) {
            quads impulse = quads_scaled(quads_load(at->force + block, lane), dt);
            forced = quads_add(
                velocity, quads_mul(impulse, spread_w(quads_load(at->displacement + block, lane))));
        }
        low = quads_lesser(position, low);
        high = quads_greater(position, high);
        fastest = quads_greater(
            quads_greater(quads_mul(velocity, velocity), quads_mul(forced, forced)), fastest);
    }
    state->bounds = box_of_quads(low, high);
    vec3 squares = box_of_quads(fastest, fastest).max;
    state->top_speed = sqrtf(squares.x + squares.y + squares.z);
}
