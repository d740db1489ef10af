pal_library(base
    SOURCES files.cpp paths.cpp
    USES Qt6::Core QCoro6::Core tl::expected)
