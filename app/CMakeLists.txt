add_executable(pal-worker worker/main.cpp)
target_link_libraries(pal-worker PRIVATE pal_worker)

add_executable(pal-engine engine/main.cpp)
target_link_libraries(pal-engine PRIVATE pal_engine_keeper)

add_executable(pal-keychain keychain/main.cpp)
target_link_libraries(pal-keychain PRIVATE pal_options Qt6::Core Qt6Keychain::Qt6Keychain)

add_executable(palwb
    cli/arguments.cpp cli/ask.cpp cli/debug.cpp cli/debugger.cpp cli/doctor.cpp cli/exec.cpp cli/main.cpp
    cli/options.cpp cli/render.cpp cli/step_text.cpp cli/terminal.cpp)
target_link_libraries(palwb PRIVATE pal_debug pal_doctor pal_solve CLI11::CLI11)
target_sources(palwb PRIVATE cli/exchange.cpp)
target_link_libraries(palwb PRIVATE pal_exchange)
target_sources(palwb PRIVATE cli/check.cpp cli/history.cpp cli/versions.cpp)
target_link_libraries(palwb PRIVATE pal_author pal_store)
target_sources(palwb PRIVATE cli/explain.cpp cli/explain_command.cpp)
target_sources(palwb PRIVATE
    cli/compare.cpp cli/eval.cpp cli/interrupt.cpp cli/merge.cpp cli/run_arguments.cpp cli/run_steps.cpp cli/run_text.cpp
    cli/runs_changing.cpp cli/runs_reading.cpp)
target_link_libraries(palwb PRIVATE pal_eval)
add_dependencies(palwb pal-worker)

add_executable(pal-workbench window/main.cpp)
target_link_libraries(pal-workbench PRIVATE pal_ui)
add_dependencies(pal-workbench pal-worker)

target_sources(palwb PRIVATE cli/models.cpp cli/models_arguments.cpp)
add_dependencies(palwb pal-engine pal-keychain)
add_dependencies(pal-workbench pal-engine pal-keychain)

set_source_files_properties(cli/arguments.cpp window/main.cpp PROPERTIES
    COMPILE_DEFINITIONS PAL_VERSION="${PROJECT_VERSION}")
