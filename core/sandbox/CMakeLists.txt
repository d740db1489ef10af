pal_library(sandbox
    SOURCES board_reader.cpp execution.cpp launch.cpp sandbox.cpp trace_follower.cpp worker_process.cpp
    USES pal_base pal_protocol pal_trace)
