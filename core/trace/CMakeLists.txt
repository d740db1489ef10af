# Free of Qt, since the worker links it.
pal_library(trace SOURCES repr.cpp state.cpp step.cpp syntax.cpp trace.cpp)
# Its small functions run for every step, and must inline into one another.
target_compile_options(pal_trace PRIVATE -fno-semantic-interposition $<$<CONFIG:Release>:-O3>)
