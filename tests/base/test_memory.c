#include "base/pool.h"
#include "tests/support/ledger.h"
#include "tests/support/support.h"

static fault the_fault;
static ledger the_ledger;
static heap the_heap = {allocate_on_ledger, release_on_ledger, &the_ledger, 0, &the_fault};

static void expect_all_released(void) {
    cr_assert_eq(the_ledger.bytes, 0);
    cr_assert_eq(the_heap.bytes, 0);
}

Test(memory, an_arena_gives_zeroed_aligned_memory_and_releases_it_whole) {
    arena arena = {.heap = &the_heap};
    for (size_t count = 0; count < 200; count += 13) {
        uint8_t *bytes = NULL;
        cr_assert(ALLOCATE(&arena, bytes, count));
        cr_assert_eq((uintptr_t)bytes % CACHE_LINE, 0);
        for (size_t k = 0; k < count; k++) {
            cr_assert_eq(bytes[k], 0);
        }
    }
    cr_assert_eq(the_heap.bytes, the_ledger.bytes);
    wf_release_arena(&arena);
    expect_all_released();
}

Test(memory, a_size_that_overflows_never_reaches_the_allocator) {
    cr_assert_null(wf_allocate(&the_heap, SIZE_MAX / 4 + 2, 4));
    cr_assert_null(wf_allocate(&the_heap, SIZE_MAX - 8, 1));
    cr_assert_eq(the_fault.status, WEFT_ERROR_MEMORY);
    cr_assert_eq(the_ledger.requests, 0);
}

Test(memory, an_array_grows_geometrically_and_survives_a_refusal) {
    ARRAY(uint32_t) array = {0};
    for (uint32_t k = 0; k < 5000; k++) {
        cr_assert(RESERVE(&the_heap, &array, k + 1));
        array.items[array.count++] = 3 * k;
    }
    expect_at_most((double)the_ledger.requests, 30);
    the_ledger.refused_request = the_ledger.requests + 1;
    cr_assert(!RESERVE(&the_heap, &array, 100000));
    cr_assert(!wf_grow(&the_heap, &array.items, &array.capacity, (size_t)UINT32_MAX + 1, 4));
    for (uint32_t k = 0; k < array.count; k++) {
        cr_assert_eq(array.items[k], 3 * k);
    }
    wf_release(&the_heap, array.items);
    expect_all_released();
}

static uint64_t add_to_pool(pool *pool, uint32_t value) {
    cr_assert(wf_pool_reserve(pool, &the_heap));
    return wf_pool_id(pool, wf_pool_add(pool, &value));
}

Test(memory, a_pool_finds_the_living_and_never_the_dead) {
    enum { TURNS = 400 };
    pool pool = {.name = "number", .kind = 1, .item_size = sizeof(uint32_t)};
    uint64_t ids[TURNS];
    bool is_alive[TURNS] = {0};
    uint32_t most_alive = 0;
    for (uint32_t turn = 0; turn < TURNS; turn++) {
        ids[turn] = add_to_pool(&pool, turn);
        is_alive[turn] = true;
        most_alive = MAX(most_alive, pool.live);
        for (int attempt = 0; attempt < 2; attempt++) {
            uint32_t victim = random_below(turn + 1);
            if (is_alive[victim]) {
                wf_pool_remove(&pool,
                               pool_index(&pool, wf_pool_find(&pool, &the_fault, ids[victim])));
                is_alive[victim] = false;
            }
        }
    }
    uint32_t alive = 0;
    for (uint32_t turn = 0; turn < TURNS; turn++) {
        const uint32_t *found = wf_pool_find(&pool, &the_fault, ids[turn]);
        cr_assert(is_alive[turn] ? found != NULL && *found == turn : found == NULL);
        alive += is_alive[turn];
    }
    cr_assert_eq(pool.live, alive);
    cr_assert_eq(pool.entries.count, most_alive, "freed places are not used again");
    wf_pool_release(&pool, &the_heap);
    expect_all_released();
}

Test(memory, a_pool_refuses_every_id_that_differs_by_a_bit) {
    pool pool = {.name = "number", .kind = 1, .item_size = sizeof(uint32_t)};
    uint64_t id = add_to_pool(&pool, 7);
    for (int bit = 0; bit < 64; bit++) {
        cr_assert_null(wf_pool_find(&pool, &the_fault, id ^ (uint64_t)1 << bit));
    }
    cr_assert_eq(the_fault.status, WEFT_ERROR_ID);
    wf_pool_release(&pool, &the_heap);
}
