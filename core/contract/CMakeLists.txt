pal_library(contract SOURCES contract.cpp USES pal_prompt pal_sandbox)
