# The GPU's C library, built for the host with device_ before each name, so that the host's can be its reference.
set(renamed abs div imaxabs imaxdiv labs ldiv llabs lldiv memchr memcmp strcat strchr strcmp strcpy strcspn strlen strncat
            strncmp strncpy strnlen strpbrk strrchr strspn strstr)
foreach(name __finite __fpclassify __isinf __isnan __signbit fdim fmod frexp ldexp logb modf nan nextafter remainder
             scalbn)
  list(APPEND renamed ${name} ${name}f)
endforeach()
list(TRANSFORM renamed REPLACE "(.+)" "\\1=device_\\1")
set(sources classify.c exact.c integers.c strings.c)
list(TRANSFORM sources PREPEND ${PROJECT_SOURCE_DIR}/backends/gpu/libc/)

add_library(renamed_libc STATIC ${sources})
target_compile_definitions(renamed_libc PRIVATE ${renamed})
target_compile_options(renamed_libc PRIVATE -fno-builtin -U_FORTIFY_SOURCE)
target_link_libraries(renamed_libc PRIVATE Teff::teff)

teff_add_test(libc HOST libc/libc.c LIBRARIES renamed_libc)
