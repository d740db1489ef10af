# Free of Qt, since the palwb launcher links it.
pal_library(launch SOURCES launch.cpp)

pal_library(sandbox
    SOURCES board_reader.cpp execution.cpp notebook.cpp policy.cpp sandbox.cpp trace_follower.cpp worker_process.cpp
        sql_and_bash.cpp
    USES pal_access pal_base pal_launch pal_protocol pal_trace)
