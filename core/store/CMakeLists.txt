pal_library(store SOURCES workspace.cpp USES pal_solve)
qt_add_resources(pal_store example PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${PROJECT_SOURCE_DIR}/prompts/example.json)
