# The report's scripts, over stand-ins for the benchmarks. The system's Python is the one that has apt-get's packages.
find_program(TEFF_REPORT_PYTHON python3 HINTS /usr/bin)
if(TEFF_REPORT_PYTHON AND TEFF_BACKEND STREQUAL openmp)
  add_test(NAME report COMMAND ${TEFF_REPORT_PYTHON} -B ${CMAKE_CURRENT_LIST_DIR}/test_report.py)
  set_tests_properties(report PROPERTIES SKIP_RETURN_CODE 77)
endif()
