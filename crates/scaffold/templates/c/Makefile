# `make` builds a native bot, and `make wasm` one that is metered and sandboxed. Either replaces the other, so that
# this folder names the latest.
#
# wasm needs clang with a WASI library: Debian's clang, lld, wasi-libc and libclang-rt-dev-wasm32, or
# `make wasm WASM_CC=/opt/wasi-sdk/bin/clang`.

CFLAGS ?= -O2 -g -Wall -Wextra -Wno-unused-parameter
WASM_CC ?= clang --target=wasm32-wasi
SOURCES = $(wildcard *.c) botyard/main.c

.PHONY: native wasm

native:
	$(CC) $(CFLAGS) $(SOURCES) -lm -o bot
	@rm -f bot.wasm

# The stack comes first in memory, so that overflowing it is a crash and does not spoil the bot's data.
wasm:
	$(WASM_CC) $(CFLAGS) $(SOURCES) -Wl,--stack-first,-z,stack-size=1048576,--strip-debug -o bot.wasm
	@rm -f bot
