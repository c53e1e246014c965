// Why a call on a scene failed.
#ifndef WEFT_SCENE_PROBLEM_H
#define WEFT_SCENE_PROBLEM_H

#include <weft/types.h>

#define WF_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

enum { WF_PROBLEM_BYTES = 4096 };

typedef struct wf_problem {
    weft_status status;
    char text[WF_PROBLEM_BYTES];
} wf_problem;

// Both return false, so that a caller can report and fail in one statement.
bool wf_fail(wf_problem *problem, weft_status status, const char *format, ...) WF_PRINTF(3);
bool wf_out_of_memory(wf_problem *problem);

#endif
