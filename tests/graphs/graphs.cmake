teff_add_test(graphs KERNELS graphs/graphs.c)
teff_repeat_with_threads(graphs NUM_THREADS=1 NUM_THREADS=3 THREAD_LIMIT=3)
teff_add_test(temporaries KERNELS graphs/temporaries.c)
teff_add_test(devices KERNELS graphs/devices.c)
teff_add_test(graph_threads KERNELS graphs/threads.c)

# With a tool on, a graph is run in another way.
add_test(NAME graphs_profiled COMMAND test_graphs)
set_tests_properties(graphs_profiled PROPERTIES SKIP_RETURN_CODE 77 ENVIRONMENT "TEFF_PROFILE=1;TEFF_TEST_BRIEF=1")
