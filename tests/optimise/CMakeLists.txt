pal_tests(optimise SOURCES optimise_command_test.cpp optimise_test.cpp pupil.cpp USES pal_optimise)
add_dependencies(optimise_tests palwb)
