pal_library(model
    SOURCES
        base_url.cpp chat_reader.cpp chat_request.cpp engine_process.cpp event_stream.cpp http_call.cpp hub_client.cpp
        local_model.cpp model.cpp model_download.cpp open_model.cpp openai_model.cpp replay_model.cpp reply_text.cpp retrying.cpp
        prices.cpp server_error.cpp settings_file.cpp waiter.cpp
    USES pal_base Qt6::Network)
