# The front door. CMake does the work; scripts/setup.sh installs what is missing.
BUILD ?= build
CMAKE_FLAGS ?=
JOBS ?= $(shell nproc)

.PHONY: all run test format clean

all:
	@scripts/setup.sh
	@test -f $(BUILD)/build.ninja || cmake -S . -B $(BUILD) -G Ninja $(CMAKE_FLAGS)
	@cmake --build $(BUILD) --parallel $(JOBS)

run: all
	@$(BUILD)/bin/brickyard $(if $(FILE),"$(FILE)")

test: all
	@scripts/setup.sh test
	ctest --test-dir $(BUILD) --output-on-failure --parallel $(JOBS)

format:
	@scripts/setup.sh lint
	git ls-files -z --cached --others --exclude-standard '*.c' '*.cpp' '*.h' | xargs -0 clang-format -i

clean:
	rm -rf build build-*
