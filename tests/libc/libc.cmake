# The GPU's C library, built for the host with device_ before each name, so that the host's can be its reference.
set(renamed abs div imaxabs imaxdiv labs ldiv llabs lldiv memchr memcmp strcat strchr strcmp strcpy strcspn strlen
            strncat strncmp strncpy strnlen strpbrk strrchr strspn strstr __divdc3 __divsc3 __muldc3 __mulsc3)
foreach(name __finite __fpclassify __isinf __isnan __signbit fdim fmod frexp ldexp logb modf nan nextafter remainder
             scalbn cabs cacos cacosh carg casin casinh catan catanh ccos ccosh cexp cimag clog conj cpow cproj creal
             csin csinh csqrt ctan ctanh)
  list(APPEND renamed ${name} ${name}f)
endforeach()
list(TRANSFORM renamed REPLACE "(.+)" "\\1=device_\\1")
set(sources classify.c complex.c exact.c integers.c strings.c)
list(TRANSFORM sources PREPEND ${PROJECT_SOURCE_DIR}/backends/gpu/libc/)

add_library(renamed_libc STATIC ${sources})
target_compile_definitions(renamed_libc PRIVATE ${renamed})
target_link_libraries(renamed_libc PRIVATE Teff::teff PUBLIC test_reference_libm)

teff_add_test(libc HOST libc/libc.c LIBRARIES renamed_libc)
teff_add_test(libc_complex HOST libc/complex.c LIBRARIES renamed_libc)
target_compile_definitions(test_libc_complex PRIVATE SAMPLES=8000)
teff_add_test(libc_complex_long HOST libc/complex.c LIBRARIES renamed_libc SLOW)
target_compile_definitions(test_libc_complex_long PRIVATE SAMPLES=500000)

# The rest needs a GPU to run, and is compiled here for the warnings and the linter.
file(GLOB others CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/backends/gpu/libc/*.c)
list(REMOVE_ITEM others ${sources})
add_library(other_libc OBJECT ${others})
target_include_directories(other_libc PRIVATE ${PROJECT_SOURCE_DIR}/backends/gpu/include)
target_link_libraries(other_libc PRIVATE Teff::teff)
foreach(target renamed_libc other_libc)
  teff_strict(${target})
  target_compile_options(${target} PRIVATE -fno-builtin -U_FORTIFY_SOURCE -Wno-missing-prototypes)
endforeach()
