teff_impl_link_time_options(link_time link_time_link fat)
list(REMOVE_ITEM link_time -fno-semantic-interposition) # a program may override its shared library's functions
list(FILTER c_precise EXCLUDE REGEX "^-Werror=|^-Wc..-compat") # every C file is a device source
list(FILTER c_fast EXCLUDE REGEX "^-Werror=|^-Wc..-compat")
