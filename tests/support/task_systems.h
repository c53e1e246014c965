// Hosts that run a step's workers one after another. A context that is not null is a uint32_t,
// which counts the workers.
#ifndef WEFT_TESTS_SUPPORT_TASK_SYSTEMS_H
#define WEFT_TESTS_SUPPORT_TASK_SYSTEMS_H

#include <weft/weft.h>

weft_task_system run_workers_forwards, run_workers_backwards;

#endif
