add_executable(pal-worker worker/main.cpp)
target_link_libraries(pal-worker PRIVATE pal_worker)

add_executable(pal-shell shell/main.cpp)
target_link_libraries(pal-shell PRIVATE pal_shell)

add_executable(pal-sql sql/main.cpp)
target_link_libraries(pal-sql PRIVATE pal_sql)

add_executable(pal-engine engine/main.cpp)
target_link_libraries(pal-engine PRIVATE pal_engine_keeper)

add_executable(pal-keychain keychain/main.cpp)
target_link_libraries(pal-keychain PRIVATE pal_options Qt6::Core Qt6Keychain::Qt6Keychain)

add_executable(pal-cli
    cli/arguments.cpp cli/ask.cpp cli/check.cpp cli/compare.cpp cli/contract_options.cpp cli/debug.cpp cli/debugger.cpp cli/doctor.cpp
    cli/eval.cpp cli/exchange.cpp cli/exec.cpp cli/explain.cpp cli/explain_command.cpp cli/history.cpp
    cli/interrupt.cpp cli/main.cpp cli/merge.cpp cli/models.cpp cli/models_arguments.cpp cli/options.cpp
    cli/render.cpp cli/run_arguments.cpp cli/run_steps.cpp cli/run_text.cpp cli/runs_changing.cpp cli/runs_reading.cpp
    cli/lessons.cpp cli/runs_varying.cpp cli/side_by_side.cpp cli/step_text.cpp cli/terminal.cpp cli/versions.cpp)
target_link_libraries(pal-cli PRIVATE pal_author pal_debug pal_doctor pal_eval pal_exchange pal_store pal_teach CLI11::CLI11)
target_sources(pal-cli PRIVATE cli/chosen_rows.cpp cli/optimize.cpp)
target_link_libraries(pal-cli PRIVATE pal_optimise)
pal_use_precompiled(pal-cli core)

add_executable(palwb launcher/main.cpp)
target_link_libraries(palwb PRIVATE pal_launch)
target_link_options(palwb PRIVATE -static-libstdc++ -static-libgcc)
add_dependencies(palwb pal-cli pal-engine pal-keychain pal-shell pal-sql pal-worker)

add_executable(pal-workbench window/main.cpp)
target_link_libraries(pal-workbench PRIVATE pal_ui)
add_dependencies(pal-workbench pal-engine pal-keychain pal-shell pal-sql pal-worker)

set_source_files_properties(cli/arguments.cpp window/main.cpp PROPERTIES
    COMPILE_DEFINITIONS PAL_VERSION="${PROJECT_VERSION}")
