pal_library(sandbox
    SOURCES board_reader.cpp execution.cpp sandbox.cpp worker_process.cpp
    USES pal_base pal_protocol pal_trace)
