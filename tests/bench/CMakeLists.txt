add_executable(sandbox_driver sandbox_driver.cpp)
target_link_libraries(sandbox_driver PRIVATE pal_sandbox nlohmann_json::nlohmann_json)
add_dependencies(sandbox_driver pal-worker)

add_executable(window_driver window_driver.cpp)
target_link_libraries(window_driver PRIVATE pal_ui nlohmann_json::nlohmann_json)
add_dependencies(window_driver pal-worker)

add_executable(client_driver client_driver.cpp)
target_link_libraries(client_driver PRIVATE pal_model)

add_executable(table_driver table_driver.cpp)
target_link_libraries(table_driver PRIVATE pal_ui nlohmann_json::nlohmann_json)
add_dependencies(table_driver pal-worker)

add_executable(hints_driver hints_driver.cpp)
target_link_libraries(hints_driver PRIVATE pal_explain)
add_dependencies(hints_driver pal-worker)

add_executable(sums_driver sums_driver.cpp)
target_link_libraries(sums_driver PRIVATE pal_teach)
