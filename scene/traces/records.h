// What a trace says of one object.
#ifndef WEFT_SCENE_RECORDS_H
#define WEFT_SCENE_RECORDS_H

#include "scene/contents.h"

typedef union wf_number {
    float real;
    uint32_t index;
} wf_number;

typedef struct wf_field {
    const char *name;
    uint32_t width;  // numbers in an element
    uint32_t length; // elements; 1 unless it is a list
    bool is_list, holds_indices;
    wf_number *numbers;
} wf_field;

enum { WF_MOST_FIELDS = 4 };

// Start with the arena's problem set. Release the arena at the end.
typedef struct wf_record {
    wf_arena arena;
    bool exists; // it may have broken, or been destroyed
    bool can_sleep, asleep;
    wf_field fields[WF_MOST_FIELDS];
    uint32_t field_count;
} wf_record;

bool wf_has_records(wf_section section);

// Replaces what the record held.
bool wf_fetch_record(wf_record *record, const weft_solver *solver, const wf_named_id *object);

#endif
