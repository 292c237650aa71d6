/* Runs a tool's main inside the fuzzer's process, as if it were a process of its own. */
#ifndef FUZZ_SANDBOX_H
#define FUZZ_SANDBOX_H

typedef int Tool(int argc, char **argv);

/* Returns the tool's exit status. Aborts if the tool returns without freeing its memory. */
int sandbox_run(Tool *tool, int argc, char **argv);

#endif
