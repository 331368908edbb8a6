target_sources(teff PRIVATE src/pool.c)
