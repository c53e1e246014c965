#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier): for pseudo-terminals
#include "tests/cli/invoke.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

pid_t start_script(const char *script, const char *terminal) {
    write_text("stdout", "");
    write_text("stderr", "");
    int folder_length = (int)(strrchr(WEFT_COMMAND, '/') - WEFT_COMMAND);
    char *line = formatted("PATH='%.*s':$PATH; exec > %s 2> %s; %s", folder_length, WEFT_COMMAND,
                           terminal ? terminal : "stdout", terminal ? terminal : "stderr", script);
    pid_t process = 0;
    cr_assert_eq(
        posix_spawnp(&process, "sh", NULL, NULL, (char *[]){"sh", "-c", line, NULL}, environ), 0);
    return process;
}

outcome finish_script(pid_t process) {
    int status = 0;
    cr_assert_eq(waitpid(process, &status, 0), process);
    return (outcome){WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                     contents_of("stdout"), contents_of("stderr")};
}

outcome run_script(const char *script) {
    return finish_script(start_script(script, NULL));
}

const char *run_on_terminal(const char *script) {
    int screen = posix_openpt(O_RDWR | O_NOCTTY);
    cr_assert(screen >= 0 && grantpt(screen) == 0 && unlockpt(screen) == 0);
    pid_t process = start_script(script, ptsname(screen));
    const char *shown = "";
    char chunk[4096];
    for (ssize_t length; (length = read(screen, chunk, sizeof chunk)) > 0;)
        shown = formatted("%s%.*s", shown, (int)length, chunk);
    finish_script(process);
    close(screen);
    return shown;
}

void expect_failure(const char *script, int status, const char *message) {
    outcome got = run_script(script);
    cr_expect_eq(got.status, status, "%s: status %d: %s", script, got.status, got.err);
    expect_within(got.err, message);
    cr_expect_eq(strcspn(got.err, "\n") + 1, strlen(got.err), "%s", got.err);
    cr_expect_str_empty(got.out);
}

void write_rope_scene(void) {
    write_json("rope.json", "{'actors': {'line': {'type': 'rope', 'segments': 8, 'pins': [0], "
                            "'path': [[0, 1, 0], [1, 1, 0]]}}}");
}
