# `mkdocs serve` shows the manual, and `mkdocs build` writes it to build/site.
site_name: Teff
site_dir: build/site
strict: true
use_directory_urls: false
hooks: [tools/manual/hooks.py]
watch: [README.md]
theme:
  name: mkdocs
  highlightjs: false # it would be fetched from the network
  nav_style: dark
  navigation_depth: 3
extra_css: [site.css]
plugins:
  - search:
      separator: '[\s\-,;:()\[\]{}<>*&"]+' # so that a name in code is a word

nav:
  - Home: index.md
  - Tutorial: [overview.md, tutorial/first-steps.md, tutorial/porting.md, tutorial/applications.md]
  - How-to: [how-to/installing.md, how-to/from-openmp.md, how-to/from-cuda-and-hip.md, how-to/from-kokkos.md,
             how-to/debugging.md, how-to/tuning.md, how-to/testing.md, how-to/toolchains.md, how-to/benchmarking.md]
  - Reference:
      - Kernels: [reference/kernels.md, reference/array-reductions.md, reference/teams.md, reference/device-sources.md]
      - Running them: [reference/streams.md, reference/mpi.md, reference/fortran.md]
      - Data: [reference/memory.md, reference/views.md, reference/algorithms.md]
      - Arithmetic: [reference/same-bits.md, reference/sums.md, reference/math.md, reference/traits.md]
      - Random numbers: [reference/engines.md, reference/distributions.md, reference/pools.md, reference/generators.md]
      - Tools: [reference/build.md, reference/checked.md, reference/tools.md, reference/support.md]
      - reference/api.md
  - Design: [architecture.md, design/choices.md, design/tests.md]
  - Performance: [performance/summary.md, performance/method.md, performance/kernels.md, performance/data.md,
                  performance/arithmetic.md, performance/random.md]
