pal_library(test_support
    SOURCES suite.cpp
    USES pal_base Qt6::Test Qt6::Widgets)
