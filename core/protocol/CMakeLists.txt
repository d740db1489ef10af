# What the host and the worker say to each other. Free of Qt, since the worker links it.
pal_library(protocol SOURCES job.cpp messages.cpp artifacts.cpp channel.cpp control.cpp fetch.cpp)
