pal_library(author SOURCES checker.cpp example_checks.cpp example_edits.cpp text_checks.cpp USES pal_solve)
