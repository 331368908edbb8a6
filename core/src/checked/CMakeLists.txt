target_sources(teff PRIVATE blocks.c calls.c globals.c heap.c launch.c libc_free.c obtain.c pointers.c settings.c)

# Whatever links Teff calls libc_free.c in place of the C library.
target_link_libraries(teff PUBLIC -Wl,--wrap=free -Wl,--wrap=realloc -Wl,--wrap=reallocarray)
if(NOT BUILD_SHARED_LIBS) # a thread that ends calls it, perhaps after its plugin has been closed
  target_link_libraries(teff PUBLIC -Wl,-z,nodelete)
endif()
