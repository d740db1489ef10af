pal_library(model
    SOURCES
        base_url.cpp connections.cpp event_stream.cpp
        http_call.cpp hub_client.cpp keys.cpp local_files.cpp local_model.cpp model.cpp
        model_download.cpp open_model.cpp prices.cpp probing.cpp program_end.cpp providers.cpp recent_models.cpp
        refusals.cpp replay_model.cpp reply_reader.cpp reply_text.cpp retrying.cpp server.cpp server_error.cpp
        server_link.cpp server_model.cpp settings_file.cpp turnstile.cpp waiter.cpp
        dialects/anthropic.cpp dialects/dialect.cpp dialects/ollama.cpp dialects/openai.cpp dialects/shaping.cpp
        engine/engine_client.cpp engine/engine_socket.cpp
    USES pal_base Qt6::Network)

pal_library(engine_keeper SOURCES engine/engine_keeper.cpp engine/engine_process.cpp USES pal_model)
