pal_library(test_support
    SOURCES scripted_server.cpp suite.cpp
    USES pal_base Qt6::Network Qt6::Test Qt6::Widgets)
