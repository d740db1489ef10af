pal_tests(dataset
    SOURCES json_test.cpp public_sets_test.cpp python_check_test.cpp reading.cpp table_test.cpp xlsx_test.cpp
    USES pal_dataset PkgConfig::zip)
add_dependencies(dataset_tests pal-worker)
