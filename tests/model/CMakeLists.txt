pal_tests(model
    SOURCES
        event_stream_test.cpp local_model_test.cpp model_download_test.cpp open_model_test.cpp openai_model_test.cpp
        replay_model_test.cpp reply_text_test.cpp
    USES pal_model)

add_executable(engine_owner engine_owner.cpp)
target_link_libraries(engine_owner PRIVATE pal_model)
add_dependencies(model_tests engine_owner)
