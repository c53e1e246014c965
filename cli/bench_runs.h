// Single runs of a workload. Each returns why it failed, or null.
#ifndef WEFT_CLI_BENCH_RUNS_H
#define WEFT_CLI_BENCH_RUNS_H

#include "demos/bench/report.h"

// These two take a scene that holds the result's workload at its start.

// Times every step, with nothing else going on between them, and keeps the best run.
const char *wf_run_timed(weft_scene *scene, wf_result *result);
// Measures all that would disturb the timing: phases, error, memory and hash.
const char *wf_run_profiled(weft_scene *scene, wf_result *result);

// Runs `command WORKLOAD` in the shell. It prints a line each: its name, the seconds of every
// step, and its error.
const char *wf_run_peer(const char *command, wf_report *report, wf_result *result);

#endif
