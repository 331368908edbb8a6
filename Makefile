# Shortcuts over the CMake presets. BACKEND is openmp, checked, cuda, hip, hip-nvidia or the folder of another backend.
# VERBOSE=1 shows every command.
BACKEND ?= openmp
PREFIX ?= /usr/local
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)

# A backend without a preset of its own goes through `other`.
export TEFF_BACKEND = $(BACKEND)
preset := $(if $(shell grep -F '"configurePreset": "$(BACKEND)"' CMakePresets.json),$(BACKEND),other)

# Ninja is the quicker over hundreds of targets. A folder that has been configured keeps its generator.
generator = CMAKE_GENERATOR="$${CMAKE_GENERATOR:-$$(command -v ninja >/dev/null && echo Ninja)}"
configure = $(generator) tools/progress "Configuring build/$(BACKEND)" cmake --preset $(preset)
build = tools/progress Building cmake --build --preset $(preset) --parallel $(JOBS) --target
ctest = tools/progress Testing ctest --preset $(preset) --parallel $(JOBS) --no-label-summary $(CTEST_ARGS)

# A package from apt-get serves the system's Python, which need not be the first on PATH.
PYTHON ?= $(shell python3 -c 'import matplotlib' 2>/dev/null && echo python3 || echo /usr/bin/python3)
report = $(PYTHON) -B benchmarks/report/report.py build/$(BACKEND) $(REPORT_ARGS)

MAKEFLAGS += --no-print-directory
.PHONY: run test test-all install benchmark report
$(VERBOSE).SILENT:

run:
	tools/install-packages $(BACKEND)
	$(configure) -DTEFF_BUILD_TESTS=OFF $(CMAKE_ARGS)
	$(build) ball
	build/$(BACKEND)/examples/ball/ball

test:
	tools/install-packages $(BACKEND) check
	$(configure) -DTEFF_BUILD_TESTS=ON -DTEFF_QUICK_TESTS=ON $(CMAKE_ARGS)
	$(build) quick_tests
	TEFF_TEST_BRIEF=1 $(ctest) -L quick

test-all:
	tools/install-packages $(BACKEND) check
	$(configure) -DTEFF_BUILD_TESTS=ON -DTEFF_QUICK_TESTS=OFF $(CMAKE_ARGS)
	$(build) all
	$(ctest)

install:
	tools/install-packages $(BACKEND)
	$(configure) -DTEFF_BUILD_TESTS=OFF $(CMAKE_ARGS)
	$(build) teff_libraries teff-info teff-stream
	tools/progress Installing cmake --install build/$(BACKEND) --prefix "$(PREFIX)"
	echo "Installed Teff for $(BACKEND) in $(PREFIX)"

benchmark:
	tools/install-packages $(BACKEND) matplotlib
	$(configure) $(CMAKE_ARGS)
	$(build) benchmarks
	$(report)

report:
	tools/install-packages $(BACKEND) check matplotlib
	$(configure) -DTEFF_BUILD_TESTS=ON -DTEFF_QUICK_TESTS=OFF $(CMAKE_ARGS)
	$(build) all benchmarks
	$(report) --tests
