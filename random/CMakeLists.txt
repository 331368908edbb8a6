target_sources(teff PRIVATE src/pool.c)
target_sources(teff PRIVATE src/discrete.c)
