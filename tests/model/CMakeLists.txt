pal_tests(model
    SOURCES
        dialects_test.cpp event_stream_test.cpp local_model_test.cpp model_download_test.cpp open_model_test.cpp
        replay_model_test.cpp reply_text_test.cpp server_model_test.cpp settings_test.cpp
    USES pal_model)
set_source_files_properties(local_model_test.cpp PROPERTIES
    COMPILE_DEFINITIONS PAL_FAKE_ENGINE="${CMAKE_CURRENT_SOURCE_DIR}/fake_engine.py")

add_executable(engine_owner engine_owner.cpp)
target_link_libraries(engine_owner PRIVATE pal_model)
add_dependencies(model_tests engine_owner palwb)
