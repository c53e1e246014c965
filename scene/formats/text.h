// What the JSON and OBJ readers share: files, lines and numbers.
#ifndef WEFT_SCENE_TEXT_H
#define WEFT_SCENE_TEXT_H

#include "scene/problem.h"

// How many bytes of the user's text a message quotes, as a precision for "%.*s".
enum { WF_QUOTE_BYTES = 60 };

typedef struct wf_text {
    const char *name; // of its file, for messages
    char *bytes;      // terminated, and from malloc
    wf_problem *problem;
} wf_text;

// Each fills `text->bytes`, with any byte-order mark blanked. Free that even after a failure.
bool wf_text_from_file(wf_text *text, size_t byte_limit);
bool wf_text_from_string(wf_text *text, const char *string, size_t byte_limit);

// Reports "name:line: cause" for the line that holds `place`, and returns false.
bool wf_text_refuse(const wf_text *text, const char *place, const char *format, ...) WF_PRINTF(3);

// The first byte that is not UTF-8, or null.
const char *wf_find_bad_utf8(const char *string);

// Whether the `length` bytes at `digits` are a decimal number. One that overflows is infinite.
bool wf_read_decimal(const char *digits, size_t length, double *number);

#endif
