# The Blotto assignment's two targets. Cargo builds the Rust, and knows when it is up to date.

CFLAGS ?= -std=c17 -Wall -Wextra -pedantic -g
BUILT := $(or $(CARGO_TARGET_DIR),target)/release

# The course's tests are used when gmap_unit.c is beside this file.
COURSE_TESTS := gmap_unit.c gmap_test_functions.c string_key.c
UNIT_TESTS := $(if $(wildcard gmap_unit.c),$(COURSE_TESTS),gmap/tests/unit.c)

.PHONY: all clean rust

all: Blotto GmapUnit

rust:
	cargo build --release --package blotto --package gmap

Blotto: rust
	cp $(BUILT)/Blotto $@

GmapUnit: rust $(UNIT_TESTS)
	$(CC) $(CFLAGS) -Igmap/include -o $@ $(UNIT_TESTS) $(BUILT)/libgmap.a -lpthread -ldl -lm

clean:
	$(RM) Blotto GmapUnit
