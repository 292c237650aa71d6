VERSION = 0.3.0

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
MANDIR ?= $(PREFIX)/share/man
BASH_COMPLETION_DIR ?= $(PREFIX)/share/bash-completion/completions
ZSH_COMPLETION_DIR ?= $(PREFIX)/share/zsh/site-functions
PROGRAM_PREFIX ?=
BUILD ?= build
CFLAGS ?= -O3

# Flags that are required, whatever CFLAGS is. Fused multiply-add would change weights by CPU.
# WERROR=-Werror is for our own checks: a newer compiler's warning must not stop a user's build.
WARNING_CFLAGS = -std=c17 -pedantic -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes $(WERROR)
REQUIRED_CFLAGS = $(WARNING_CFLAGS) -ffp-contract=off -fno-math-errno -pthread -Ilib -D_XOPEN_SOURCE=700 \
	-D_FILE_OFFSET_BITS=64 -DVERSION='"$(VERSION)"'
COMPILE = $(CC) $(REQUIRED_CFLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP
LINK = $(CC) $(CFLAGS) $(LDFLAGS) -pthread
# One short line for each step; V=1 shows the commands.
QUIET = $(if $(V)$(findstring s,$(firstword -$(MAKEFLAGS))),,@echo '  $@'; )

TOOLS = $(notdir $(basename $(wildcard tools/*.c)))
PROGRAMS = $(TOOLS:%=$(BUILD)/bin/%)
LIBRARY = $(BUILD)/libpathpipe.a
OBJECTS = $(patsubst %.c,$(BUILD)/obj/%.o,$(wildcard lib/*/*.c))

# Each *_kernel.c is compiled again for each instruction set; lib/base/cpu.c picks at run time.
KERNELS = $(wildcard lib/*/*_kernel.c)
ifneq ($(filter x86_64% amd64%,$(shell $(CC) -dumpmachine)),)
REQUIRED_CFLAGS += -DX86_KERNELS
OBJECTS += $(KERNELS:%.c=$(BUILD)/obj/%.avx2.o) $(KERNELS:%.c=$(BUILD)/obj/%.avx512.o)
endif
AVX2 = -mavx2 -mbmi -mbmi2
AVX512 = $(AVX2) -mavx512f -mavx512bw -mavx512vl

MANPAGES = $(wildcard man/*.[157])
CHECKERS = $(patsubst tests/check/%.c,$(BUILD)/check/%,$(wildcard tests/check/*.c))
C_FILES = $(wildcard tools/*.c lib/*/*.[ch] lib/*/*.inc tests/*/*.[ch] tests/bench/peers/*.c*)
SCRIPTS = $(shell grep -rlE '^.!/bin/sh' .ci examples tests) $(wildcard tests/*.bats tests/*.bash)
SANITIZE = -O1 -g -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
FUZZ_SECONDS = 300

.PHONY: all demo checkers test test-sanitized test-threads lint cross fuzz bench
.PHONY: install install-completions uninstall dist clean
.SECONDARY:
.DELETE_ON_ERROR:

all: $(PROGRAMS)

$(BUILD)/bin/%: $(BUILD)/obj/tools/%.o $(LIBRARY)
	@mkdir -p $(@D)
	$(QUIET)$(LINK) -o $@ $^ -lm $(LDLIBS)

$(LIBRARY): $(OBJECTS)
	@rm -f $@
	$(QUIET)$(AR) rcs $@ $^

$(BUILD)/obj/%.o: %.c $(BUILD)/flags
	@mkdir -p $(@D)
	$(QUIET)$(COMPILE) -c -o $@ $<

$(BUILD)/obj/%.avx2.o: %.c $(BUILD)/flags
	@mkdir -p $(@D)
	$(QUIET)$(COMPILE) $(AVX2) -DKERNEL_SET=avx2 -c -o $@ $<

$(BUILD)/obj/%.avx512.o: %.c $(BUILD)/flags
	@mkdir -p $(@D)
	$(QUIET)$(COMPILE) $(AVX512) -DKERNEL_SET=avx512 -c -o $@ $<

# Rewritten when the compiler or a flag changes, to force a rebuild; but
# `make install` alone installs the existing build, whatever its flags were.
FLAGS = $(subst ',,$(COMPILE) $(LDFLAGS) $(LDLIBS))
$(BUILD)/flags: $(if $(filter-out install%,$(or $(MAKECMDGOALS),all)),FORCE)
	@mkdir -p $(@D)
	@echo '$(FLAGS)' | cmp -s - $@ || echo '$(FLAGS)' >$@
.PHONY: FORCE

demo: all
	@PATHPIPE_BIN="$(abspath $(BUILD))/bin" examples/demo

# TESTS narrows a run: make test TESTS=tests/floyd.bats
# TEST_JOBS=N runs N files at once, and needs GNU parallel.
TESTS = tests
checkers: $(CHECKERS)
test: all checkers $(TOOLS:%=$(BUILD)/faulty/%)
	@BUILD="$(abspath $(BUILD))" tests/run $(TESTS)

test-sanitized:
	@$(MAKE) test BUILD=$(BUILD)/asan CFLAGS='$(SANITIZE)' SANITIZED=1

test-threads:
	@$(MAKE) test BUILD=$(BUILD)/tsan CFLAGS='-O1 -g -fsanitize=thread' SANITIZED=1 \
		TESTS=tests/threads.bats

$(BUILD)/check/%: $(BUILD)/obj/tests/check/%.o $(LIBRARY)
	@mkdir -p $(@D)
	$(QUIET)$(LINK) -o $@ $^ -lm $(LDLIBS)

wrap = $(foreach function,$1,-Wl,--wrap=$(function))
ALLOCATORS = malloc calloc realloc posix_memalign strndup

# The tools again, with calls that fail on demand. Where the linker cannot do it, those tests skip.
$(BUILD)/faulty/%: $(BUILD)/obj/tools/%.o $(BUILD)/obj/tests/faults/faults.o $(LIBRARY)
	@mkdir -p $(@D)
	-$(QUIET)$(LINK) $(call wrap,$(ALLOCATORS) write pthread_create) -o $@ $^ -lm $(LDLIBS)

# PARSERS narrows a run to some files of tests/fuzz/targets: make fuzz PARSERS=dimacs FUZZ_SECONDS=20
fuzz:
	@$(MAKE) $(BUILD)/fuzz/fuzzer BUILD=$(BUILD)/fuzz CC=clang \
		CFLAGS='$(SANITIZE) -fsanitize=fuzzer-no-link'
	@tests/fuzz/run $(BUILD)/fuzz/fuzzer $(FUZZ_SECONDS) $(PARSERS)

$(BUILD)/fuzzer: $(patsubst %.c,$(BUILD)/obj/%.o,$(wildcard tests/fuzz/*.c)) \
		$(TOOLS:%=$(BUILD)/obj/mains/%.o) $(LIBRARY)
	$(QUIET)$(LINK) -fsanitize=fuzzer -rdynamic -o $@ $^ -lm -ldl \
		$(call wrap,$(ALLOCATORS) free _Exit open64 fork posix_spawn posix_spawnp)

$(BUILD)/obj/mains/%.o: tools/%.c $(BUILD)/flags
	@mkdir -p $(@D)
	$(QUIET)$(COMPILE) -Dmain=$*_main -Wno-missing-prototypes -c -o $@ $<

bench: all
	@BUILD="$(abspath $(BUILD))" tests/bench/run $(BENCHMARKS)

lint:
	@echo warnings; $(MAKE) -s checkers all BUILD=$(BUILD)$(if $(WERROR),,/lint) WERROR=-Werror
	@echo clang-format; clang-format --dry-run --Werror $(C_FILES)
	@echo clang-tidy; printf '%s\n' $(filter %.c,$(C_FILES)) | \
		xargs -P "$$(getconf _NPROCESSORS_ONLN)" -I {} clang-tidy --quiet {} -- $(REQUIRED_CFLAGS) 2>$(BUILD)/tidy.log
	@echo shellcheck; shellcheck -x $(SCRIPTS)
	pyflakes3 tests/bench/peers/*.py
	mandoc -T lint -W warning $(MANPAGES)

# Builds for other systems with Zig's C compiler, and runs nothing. For x86 it stops at the library,
# since Zig's runtime lacks what __builtin_cpu_supports needs.
cross: cross-aarch64-macos cross-aarch64-freebsd cross-x86_64-macos cross-x86_64-freebsd
cross-%:
	@echo $*; $(MAKE) -s BUILD=$(BUILD)/$* CC='zig cc -target $*' AR='zig ar' WERROR=-Werror \
		$(if $(filter x86%,$*),$(BUILD)/$*/libpathpipe.a,all)

# With PROGRAM_PREFIX=pp-, dijkstra and its page are installed as pp-dijkstra.
page_path = $(DESTDIR)$(MANDIR)/man$(subst .,,$(suffix $1))/$(if $(filter %.1,$1),$(PROGRAM_PREFIX))$(notdir $1)
bash_path = $(DESTDIR)$(BASH_COMPLETION_DIR)/$(PROGRAM_PREFIX)$1
zsh_path = $(DESTDIR)$(ZSH_COMPLETION_DIR)/_$(PROGRAM_PREFIX)$1
write_completion = $(EMULATOR) $(BUILD)/bin/$1 --help | \
	awk -v shell=$2 -v command="$(PROGRAM_PREFIX)$1" -f tools/completion.awk >"$(call $2_path,$1)"

# Completions are generated from --help, so a cross build gets them only with an EMULATOR.
install-completions: all
	@if $(EMULATOR) $(firstword $(PROGRAMS)) --version >/dev/null 2>&1; then \
		umask 022 && mkdir -p "$(DESTDIR)$(BASH_COMPLETION_DIR)" "$(DESTDIR)$(ZSH_COMPLETION_DIR)" \
		$(foreach tool,$(TOOLS),$(foreach kind,bash zsh,&& $(call write_completion,$(tool),$(kind)))); \
	else echo 'The tools do not run on this machine; set EMULATOR to install completions.' >&2; fi

install: all install-completions
	mkdir -p "$(DESTDIR)$(BINDIR)" $(foreach section,1 5 7,"$(DESTDIR)$(MANDIR)/man$(section)")
	@$(foreach tool,$(TOOLS),install -m 755 $(BUILD)/bin/$(tool) "$(DESTDIR)$(BINDIR)/$(PROGRAM_PREFIX)$(tool)" &&) :
	@$(foreach page,$(MANPAGES),install -m 644 $(page) "$(call page_path,$(page))" &&) :

uninstall:
	rm -f $(foreach tool,$(TOOLS),"$(DESTDIR)$(BINDIR)/$(PROGRAM_PREFIX)$(tool)")
	rm -f $(foreach page,$(MANPAGES),"$(call page_path,$(page))")
	rm -f $(foreach tool,$(TOOLS),"$(call bash_path,$(tool))" "$(call zsh_path,$(tool))")

DIST = pathpipe-$(VERSION)
DIST_DIR = .
dist:
	rm -rf $(BUILD)/$(DIST) && mkdir -p $(BUILD)/$(DIST)
	cp -Rp Makefile README.md CHANGELOG.md LICENSE .ci .clang-format .clang-tidy tools lib man tests \
		examples $(BUILD)/$(DIST)
	tar -C $(BUILD) -czf "$(DIST_DIR)/$(DIST).tar.gz" $(DIST)
	rm -rf $(BUILD)/$(DIST)

clean:
	rm -rf $(BUILD)

-include $(wildcard $(BUILD)/obj/*/*.d $(BUILD)/obj/*/*/*.d)
