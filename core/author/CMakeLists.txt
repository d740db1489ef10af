pal_library(author
    SOURCES
        chain_checks.cpp checker.cpp example_checks.cpp example_edits.cpp text_checks.cpp turn_checks.cpp variant.cpp
        ablations/comments.cpp ablations/example_order.cpp ablations/instructions.cpp ablations/layout.cpp
        ablations/names.cpp ablations/prediction.cpp
    USES pal_solve)
