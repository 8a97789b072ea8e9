# The front door. CMake does the work; scripts/setup.sh installs what is missing.
BUILD ?= build
CMAKE_FLAGS ?=
CTEST_FLAGS ?=
JOBS ?= $(shell nproc)
FUZZ_SECONDS ?= 300
SOAK_SECONDS ?= 1800
PREFIX ?= /usr/local
TARGET = all

.PHONY: all run server install package test test-packages soak bench fuzz format clean

all:
	@scripts/setup.sh
	@test -f $(BUILD)/build.ninja || cmake -S . -B $(BUILD) -G Ninja $(CMAKE_FLAGS)
	@cmake --build $(BUILD) --parallel $(JOBS) --target $(TARGET)

run: TARGET = brickyard
run: all
	@$(BUILD)/bin/brickyard $(if $(FILE),"$(FILE)")

# ARGS="--world castle.brs" goes to the server.
server: TARGET = brickyard-server
server: all
	@exec $(BUILD)/bin/brickyard-server $(ARGS)

install: TARGET = programs
install: all
	cmake --install $(BUILD) --prefix "$(PREFIX)"

package: TARGET = programs
package: all
	@scripts/setup.sh package
	rm -rf $(BUILD)/packages
	cpack --config $(BUILD)/CPackConfig.cmake -B $(BUILD)/packages
	@rm -rf $(BUILD)/packages/_CPack_Packages

test-packages: package
	@scripts/setup.sh test
	tests/packages/check.sh $(BUILD)/packages

test: all
	@scripts/setup.sh test
	ctest --test-dir $(BUILD) --output-on-failure --parallel $(JOBS) $(CTEST_FLAGS)

# With BUILD and CMAKE_FLAGS, under a sanitizer.
soak: TARGET = server_soak formats_faults
soak: all
	BRICKYARD_EVERY_FAULT=1 $(BUILD)/tests/formats_faults
	BRICKYARD_SOAK_SECONDS=$(SOAK_SECONDS) $(BUILD)/tests/server_soak

# WORLD=FILE adds the benchmarks that take a save; `load` needs it to be a .brs.
bench: all
	$(BUILD)/bin/brickyard bench scale
	$(BUILD)/bin/brickyard bench growth
	$(BUILD)/bin/brickyard bench walk
	$(BUILD)/bin/brickyard bench wires
	$(BUILD)/bin/brickyard bench net
	$(BUILD)/bin/brickyard bench edit
	$(BUILD)/bin/brickyard bench car
	$(BUILD)/bin/brickyard bench ships
	$(BUILD)/bin/brickyard bench gears
	$(BUILD)/bin/brickyard bench net-physics
	$(BUILD)/bin/brickyard bench city
	$(BUILD)/bin/brickyard bench lights
	$(BUILD)/bin/brickyard bench town
	$(BUILD)/bin/brickyard bench spinners
	$(BUILD)/bin/brickyard bench bots
	$(BUILD)/bin/brickyard bench script
	$(BUILD)/bin/brickyard bench voice
	$(BUILD)/bin/brickyard bench gallery
ifdef WORLD
	@scripts/setup.sh test
	$(BUILD)/bin/brickyard bench draw --world "$(WORLD)"
	$(BUILD)/bin/brickyard bench rush --world "$(WORLD)"
	$(BUILD)/bin/brickyard bench load --world "$(WORLD)"
endif

fuzz:
	@scripts/fuzz $(FUZZ_SECONDS) $(FUZZ_TARGETS)

format:
	@scripts/setup.sh lint
	scripts/list_sources | xargs clang-format -i

clean:
	rm -rf build build-*
