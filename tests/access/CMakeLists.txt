pal_tests(access
    SOURCES access_commands_test.cpp fetch_test.cpp files_test.cpp giving.cpp grounding_test.cpp
    USES pal_author)
target_compile_definitions(access_tests PRIVATE PAL_PYTHON="${Python_EXECUTABLE}")
add_dependencies(access_tests palwb)
