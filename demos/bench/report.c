#include "demos/bench/report.h"

#include <inttypes.h>
#include <string.h>

static double speed_over(const wf_result *result, const wf_score *other) {
    return other->mean_ms / result->score.mean_ms;
}

static bool misses_limit(const wf_result *result) {
    return result->workload->error_limit > 0 && result->score.error > result->workload->error_limit;
}

// --- Tables ---

static void print_times(const char *workload, const char *solver, uint32_t threads,
                        const wf_score *score) {
    printf("%-9s %-11s %7u %8.3f %8.3f %8.3f", workload, solver, threads, score->mean_ms,
           score->median_ms, score->p99_ms);
}

static void print_error(const wf_workload *workload, const wf_score *score) {
    printf(" %6.2f%% %-7s", 100 * score->error, workload->measure->name);
}

static void print_result(const wf_result *result) {
    const wf_workload *workload = result->workload;
    print_times(workload->name, "weft", result->threads, &result->score);
    printf(" %7.2fx", speed_over(result, &result->baseline->score));
    if (result->peer)
        printf(" %7.2fx", speed_over(result, result->peer));
    print_error(workload, &result->score);
    printf(" %7.1f  %016" PRIx64, (double)result->stats.memory_bytes / 1e6, result->hash);
    if (misses_limit(result))
        printf("  over the limit of %g%%", 100 * workload->error_limit);
    putchar('\n');
}

static void print_peer(const wf_result *result, const char *peer_name) {
    print_times(wf_workload_yardstick(result->workload)->name, peer_name, 1, result->peer);
    printf("%18s", "");
    print_error(wf_workload_yardstick(result->workload), result->peer);
    putchar('\n');
}

static void print_step_table(const wf_report *report) {
    const wf_result *first = report->results;
    printf("Milliseconds per step, best of %u (weft %s, %s)\n", first->score.runs, weft_version(),
           weft_simd_name(first->stats.simd));
    printf("%-9s %-11s %7s %8s %8s %8s %8s%s %7s %15s  %s\n", "workload", "solver", "threads",
           "mean", "median", "p99", "speed-up", first->peer ? "  vs peer" : "", "error", "MB",
           "hash");
    for (uint32_t k = 0; k < report->count; k++) {
        const wf_result *result = &report->results[k];
        print_result(result);
        bool ends_workload = k + 1 == report->count || result[1].workload != result->workload;
        if (result->peer && ends_workload)
            print_peer(result, report->peer_name);
    }
}

static int phase_column_width(uint32_t phase) {
    int name_width = (int)strlen(weft_phase_name(phase));
    return name_width > 7 ? name_width : 7;
}

static void print_phase_table(const wf_report *report) {
    puts("Milliseconds per step in each phase, summed over the threads of a profiled run");
    printf("%-9s %7s %6s", "workload", "threads", "stages");
    for (uint32_t phase = 0; weft_phase_name(phase); phase++)
        printf(" %*s", phase_column_width(phase), weft_phase_name(phase));
    putchar('\n');
    for (uint32_t k = 0; k < report->count; k++) {
        const wf_result *result = &report->results[k];
        printf("%-9s %7u %6u", result->workload->name, result->threads, result->stats.stages);
        for (uint32_t phase = 0; weft_phase_name(phase); phase++)
            printf(" %*.3f", phase_column_width(phase), result->phase_ms[phase]);
        putchar('\n');
    }
}

void wf_report_print_tables(const wf_report *report) {
    print_step_table(report);
    putchar('\n');
    print_phase_table(report);
}

// --- JSON ---

static void print_json_score(const wf_score *score) {
    printf("\"step_ms\": {\"mean\": %.6g, \"median\": %.6g, \"p99\": %.6g}, \"error\": %.6g",
           score->mean_ms, score->median_ms, score->p99_ms, score->error);
}

