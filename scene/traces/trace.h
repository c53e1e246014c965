// Traces: the state of a scene as one line of JSON.
#ifndef WEFT_SCENE_TRACE_H
#define WEFT_SCENE_TRACE_H

#include "scene/traces/journal.h"

// Whether every number that a line would hold is finite.
bool wf_check_trace_line(const wf_contents *contents, const wf_journal *journal,
                         wf_problem *problem);

// Takes the events out of the journal.
bool wf_write_trace_line(const wf_contents *contents, wf_journal *journal, FILE *file,
                         wf_problem *problem);

#endif
