#pragma once

#include "tests/support/scripted_server.h"

// What servers send. It stands apart from the tests since moc cannot read raw strings.
namespace pal::test {

inline Response anthropicStream(const QByteArray& stopReason) {
    const QByteArray usage = R"({"input_tokens":5,"cache_read_input_tokens":20,"output_tokens":1})";
    const QByteArrayList events{
        R"({"type":"message_start","message":{"content":[],"usage":)" + usage + "}}",
        R"({"type":"content_block_start","content_block":{"type":"thinking","thinking":""}})",
        R"({"type":"content_block_delta","delta":{"type":"thinking_delta","thinking":"hm"}})",
        R"({"type":"content_block_delta","delta":{"type":"signature_delta","signature":"abc"}})",
        R"({"type":"ping"})",
        R"({"type":"something_new"})",
        R"({"type":"content_block_delta","delta":{"type":"text_delta","text":"a = 1"}})",
        R"({"type":"message_delta","delta":{"stop_reason":")" + stopReason + R"("},"usage":{"output_tokens":7}})",
        R"({"type":"message_stop"})"};
    return Response::events(stopReason.isEmpty() ? events.first(7) : events);
}

inline const Response anthropicOverloaded{
    .body =
        "event: error\ndata: {\"type\":\"error\",\"error\":{\"type\":\"overloaded_error\",\"message\":\"Busy\"}}\n\n"};
inline const Response anthropicWhole{.body =
                                         R"({"content":[{"type":"text","text":"a = 1"}],"stop_reason":"end_turn"})"};
inline const Response anthropicCount{.body = R"({"input_tokens":42})"};
inline const QList<Response> anthropicPages{{.body = R"({"data":[{"id":"b"}],"has_more":true})"},
                                            {.body = R"({"data":[{"id":"a"}],"has_more":false})"}};

inline Response ollamaVersion(const QByteArray& version) {
    return {.body = R"({"version":")" + version + "\"}"};
}

inline Response ollamaStream(const QByteArray& doneReason) {
    return {.body = R"({"message":{"thinking":"hm","content":""},"done":false})"
                    "\n"
                    R"({"message":{"content":"a = 1"},"done":false})"
                    "\n" +
                    (doneReason.isEmpty() ? QByteArray()
                                          : R"({"done":true,"prompt_eval_count":25,"eval_count":7,"done_reason":")" +
                                                doneReason + "\"}\n")};
}

inline const Response ollamaRaw{.body = R"({"response":"a = 1","done":true})"};
inline const Response ollamaOverflow{500, {}, R"({"error":"the input length exceeds the context length"})"};
inline const Response ollamaTags{.body = R"({"models":[{"name":"tiny:latest"}]})"};
inline const Response ollamaShow{.body = R"({"model_info":{"general.architecture":"x","x.context_length":32768}})"};

inline const Response openAiList{.body = R"({"data":[{"id":"models/b"},{"id":"a"}]})"};
inline const Response rawStream = Response::events(
    {R"({"choices":[{"text":"a = 1\n\nb"}]})", R"({"choices":[{"text":"","finish_reason":"length"}]})"});
inline const Response vllmCount{.body = R"({"count":42,"max_model_len":4096})"};

} // namespace pal::test
