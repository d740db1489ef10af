pal_tests(ui
    SOURCES
        ../access/giving.cpp access_test.cpp
        datasets_driver.cpp driver.cpp
        authoring_test.cpp dataset_runs_test.cpp dataset_setup_test.cpp debugger_test.cpp explaining_test.cpp
        methods_test.cpp
        models_test.cpp result_test.cpp solving_test.cpp teaching_test.cpp templates_test.cpp
        optimising_test.cpp ../optimise/pupil.cpp
    USES pal_ui)
target_compile_definitions(ui_tests PRIVATE PAL_PYTHON="${Python_EXECUTABLE}")
add_dependencies(ui_tests pal-worker)
