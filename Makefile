# Shortcuts over the CMake presets. BACKEND is openmp, checked, cuda, hip or hip-nvidia.
BACKEND ?= openmp
PREFIX ?= /usr/local
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
build = cmake --build --preset $(BACKEND) --parallel $(JOBS)

# A package from apt-get serves the system's Python, which need not be the first on PATH.
PYTHON ?= $(shell python3 -c 'import matplotlib' 2>/dev/null && echo python3 || echo /usr/bin/python3)
report = $(PYTHON) -B benchmarks/report/report.py build/$(BACKEND) $(REPORT_ARGS)

.PHONY: run test install benchmark report

run:
	tools/install-packages $(BACKEND)
	cmake --preset $(BACKEND) -DTEFF_BUILD_TESTS=OFF $(CMAKE_ARGS)
	$(build) --target ball
	build/$(BACKEND)/examples/ball/ball

test:
	tools/install-packages $(BACKEND) check
	cmake --preset $(BACKEND) -DTEFF_BUILD_TESTS=ON $(CMAKE_ARGS)
	$(build)
	ctest --preset $(BACKEND) --parallel $(JOBS)

install:
	tools/install-packages $(BACKEND)
	cmake --preset $(BACKEND) -DTEFF_BUILD_TESTS=OFF $(CMAKE_ARGS)
	$(build) --target teff_libraries teff-info teff-stream
	cmake --install build/$(BACKEND) --prefix "$(PREFIX)"

benchmark:
	tools/install-packages $(BACKEND) matplotlib
	cmake --preset $(BACKEND) $(CMAKE_ARGS)
	$(build) --target benchmarks
	$(report)

report:
	tools/install-packages $(BACKEND) check matplotlib
	cmake --preset $(BACKEND) -DTEFF_BUILD_TESTS=ON $(CMAKE_ARGS)
	$(build) --target all benchmarks
	$(report) --tests
