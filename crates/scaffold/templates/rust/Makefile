# `make` builds a native bot, and `make wasm` one that is metered and sandboxed. Either replaces the other, so that
# this folder names the latest.
#
# wasm needs `rustup target add wasm32-wasip1`.

CARGO_TARGET_DIR ?= target
BUILD = cargo build --release --target-dir "$(CARGO_TARGET_DIR)"

.PHONY: native wasm

native:
	$(BUILD)
	@rm -f bot bot.wasm
	cp "$(CARGO_TARGET_DIR)/release/bot" bot

wasm:
	$(BUILD) --target wasm32-wasip1
	@rm -f bot
	cp "$(CARGO_TARGET_DIR)/wasm32-wasip1/release/bot.wasm" bot.wasm
