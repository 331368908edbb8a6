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
  - Starting: [index.md, tutorial/first-steps.md, how-to/building.md, how-to/installing.md, how-to/makefiles.md, how-to/amd.md, reference/support.md]
  - Porting: [tutorial/porting.md, reference/device-sources.md, reference/managed-heap.md, how-to/from-openmp.md, how-to/from-cuda-and-hip.md, how-to/from-kokkos.md, how-to/from-rocrand-and-curand.md]
  - Kernels: [reference/kernels.md, reference/array-reductions.md, reference/scatter.md, reference/teams.md, reference/atomics.md, reference/streams.md, reference/graphs.md, reference/mpi.md, reference/fortran.md]
  - Data: [reference/memory.md, reference/views.md, reference/algorithms.md, reference/grouping.md, reference/hash-maps.md]
  - Arithmetic: [reference/same-bits.md, reference/exact-sums.md, reference/math.md, reference/traits.md, reference/casts.md, reference/complex.md]
  - Random: [reference/engines.md, how-to/choosing-an-engine.md, reference/distributions.md, reference/pools.md, reference/generators.md, design/generators.md]
  - Tools: [reference/checked.md, how-to/tracing.md, how-to/profiling.md]
  - Examples: [tutorial/molecular-dynamics.md, tutorial/asian-option.md, tutorial/neutron-transport.md, tutorial/conjugate-gradients.md, tutorial/landau.md]
  - Speed: [performance/summary.md, how-to/benchmarking.md]
  - API: reference/api.md
  - Developing: [architecture.md, how-to/developing.md, how-to/testing.md, how-to/toolchains.md]
