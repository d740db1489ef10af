# Free of Qt, since the worker links it.
pal_library(trace SOURCES repr.cpp state.cpp step.cpp syntax.cpp trace.cpp)
