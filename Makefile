# Shortcuts over the CMake presets. BACKEND is openmp, cuda, hip or hip-nvidia.
BACKEND ?= openmp
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
build = cmake --build --preset $(BACKEND) --parallel $(JOBS)

.PHONY: run test benchmark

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

benchmark:
	tools/install-packages $(BACKEND)
	cmake --preset $(BACKEND) $(CMAKE_ARGS)
	$(build) --target benchmarks
	set -e; for program in build/$(BACKEND)/benchmarks/*/bench_*; do $$program; done
