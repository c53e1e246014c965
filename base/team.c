#include "base/team.h"

#include "base/float_mode.h"
#include "base/sort.h"

#include <omp.h>
#include <sched.h>

// After this many spins a waiting worker offers its core, which the one it waits for may need.
enum { PATIENT_SPINS = 400 };

static void wait_a_moment(uint32_t *spins) {
    if (++*spins > PATIENT_SPINS) {
        sched_yield();
        return;
    }
#if defined(__x86_64__)
    _mm_pause();
#else
    __asm__ volatile("yield");
#endif
}

// The owner takes from the front and the others from the back.
static bool claim(share *share, bool as_owner, uint32_t *item) {
    uint64_t items = atomic_load_explicit(&share->items, memory_order_relaxed);
    for (;;) {
        uint32_t next = (uint32_t)items;
        uint32_t end = (uint32_t)(items >> 32);
        if (next == end) {
            return false;
        }
        *item = as_owner ? next++ : --end;
        if (atomic_compare_exchange_weak_explicit(&share->items, &items, key_pair(end, next),
                                                  memory_order_acquire, memory_order_relaxed)) {
            return true;
        }
    }
}

// Taking another's item moves its data to this core's cache, and back in the next loop. Where that
// costs more than the item, it pays to wait a few microseconds first.
static bool ends_soon(team *team) {
    uint32_t loops = atomic_load_explicit(&team->loops, memory_order_relaxed);
    bool has_affinity = atomic_load_explicit(&team->has_affinity, memory_order_relaxed);
    for (uint32_t spins = 0; has_affinity && spins < PATIENT_SPINS;) {
        if (atomic_load_explicit(&team->unfinished, memory_order_relaxed) == 0 ||
            atomic_load_explicit(&team->loops, memory_order_relaxed) != loops) {
            return true;
        }
        wait_a_moment(&spins);
    }
    return false;
}

// A claimed item keeps its loop open, so the body is read only after the claim.
static void work_on_loop(team *team, uint32_t worker) {
    for (uint32_t k = 0; k < team->workers; k++) {
        if (k == 1 && ends_soon(team)) {
            return;
        }
        share *share = &team->shares[(worker + k) % team->workers];
        uint32_t finished = 0;
        for (uint32_t item = 0; claim(share, k == 0, &item); finished++) {
            team->body(team->body_context, item, worker);
        }
        if (finished > 0) {
            atomic_fetch_sub_explicit(&team->unfinished, finished, memory_order_release);
        }
    }
}

static void follow(team *team, uint32_t worker) {
    uint32_t loops_seen = 0;
    uint32_t spins = 0;
    while (!atomic_load_explicit(&team->dismissed, memory_order_acquire)) {
        uint32_t loops = atomic_load_explicit(&team->loops, memory_order_acquire);
        if (loops == loops_seen) {
            wait_a_moment(&spins);
            continue;
        }
        loops_seen = loops;
        spins = 0;
        work_on_loop(team, worker);
    }
}

static void join(void *job, uint32_t worker) {
    team *team = job;
    uint64_t host_mode = swap_float_mode(STEP_FLOAT_MODE);
    if (atomic_exchange(&team->led, true)) {
        follow(team, worker);
    } else {
        team->leader = worker;
        team->lead(team->lead_context, worker);
        atomic_store_explicit(&team->dismissed, true, memory_order_release);
    }
    swap_float_mode(host_mode);
}

void wf_team_run(team *team, uint32_t most_workers, leader_body *lead, void *context) {
    team->workers = MAX(MIN(team->size, most_workers), 1);
    team->lead = lead;
    team->lead_context = context;
    atomic_store(&team->loops, 0);
    atomic_store(&team->dismissed, false);
    atomic_store(&team->led, false);
    if (team->workers == 1) {
        join(team, 0);
    } else if (team->task_system != NULL) {
        team->task_system(team->task_context, team->workers, join, team);
    } else {
#pragma omp parallel num_threads(team->workers)
        join(team, (uint32_t)omp_get_thread_num());
    }
}

void wf_parallel_for(team *team, uint32_t count, loop_body *body, void *context) {
    if (team->workers == 1 || count <= 1) {
        for (uint32_t item = 0; item < count; item++) {
            body(context, item, team->leader);
        }
        return;
    }
    team->body = body;
    team->body_context = context;
    atomic_store_explicit(&team->unfinished, count, memory_order_relaxed);
    for (uint32_t worker = 0; worker < team->workers; worker++) {
        uint32_t first = (uint32_t)((uint64_t)count * worker / team->workers);
        uint32_t end = (uint32_t)((uint64_t)count * (worker + 1) / team->workers);
        atomic_store_explicit(&team->shares[worker].items, key_pair(end, first),
                              memory_order_release);
    }
    atomic_fetch_add_explicit(&team->loops, 1, memory_order_release);
    work_on_loop(team, team->leader);
    uint32_t spins = 0;
    while (atomic_load_explicit(&team->unfinished, memory_order_acquire) != 0) {
        wait_a_moment(&spins);
    }
}

void wf_parallel_for_same_data(team *team, uint32_t count, loop_body *body, void *context) {
    atomic_store_explicit(&team->has_affinity, true, memory_order_relaxed);
    wf_parallel_for(team, count, body, context);
    atomic_store_explicit(&team->has_affinity, false, memory_order_relaxed);
}
