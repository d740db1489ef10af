# The sandbox's mutation test calls this. The script `run` builds the same source with libFuzzer.
pal_library(fuzz_readers SOURCES readers.cpp USES pal_debug pal_protocol)
