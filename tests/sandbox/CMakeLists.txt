pal_tests(sandbox
    SOURCES
        confinement_test.cpp execution_test.cpp lifetime_test.cpp limits_test.cpp mutation_test.cpp recording_test.cpp
        replay_test.cpp running.cpp
    USES pal_sandbox pal_fuzz_readers Qt6::Network)
target_compile_definitions(sandbox_tests PRIVATE PAL_PYTHON="${Python_EXECUTABLE}")
add_dependencies(sandbox_tests pal-worker palwb)
