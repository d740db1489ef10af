pal_library(teach
    SOURCES
        bigger.cpp
        lesson.cpp
        sums.cpp sums/doubts.cpp sums/equation.cpp sums/sides.cpp sums/spelled_signs.cpp sums/tokens.cpp
    USES pal_debug pal_solve
    PRIVATE pal_answer PkgConfig::gmp)
