# `mkdocs serve` shows the manual, and `mkdocs build` writes it to build/site.
site_name: Teff
site_dir: build/site
strict: true
use_directory_urls: false
hooks: [tools/manual/hooks.py]
watch: [README.md]
theme:
  name: readthedocs
  highlightjs: false # it would be fetched from the network
extra_css: [site.css]
plugins:
  - search:
      separator: '[\s\-,;:()\[\]{}<>*&"]+' # so that a name in code is a word

nav:
  - Home: index.md
  - Starting: [tutorial.md, building.md, installing.md, makefiles.md, support.md]
  - Porting: [from-openmp.md, from-cuda-and-hip.md, from-kokkos.md, from-rocrand-and-curand.md]
  - Kernels and data: [kernels.md, memory.md, views.md, teams.md, atomics.md, streams.md, algorithms.md]
  - Arithmetic: [same-bits.md, exact-sums.md, math.md, traits.md, casts.md, complex.md]
  - Random numbers:
      [engines.md, choosing-an-engine.md, distributions.md, pools.md, generators.md, generators-on-cpus.md]
  - Components: [mpi.md, fortran.md]
  - Finding faults: [checked.md, tracing.md, profiling.md]
  - Applications: [molecular-dynamics.md, asian-option.md, neutron-transport.md, conjugate-gradients.md]
  - Speed: [performance.md, benchmarking.md]
  - Reference: [reference.md]
  - Working on Teff: [architecture.md, developing.md, testing.md]
