pal_tests(ui
    SOURCES driver.cpp authoring_test.cpp debugger_test.cpp explaining_test.cpp solving_test.cpp templates_test.cpp
        datasets_driver.cpp dataset_runs_test.cpp dataset_setup_test.cpp
    USES pal_ui)
add_dependencies(ui_tests pal-worker)
target_sources(ui_tests PRIVATE models_test.cpp)
add_test(NAME ui/models_test COMMAND ui_tests models_test)
