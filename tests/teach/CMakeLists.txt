pal_tests(teach
    SOURCES
        bigger_test.cpp
        browser.cpp handout_test.cpp
        sums_test.cpp
    USES pal_teach)
add_dependencies(teach_tests pal-worker)
