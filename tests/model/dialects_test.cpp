#include "core/model/probing.h"
#include "tests/model/asking.h"
#include "tests/model/scene.h"
#include "tests/model/wire_samples.h"
#include "tests/support/suite.h"

using namespace pal;
using namespace pal::test;

namespace {

const QString reasoned = "<think>hm</think>\na = 1";
const Response recentOllama = ollamaVersion("0.24.0");

Request rawRequest() {
    Request request = requestFor("Q: one\n", {"\n\n"});
    request.sampling.raw = true;
    return request;
}

} // namespace

class DialectsTest : public QObject {
    Q_OBJECT

private slots:
    void init() { forgetProviderVariables(); }

    void anthropicGetsItsOwnForm() {
        Scene scene({anthropicStream("end_turn")}, "anthropic");
        const Request request{.messages = {{Role::System, "Rules"}, {Role::User, "?"}, {Role::Assistant, "a =\n"}},
                              .sampling = {.temperature = 1.5, .stops = {"\n\n", "\nQ:"}}};
        const ModelResult result = Asking(scene.model, request).result();
        QCOMPARE(textOf(result), reasoned);
        QCOMPARE(result->usage.value().promptTokens, 25);
        QCOMPARE(result->usage.value().replyTokens, 7);
        PAL_VERIFY_CONTAINS(result->notes.join(' '), "lowered to 1");

        const ReceivedRequest sent = scene.server.requests().first();
        QCOMPARE(sent.path, "/v1/messages");
        QCOMPARE(sent.headers["x-api-key"], secretKey);
        QCOMPARE(sent.headers["anthropic-version"], "2023-06-01");
        QVERIFY(!sent.headers.contains("authorization"));
        QCOMPARE(sent.prompt(), "?\na =");
        QCOMPARE(sent.json().keys().join(' '), "max_tokens messages model stop_sequences stream system temperature");
        QCOMPARE(sent.json().value("stop_sequences").toArray(), QJsonArray{"\nQ:"});
        QCOMPARE(sent.json().value("temperature"), 1);
    }

    void anthropicEndsInManyWays() {
        Scene scene({anthropicStream("max_tokens"), anthropicStream("model_context_window_exceeded"),
                     anthropicStream("refusal"), anthropicStream(""), anthropicOverloaded, anthropicWhole},
                    "anthropic");
        QVERIFY(Asking(scene.model).result().value().truncated);
        QVERIFY(Asking(scene.model).result().value().truncated);
        PAL_VERIFY_CONTAINS(errorOf(Asking(scene.model).result()), "held the reply back");
        QCOMPARE(textOf(Asking(scene.model).result()), "a = 1");
        QCOMPARE(scene.server.requests().size(), 6);
    }

    void anthropicMayRefuseABegunReplyAndATemperature() {
        Scene scene({Response::error(400, "This model does not support assistant message prefill."),
                     Response::error(400, "`temperature` is deprecated for this model."), anthropicStream("end_turn")},
                    "anthropic");
        const Request request{.messages = {{Role::User, "?"}, {Role::Assistant, "a ="}}};
        QCOMPARE(Asking(scene.model, request).result().value().notes.size(), 2);
        QCOMPARE(scene.lastBody()["messages"][1]["role"], "user");
        QVERIFY(scene.lastBody()["temperature"].isUndefined());
    }

    void ollamaIsToldNotToDropAnything() {
        Scene scene({recentOllama, ollamaStream(""), ollamaStream("stop"), ollamaStream("length")}, "ollama");
        const ModelResult result = Asking(scene.model, requestFor(QString("7").repeated(9000))).result();
        QCOMPARE(textOf(result), reasoned);
        QCOMPARE(result->usage.value().promptTokens, 25);
        QCOMPARE(scene.server.requests().last().path, "/api/chat");
        QCOMPARE(scene.lastBody()["truncate"], false);
        QCOMPARE(scene.lastBody()["shift"], false);
        QCOMPARE(scene.lastBody()["options"]["num_ctx"], 16384);

        QVERIFY(Asking(scene.model).result().value().truncated);
        QCOMPARE(scene.lastBody()["options"]["num_ctx"], 16384);
    }

    void ollamaFailsAloudRatherThanDropExamples() {
        Scene old({ollamaVersion("0.12.5")}, "ollama");
        PAL_VERIFY_CONTAINS(errorOf(Asking(old.model).result()), "Update it");
        Scene full({recentOllama, ollamaOverflow}, "ollama");
        PAL_VERIFY_CONTAINS(errorOf(Asking(full.model).result()), "Shorten");
        QCOMPARE(old.server.requests().size() + full.server.requests().size(), 3);
    }

