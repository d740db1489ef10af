pal_tests(languages
    SOURCES
        ../sandbox/running.cpp ../ui/driver.cpp
        bash_test.cpp replies_test.cpp shell_boundary_test.cpp sql_test.cpp window_test.cpp
    USES pal_csv_table pal_shell pal_ui Qt6::Network)
target_compile_definitions(languages_tests PRIVATE PAL_PYTHON="${Python_EXECUTABLE}")
add_dependencies(languages_tests palwb)
