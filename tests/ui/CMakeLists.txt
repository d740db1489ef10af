pal_tests(ui
    SOURCES driver.cpp debugger_test.cpp solving_test.cpp templates_test.cpp
    USES pal_ui)
add_dependencies(ui_tests pal-worker)