    void continuesRawText() {
        Scene openAi({rawStream});
        const ModelResult result = Asking(openAi.model, rawRequest()).result();
        QCOMPARE(textOf(result), "a = 1");
        QVERIFY(!result->truncated);
        QCOMPARE(openAi.server.requests().last().path, "/v1/completions");
        QCOMPARE(openAi.lastBody()["prompt"], "Q: one\n");
        QCOMPARE(openAi.lastBody()["stop"][0], "\n\n");

        Scene ollama({recentOllama, ollamaRaw}, "ollama");
        QCOMPARE(textOf(Asking(ollama.model, rawRequest()).result()), "a = 1");
        QCOMPARE(ollama.server.requests().last().path, "/api/generate");
        QCOMPARE(ollama.lastBody()["raw"], true);

        Scene anthropic({anthropicWhole}, "anthropic");
        PAL_VERIFY_CONTAINS(Asking(anthropic.model, rawRequest()).result().value().notes.join(' '), "no raw");
    }

    void azureAndGeminiHaveTheirWays() {
        Request request = requestFor("?");
        request.sampling.temperature = 1;
        Scene azure({Response::chat("a")}, "azure");
        PAL_VERIFY_OK(Asking(azure.model, request).result());
        QCOMPARE(azure.server.requests().last().path, "/openai/v1/chat/completions");
        QCOMPARE(azure.server.requests().last().headers["api-key"], secretKey);
        QCOMPARE(azure.lastBody()["max_completion_tokens"], 1024);

        Scene gemini({Response::chat("a")}, "gemini");
        PAL_VERIFY_OK(Asking(gemini.model, request).result());
        QCOMPARE(gemini.server.requests().last().path, "/v1beta/openai/chat/completions");
        QVERIFY(gemini.lastBody()["seed"].isUndefined());
    }

    void namesAServerOfTheWrongKind() {
        Scene scene({Response::chat("a")}, "anthropic");
        PAL_VERIFY_CONTAINS(errorOf(Asking(scene.model).result()), "like an Anthropic server");
    }

    void countsOnlyWhereTheServerCan() {
        const Request request = requestFor("How many?");
        const auto measured = [&](Scene& scene) { return QCoro::waitFor(scene.model.measure(request, {})); };
        Scene anthropic({anthropicCount, Response::error(500, "")}, "anthropic");
        QCOMPARE(measured(anthropic).tokens, 42);
        QVERIFY(!measured(anthropic).exact);
        Scene vllm({vllmCount}, "vllm");
        QCOMPARE(measured(vllm).context, 4096);
        QCOMPARE(vllm.server.requests().last().path, "/tokenize");
        Scene ollama({ollamaShow}, "ollama");
        QCOMPARE(measured(ollama).context, 32768);
        QVERIFY(!measured(ollama).exact);
        Scene openAi({vllmCount});
        QVERIFY(!measured(openAi).exact);
        QVERIFY(openAi.server.requests().isEmpty());
    }

    void warmsOnlyWhatCostsNothing() {
        Scene ollama({recentOllama, ollamaStream("length")}, "ollama");
        QCoro::waitFor(ollama.model.warm(requestFor("?"), {}));
        QCOMPARE(ollama.lastBody()["options"]["num_predict"], 1);
        ServerModel cloud("big:120b-cloud", hastyServer("ollama", ollama.server.origin()));
        ServerModel paid("m", hastyServer("openai", ollama.server.origin()));
        QCoro::waitFor(cloud.warm(requestFor("?"), {}));
        QCoro::waitFor(paid.warm(requestFor("?"), {}));
        QCOMPARE(ollama.server.requests().size(), 2);
    }

    void listsModels() {
        ScriptedServer server;
        const auto listed = [&](const QString& provider, const QList<Response>& script) {
            server.respondWith(script);
            const auto names = QCoro::waitFor(listModels({provider, server.origin()}));
            return names ? names->join(' ') : names.error().message;
        };
        QCOMPARE(listed("openai", {openAiList}), "a models/b");
        QCOMPARE(listed("gemini", {openAiList}), "a b");
        QCOMPARE(listed("ollama", {ollamaTags}), "tiny:latest");
        QCOMPARE(listed("anthropic", anthropicPages), "a b");
        QCOMPARE(server.requests().last().path, "/v1/models?limit=1000&after_id=b");
        PAL_VERIFY_CONTAINS(listed("openai", {ollamaTags}), "did not answer like");
        PAL_VERIFY_CONTAINS(listed("openai", {Response::error(401, "No.")}), "No key was sent");
    }

    void findsWhatRunsOnThisComputerWithoutSendingAKey() {
        ScriptedServer server;
        server.respondWith({openAiList});
        qputenv("LM_API_TOKEN", secretKey);
        qputenv("OLLAMA_HOST", ScriptedServer::unreachableUrl().toUtf8());
        PAL_VERIFY_OK(setUsualAddress(*findProvider("lmstudio"), server.origin()));
        const QList<RunningServer> running = QCoro::waitFor(findRunningServers());
        QCOMPARE(running.size(), 1);
        QCOMPARE(running[0].provider->id + running[0].models.value(0), "lmstudioa");
        QVERIFY(!server.requests().first().headers.contains("authorization"));
    }
};

PAL_SUITE(DialectsTest)
#include "dialects_test.moc"
