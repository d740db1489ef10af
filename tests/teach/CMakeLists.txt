pal_tests(teach
    SOURCES
        bigger_test.cpp
        sums_test.cpp
    USES pal_teach)
