add_subdirectory(support)
add_subdirectory(model)
add_subdirectory(access)
add_subdirectory(answer)
add_subdirectory(bench)
add_subdirectory(contract)
add_subdirectory(dataset)
add_subdirectory(eval)
add_subdirectory(exchange)
add_subdirectory(explain)
add_subdirectory(fuzz)
add_subdirectory(languages)
add_subdirectory(optimise)
add_subdirectory(sandbox)
add_subdirectory(teach)
add_subdirectory(ui)

pal_tests(core
    SOURCES
        author/checker_test.cpp author/examples_test.cpp author/variant_test.cpp
        cli/cli_test.cpp debug/debug_test.cpp prompt/template_test.cpp solve/extract_test.cpp solve/solve_test.cpp
        solve/artifacts_test.cpp solve/chain_test.cpp solve/react_test.cpp
        store/workspace_test.cpp
    USES pal_author pal_debug pal_store)
add_dependencies(core_tests palwb)
