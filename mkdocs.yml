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
  - Starting: [index.md, tutorial.md, building.md, installing.md, makefiles.md, amd.md, support.md]
  - Porting: [porting.md, device-sources.md, managed-heap.md, from-openmp.md, from-cuda-and-hip.md, from-kokkos.md, from-rocrand-and-curand.md]
  - Kernels: [kernels.md, array-reductions.md, scatter.md, teams.md, atomics.md, streams.md, graphs.md, mpi.md, fortran.md]
  - Data: [memory.md, views.md, algorithms.md, grouping.md, hash-maps.md]
  - Arithmetic: [same-bits.md, exact-sums.md, math.md, traits.md, casts.md, complex.md]
  - Random: [engines.md, choosing-an-engine.md, distributions.md, pools.md, generators.md, generators-on-cpus.md]
  - Tools: [checked.md, tracing.md, profiling.md]
  - Examples: [molecular-dynamics.md, asian-option.md, neutron-transport.md, conjugate-gradients.md, landau.md]
  - Speed: [performance.md, benchmarking.md]
  - API: reference.md
  - Developing: [architecture.md, developing.md, testing.md, toolchains.md]
