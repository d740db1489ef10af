pal_library(teach
    SOURCES
        agreement.cpp bigger.cpp
        handout.cpp handout/artifacts.cpp handout/exhibit.cpp handout/program.cpp handout/record.cpp
        lesson.cpp lesson_reader.cpp lesson_writer.cpp shelf.cpp
        sums.cpp sums/doubts.cpp sums/equation.cpp sums/sides.cpp sums/spelled_signs.cpp sums/tokens.cpp
    USES pal_debug pal_solve
    PRIVATE pal_answer pal_exchange pal_html yaml-cpp PkgConfig::gmp)
qt_add_resources(pal_teach handout PREFIX / BASE handout FILES handout/handout.css handout/handout.js)

file(GLOB shipped_lessons CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/prompts/lessons/*.lesson)
qt_add_resources(pal_teach lessons PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${shipped_lessons})
