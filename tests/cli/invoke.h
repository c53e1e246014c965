// Running the real command through a shell, in the test's sandbox.
#ifndef WEFT_TESTS_CLI_INVOKE_H
#define WEFT_TESTS_CLI_INVOKE_H

#include "tests/scene/fixtures.h"

#include <sys/types.h>

typedef struct outcome {
    int status; // as a shell gives it: 128 + n after signal n
    const char *out, *err;
} outcome;

// Starts a shell script in which `weft` is the command under test. Its standard output and error
// both go to `terminal`, or to files if that is null.
pid_t start_script(const char *script, const char *terminal);
outcome finish_script(pid_t process);
outcome run_script(const char *script);

// What a script shows on a terminal.
const char *run_on_terminal(const char *script);

// Expects one line on standard error, and nothing on standard output.
void expect_failure(const char *script, int status, const char *message);

// Writes "rope.json": a rope of 9 particles that swings.
void write_rope_scene(void);

#endif
