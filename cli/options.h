// Reading a subcommand's options. What fails here has already told the user why.
#ifndef WEFT_CLI_OPTIONS_H
#define WEFT_CLI_OPTIONS_H

#include <weft/solver.h>

#include <getopt.h>

enum {
    OPTIONS_END = -1, // the arguments from argv[optind] on are not options
    OPTION_BAD = '?', // unknown, or without its value
    OPTION_HELP = 'h' // -h; give --help this value too
};

// The `val` of the next of `options` on the command line, with its value in optarg.
int wf_next_option(int argc, char **argv, const struct option *options);

// Each reads the value `text` of `option`, which is named with its dashes.
bool wf_parse_number(const char *option, const char *text, double low, double high, double *number);
bool wf_parse_count(const char *option, const char *text, uint32_t low, uint32_t high,
                    uint32_t *count);
bool wf_parse_simd(const char *option, const char *text, weft_simd *simd);

#endif
