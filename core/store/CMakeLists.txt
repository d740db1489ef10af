pal_library(store
    SOURCES database.cpp history.cpp recording_json.cpp reply_cache.cpp reply_json.cpp workspace.cpp
    USES pal_solve
    PRIVATE Qt6::Sql)
qt_add_resources(pal_store example PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${PROJECT_SOURCE_DIR}/prompts/example.json)
