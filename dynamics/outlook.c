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
        UNROLLED
        for (int row = 0; row < 4; row++) {
            low.row[row] = lesser(position.row[row], low.row[row]);
            high.row[row] = greater(position.row[row], high.row[row]);
            fastest.row[row] =
                greater(greater(magnitude(velocity.row[row]), magnitude(forced.row[row])),
                        fastest.row[row]);
        }
    }
    quad extremes[3][BLOCK];
    EACH_VECTOR (lane) {
        quads_store(extremes[0], lane, low);
        quads_store(extremes[1], lane, high);
        quads_store(extremes[2], lane, fastest);
    }
    state->bounds = (box){box_of_block(extremes[0]).min, box_of_block(extremes[1]).max};
    state->top_speed = norm(box_of_block(extremes[2]).max);
}
