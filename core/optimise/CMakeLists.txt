pal_library(optimise
    SOURCES advice.cpp candidates.cpp ledger.cpp optimise.cpp race.cpp report.cpp search.cpp split.cpp trials.cpp
    USES pal_eval)
pal_use_precompiled(pal_optimise core)
