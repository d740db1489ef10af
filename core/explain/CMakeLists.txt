pal_library(explain
    SOURCES
        divergence.cpp hints.cpp links.cpp retyped.cpp what_if.cpp
        kinds/age_slip.cpp kinds/answer_in_head.cpp kinds/cancels_out.cpp kinds/change_slip.cpp
        kinds/comment_mismatch.cpp kinds/comparison.cpp kinds/counted_twice.cpp kinds/date_slip.cpp kinds/fraction.cpp
        kinds/implausible.cpp kinds/implied_number.cpp kinds/kinds.cpp kinds/mixed_measures.cpp kinds/name_mismatch.cpp
        kinds/negative.cpp kinds/percent_slip.cpp kinds/rate_slip.cpp kinds/stray_constant.cpp kinds/unit_slip.cpp
        kinds/unused_quantity.cpp kinds/unused_value.cpp kinds/wrong_base.cpp kinds/wrong_question.cpp
        kinds/wrong_sign.cpp
        reading/comparisons.cpp reading/equations.cpp reading/evidence.cpp reading/flow.cpp reading/prose_route.cpp
        reading/quantities.cpp reading/question.cpp reading/relevance.cpp reading/shifts.cpp reading/term.cpp
        reading/ties.cpp reading/trace_route.cpp reading/units.cpp reading/word_list.cpp reading/words.cpp
    USES pal_sandbox
    PRIVATE pal_answer pal_debug PkgConfig::gmp)
