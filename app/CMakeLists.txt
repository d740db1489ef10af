add_executable(pal-worker worker/main.cpp)
target_link_libraries(pal-worker PRIVATE pal_worker)

add_executable(palwb
    cli/arguments.cpp cli/ask.cpp cli/exec.cpp cli/main.cpp cli/options.cpp cli/render.cpp cli/terminal.cpp)
target_link_libraries(palwb PRIVATE pal_solve CLI11::CLI11)
set_source_files_properties(cli/arguments.cpp PROPERTIES COMPILE_DEFINITIONS PAL_VERSION="${PROJECT_VERSION}")
add_dependencies(palwb pal-worker)
