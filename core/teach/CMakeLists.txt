pal_library(teach
    SOURCES
        lesson.cpp
    USES pal_debug pal_solve)
