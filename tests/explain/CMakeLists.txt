pal_tests(explain
    SOURCES commands_test.cpp divergence_test.cpp hints_test.cpp links_test.cpp ../sandbox/running.cpp
    USES pal_solve)
target_compile_definitions(explain_tests PRIVATE PAL_PYTHON="${Python_EXECUTABLE}")
add_dependencies(explain_tests pal-worker palwb)
