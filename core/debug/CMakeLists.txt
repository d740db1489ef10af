pal_library(debug
    SOURCES folding.cpp inspect.cpp lookup.cpp origin.cpp timeline.cpp truth.cpp working.cpp
    USES pal_trace)
