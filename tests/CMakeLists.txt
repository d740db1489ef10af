add_subdirectory(support)
add_subdirectory(model)
add_subdirectory(bench)
add_subdirectory(sandbox)
