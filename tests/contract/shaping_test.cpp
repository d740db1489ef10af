#include "core/prompt/header_edit.h"
#include "core/prompt/library.h"
#include "core/solve/solve.h"
#include "core/store/reply_cache.h"
#include "tests/model/asking.h"
#include "tests/model/scene.h"
#include "tests/support/suite.h"

#include <QJsonArray>

using namespace pal;
using namespace pal::test;

namespace {

Request requestOf(const QString& name, bool schemaMode) {
    QString text = withSetting(readTemplateText(name).value(), "signature", "question -> n: int").value();
    text = withSetting(text, "schema_mode", schemaMode ? "true" : "false").value();
    return poseProblem(parseTemplate(text).value(), {{"question", "How many?"}}).value().request;
}

/// With ' for ", and ` for a " inside a string.
QByteArray json(QByteArray text) {
    return text.replace('\'', '"').replace("`", "\\\"");
}

const Response ollamaVersion{.body = json("{'version': '0.24.0'}")};

} // namespace

class ShapingTest : public QObject {
    Q_OBJECT

private slots:
    void init() { forgetProviderVariables(); }

    void openAiHoldsToTheSchemaOnlyWhenAsked() {
        Scene scene({Response::chat("{}")});
        Asking(scene.model, requestOf("json-direct", false)).result();
        QVERIFY(scene.lastBody()["response_format"].isUndefined());
        Asking(scene.model, requestOf("json-direct", true)).result();
        const QJsonValue named = scene.lastBody()["response_format"]["json_schema"];
        QCOMPARE(named["strict"], true);
        QCOMPARE(named["schema"]["properties"]["n"]["type"], "integer");
        QCOMPARE(named["schema"]["additionalProperties"], false);
    }

    void openAiCallsTheFunction() {
        Scene scene(
            {Response::events({json("{'choices': [{'delta': {'tool_calls': [{'function': {'arguments': '{`n`'}}]}}]}"),
                               json("{'choices': [{'delta': {'tool_calls': [{'function': {'arguments': ': 4}'}}]}, "
                                    "'finish_reason': 'tool_calls'}]}"),
                               "[DONE]"}),
             Response::chat("{}")});
        QCOMPARE(textOf(Asking(scene.model, requestOf("json-tool", true)).result()), "{\"n\": 4}");
        const QJsonValue body = scene.lastBody();
        QCOMPARE(body["tool_choice"], "required");
        QCOMPARE(body["tools"][0]["function"]["strict"], true);
        QCOMPARE(body["messages"][2]["tool_calls"][0]["function"]["name"], "give_answer");
        QCOMPARE(body["messages"][3]["tool_call_id"], body["messages"][2]["tool_calls"][0]["id"]);
        PAL_VERIFY_CONTAINS(Asking(scene.model, requestOf("json-tool", false)).result()->notes.join(' '),
                            "did not call");
    }

    void anthropicCallsTheFunctionAfterSomeWords() {
        Scene scene({Response::events({json("{'type': 'content_block_delta', 'delta': {'text': 'I have 2 ideas.'}}"),
                                       json("{'type': 'content_block_start', 'content_block': {'input': {}}}"),
                                       json("{'type': 'content_block_delta', 'delta': {'partial_json': '{`n`: 4}'}}"),
                                       json("{'type': 'message_delta', 'delta': {'stop_reason': 'tool_use'}}"),
                                       json("{'type': 'message_stop'}")})},
                    "anthropic");
        QCOMPARE(textOf(Asking(scene.model, requestOf("json-tool", false)).result()),
                 "I have 2 ideas.\n```json\n{\"n\": 4}");
        QCOMPARE(scene.lastBody()["tool_choice"]["name"], "give_answer");
        QCOMPARE(scene.lastBody()["tools"][0]["input_schema"]["required"].toArray(), QJsonArray{"n"});
        QCOMPARE(scene.lastBody()["messages"][2]["content"][0]["type"], "tool_result");
        Asking(scene.model, requestOf("json-direct", true)).result();
        QCOMPARE(scene.lastBody()["output_config"]["format"]["schema"]["type"], "object");
    }

    void ollamaGivesArgumentsAsAnObject() {
        const Response called{
            .body = json("{'message': {'tool_calls': [{'function': {'arguments': {'n': 4}}}]}, 'done': true}\n")};
        Scene scene({ollamaVersion, called}, "ollama");
        const ModelResult result = Asking(scene.model, requestOf("json-tool", true)).result();
        QCOMPARE(textOf(result), "{\"n\":4}");
        PAL_VERIFY_CONTAINS(result->notes.join(' '), "no schema mode");
        Asking(scene.model, requestOf("json-direct", true)).result();
        QCOMPARE(scene.lastBody()["format"]["type"], "object");
    }

    void aModelWithoutFunctionsHaltsARun() {
        Scene scene({ollamaVersion, {.status = 400, .body = json("{'error': 'm does not support tools'}")}}, "ollama");
        const ModelResult result = Asking(scene.model, requestOf("json-tool", false)).result();
        PAL_VERIFY_CONTAINS(errorOf(result), "Choose another model");
        QCOMPARE(result.error().kind, ModelError::Kind::Halting);
    }

    void theShapeIsPartOfTheCacheKey() {
        ScriptedServer server;
        server.replyWith({"{}"});
        const auto model = withReplyCache(
            std::make_shared<ServerModel>("m", hastyServer("openai", server.origin()), "openai:m"), CacheUse::Reuse);
        QVERIFY(!Asking(*model, requestOf("json-tool", false)).result()->cached);
        QVERIFY(!Asking(*model, requestOf("json-tool", true)).result()->cached);
        QVERIFY(Asking(*model, requestOf("json-tool", true)).result()->cached);
    }
};

PAL_SUITE(ShapingTest)
#include "shaping_test.moc"
