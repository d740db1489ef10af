pal_tests(teach
    SOURCES
        bigger_test.cpp
        browser.cpp handout_test.cpp
        lessons_test.cpp
        sums_test.cpp
        teaching_commands_test.cpp
    USES pal_teach)
add_dependencies(teach_tests palwb)
