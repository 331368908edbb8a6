# Run with -P. Writes to OUTPUT the linker's list of what a shared library exports: public names, the private names that
# code in the HEADERS uses, and those that the components' sources, CLIENTS, use.
cmake_minimum_required(VERSION 3.25)

function(private_names names files)
  set(found "")
  foreach(file IN LISTS files)
    file(READ ${file} text)
    string(REGEX REPLACE "/\\*[^*]*\\*+([^*/][^*]*\\*+)*/" "" text "${text}")
    string(REGEX MATCHALL "teff_impl_[a-z0-9_]+(##)?" matches "${text}")
    list(APPEND found ${matches})
  endforeach()
  set(${names} ${found} PARENT_SCOPE)
endfunction()

private_names(used "${CLIENTS}")
private_names(mentioned "${HEADERS}")
# A name's first mention declares it, and any other uses it. A name that is pasted stands for all that start with it.
foreach(name IN LISTS mentioned)
  if(DEFINED seen_${name} OR name MATCHES "##")
    list(APPEND used ${name})
  endif()
  set(seen_${name} TRUE)
endforeach()
list(REMOVE_DUPLICATES used)
list(TRANSFORM used REPLACE "##" "*")
# As patterns, because most are not symbols, and lld refuses a plain name that it cannot find.
list(TRANSFORM used REPLACE "^teff(.*)$" "[t]eff\\1")
list(JOIN used ";\n    " used)
file(WRITE ${OUTPUT} "{\n  global:\n    teff_[!i]*;\n    teff_i[!m]*;\n    __wrap_*;\n"
     "    _ZGV*_teff_impl_libm_*;\n    ${used};\n  local:\n    *;\n};\n")
