pal_library(doctor SOURCES doctor.cpp USES pal_model pal_sandbox)
