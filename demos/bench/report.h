// What the benchmark measured, and how it is printed.
#ifndef WEFT_DEMOS_BENCH_REPORT_H
#define WEFT_DEMOS_BENCH_REPORT_H

#include "demos/bench/workloads.h"

enum { WF_MAX_PHASES = 32 };

// What is known of any solver on a workload.
typedef struct wf_score {
    double mean_ms, median_ms, p99_ms; // of a step, in the run with the lowest mean
    double error;                      // by the workload's measure
    uint32_t runs;
} wf_score;

// weft on one workload and one thread count.
typedef struct wf_result {
    const wf_workload *workload;
    uint32_t threads;
    wf_score score;
    const struct wf_result *baseline; // on the first thread count of the list
    wf_score *peer;                   // on the workload's yardstick; null without a peer
    weft_solver_stats stats;
    uint64_t hash;
    double phase_ms[WF_MAX_PHASES]; // per step, summed over the workers
} wf_result;

typedef struct wf_report {
    wf_result *results; // workload after workload
    uint32_t count;
    char peer_name[32];
} wf_report;

void wf_report_print_tables(const wf_report *report);
void wf_report_print_json(const wf_report *report);

// For a suite that compares: each variant's time and memory, over those of its workload.
void wf_report_print_ratios_table(const wf_report *report, const char *comparison);
void wf_report_print_ratios_json(const wf_report *report);

#endif