static void print_json_result(const wf_result *result, const char *peer_name) {
    const wf_workload *workload = result->workload;
    const weft_solver_stats *stats = &result->stats;
    printf("  {\"workload\": \"%s\", \"threads\": %u, \"steps\": %u, \"particles\": %u, "
           "\"constraints\": %" PRIu64 ",\n   ",
           workload->name, result->threads, workload->steps, stats->particles, stats->constraints);
    print_json_score(&result->score);
    printf(", \"measure\": \"%s\", \"within_limit\": %s,\n", workload->measure->name,
           misses_limit(result) ? "false" : "true");
    printf("   \"speed_up\": %.4g, \"stages\": %u, \"memory_bytes\": %" PRIu64
           ", \"hash\": \"%016" PRIx64 "\",\n   \"phase_ms\": {",
           speed_over(result, &result->baseline->score), stats->stages, stats->memory_bytes,
           result->hash);
    for (uint32_t phase = 0; weft_phase_name(phase); phase++)
        printf("%s\"%s\": %.6g", phase ? ", " : "", weft_phase_name(phase),
               result->phase_ms[phase]);
    putchar('}');
    if (result->peer) {
        printf(",\n   \"peer\": {\"name\": \"%s\", \"workload\": \"%s\", ", peer_name,
               wf_workload_yardstick(workload)->name);
        print_json_score(result->peer);
        printf(", \"ratio\": %.4g}", speed_over(result, result->peer));
    }
    putchar('}');
}

static void begin_json(const wf_report *report) {
    const wf_result *first = report->results;
    printf("{\"version\": \"%s\", \"simd\": \"%s\", \"repeat\": %u, \"results\": [\n",
           weft_version(), weft_simd_name(first->stats.simd), first->score.runs);
}

void wf_report_print_json(const wf_report *report) {
    begin_json(report);
    for (uint32_t k = 0; k < report->count; k++) {
        print_json_result(&report->results[k], report->peer_name);
        puts(k + 1 < report->count ? "," : "");
    }
    puts("]}");
}

// --- Ratios ---

typedef struct ratios {
    const wf_result *plain;
    double time, memory;
} ratios;

// A variant's results follow its workload's, in the same order of thread counts.
static ratios ratios_of(const wf_result *variant) {
    const wf_result *plain = variant->baseline[-1].baseline + (variant - variant->baseline);
    return (ratios){plain, variant->score.mean_ms / plain->score.mean_ms,
                    (double)variant->stats.memory_bytes / (double)plain->stats.memory_bytes};
}

void wf_report_print_ratios_table(const wf_report *report, const char *comparison) {
    printf("%s, best of %u (weft %s, %s)\n", comparison, report->results->score.runs,
           weft_version(), weft_simd_name(report->results->stats.simd));
    printf("%-9s %7s %8s %8s %7s %8s %8s %7s\n", "workload", "threads", "ms", "variant", "ratio",
           "MB", "variant", "ratio");
    for (const wf_result *variant = report->results; variant < report->results + report->count;
         variant++) {
        if (!variant->workload->variant_of)
            continue;
        ratios ratios = ratios_of(variant);
        printf("%-9s %7u %8.3f %8.3f %7.4f %8.1f %8.1f %7.2f\n", variant->workload->variant_of,
               variant->threads, ratios.plain->score.mean_ms, variant->score.mean_ms, ratios.time,
               (double)ratios.plain->stats.memory_bytes / 1e6,
               (double)variant->stats.memory_bytes / 1e6, ratios.memory);
    }
}

void wf_report_print_ratios_json(const wf_report *report) {
    begin_json(report);
    for (uint32_t k = 0; k < report->count; k++) {
        const wf_result *variant = &report->results[k];
        if (!variant->workload->variant_of)
            continue;
        ratios ratios = ratios_of(variant);
        printf("  {\"workload\": \"%s\", \"threads\": %u, \"mean_ms\": [%.6g, %.6g], "
               "\"time_ratio\": %.4g,\n   \"memory_bytes\": [%" PRIu64 ", %" PRIu64
               "], \"memory_ratio\": %.4g}%s\n",
               variant->workload->variant_of, variant->threads, ratios.plain->score.mean_ms,
               variant->score.mean_ms, ratios.time, ratios.plain->stats.memory_bytes,
               variant->stats.memory_bytes, ratios.memory, k + 1 < report->count ? "," : "");
    }
    puts("]}");
}
