pal_tests(eval SOURCES eval_command_test.cpp runs_test.cpp ../store/database_test.cpp USES pal_eval)
add_dependencies(eval_tests palwb)
