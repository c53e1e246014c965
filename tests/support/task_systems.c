#include "tests/support/task_systems.h"

static void count_workers(uint32_t *total, uint32_t workers) {
    if (total != NULL) {
        *total += workers;
    }
}

void run_workers_forwards(void *context, uint32_t workers, weft_work *work, void *job) {
    count_workers(context, workers);
    for (uint32_t worker = 0; worker < workers; worker++) {
        work(job, worker);
    }
}

void run_workers_backwards(void *context, uint32_t workers, weft_work *work, void *job) {
    count_workers(context, workers);
    for (uint32_t worker = workers; worker > 0; worker--) {
        work(job, worker - 1);
    }
}
