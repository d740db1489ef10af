pal_library(teach
    SOURCES
        bigger.cpp
        handout.cpp handout/exhibit.cpp handout/program.cpp handout/record.cpp
        lesson.cpp
        sums.cpp sums/doubts.cpp sums/equation.cpp sums/sides.cpp sums/spelled_signs.cpp sums/tokens.cpp
    USES pal_debug pal_solve
    PRIVATE pal_answer pal_html PkgConfig::gmp)
qt_add_resources(pal_teach handout PREFIX / BASE handout FILES handout/handout.css handout/handout.js)
