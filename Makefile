# Shortcuts over the CMake presets. BACKEND is openmp, checked, cuda, hip or hip-nvidia.
BACKEND ?= openmp
PREFIX ?= /usr/local
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
build = cmake --build --preset $(BACKEND) --parallel $(JOBS)

# The hip preset builds for two fixed architectures. A report is of the GPUs that are here.
amd_gpus = $(sort $(filter-out gfx000,$(shell PATH="$$PATH:$${ROCM_PATH:-/opt/rocm}/bin" rocm_agent_enumerator 2>/dev/null)))
own_gpu = $(if $(and $(filter hip,$(BACKEND)),$(amd_gpus)),-DCMAKE_HIP_ARCHITECTURES="$$(echo $(amd_gpus) | tr ' ' ';')")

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
	cmake --preset $(BACKEND) $(own_gpu) $(CMAKE_ARGS)
	$(build) --target benchmarks
	$(report)

report:
	tools/install-packages $(BACKEND) check matplotlib
	cmake --preset $(BACKEND) $(own_gpu) -DTEFF_BUILD_TESTS=ON $(CMAKE_ARGS)
	$(build) --target all benchmarks
	$(report) --tests
