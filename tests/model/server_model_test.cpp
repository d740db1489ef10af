#include "core/model/prices.h"
#include "core/model/reply_reader.h"
#include "tests/model/asking.h"
#include "tests/model/scene.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QTcpSocket>

#include <list>

using namespace pal;
using namespace pal::test;
using namespace std::chrono_literals;

namespace {

const Response good = Response::chat("answer = 24");

Response errorWith(int status, const QByteArray& fields) {
    return {status, {}, R"({"error":{)" + fields + "}}"};
}

const Response spendLimit = errorWith(429, R"("details":{"error_code":"enforced_spend_limit_reached"})");

} // namespace

class ServerModelTest : public QObject {
    Q_OBJECT

private slots:
    void sendsTheRequestAndReadsTheStream() {
        Scene scene({Response::chat("café × 東京 🙂")});
        Request request = requestFor("How many?", {"\nQ:", "\n\n", "1", "2", "3", "4"});
        request.sampling.temperature = 0.5;
        const ModelResult result = Asking(scene.model, request).result();
        QCOMPARE(textOf(result), "café × 東京 🙂");
        QVERIFY(!result->truncated);
        QCOMPARE(result->usage.value().promptTokens, 9);
        QCOMPARE(result->usage.value().replyTokens, 3);

        QCOMPARE(scene.server.requests().size(), 1);
        const ReceivedRequest sent = scene.server.requests().first();
        QCOMPARE(sent.method + sent.path, "POST/v1/chat/completions");
        QCOMPARE(sent.headers["authorization"], "Bearer " + secretKey);
        QCOMPARE(sent.prompt(), "How many?");
        QCOMPARE(sent.json().value("temperature"), 0.5);
        QCOMPARE(sent.json().value("max_tokens"), 1024);
        QCOMPARE(sent.json().value("stop").toArray(), QJsonArray({"\nQ:", "1", "2", "3"}));
    }

    void readsAReplyThatIsNotStreamed() {
        Scene scene({{.body = R"({"choices":[{"message":{"content":"a = 1"},"finish_reason":"length"}]})"}});
        const ModelResult result = Asking(scene.model).result();
        QCOMPARE(textOf(result), "a = 1");
        QVERIFY(result->truncated);
        QVERIFY(!result->usage);
    }

    void isTruncatedOnlyIfNoStopCameFirst() {
        Scene scene({Response::chat("a = 1\r\nQ: more", "length")});
        QVERIFY(Asking(scene.model).result().value().truncated);
        const ModelResult cut = Asking(scene.model, requestFor("?", {"\nQ:"})).result();
        QCOMPARE(textOf(cut), "a = 1");
        QVERIFY(!cut->truncated);
    }

    void wrapsReasoningFieldsInTags() {
        Scene scene({Response::events({R"({"choices":[{"delta":{"reasoning_content":"hm\nQ:"}}]})",
                                       R"({"choices":[{"delta":{"reasoning":" no","content":null}}]})",
                                       R"({"choices":[{"delta":{"content":"a = 1"},"finish_reason":"stop"}]})"})});
        QCOMPARE(textOf(Asking(scene.model, requestFor("?", {"\nQ:"})).result()), "<think>hm\nQ: no</think>\na = 1");
    }

    void asksAgainWhenTheServerStoppedInsideReasoning() {
        Scene scene({Response::chat("<think>hm"), Response::chat("<think>hm\nQ:</think>a\nQ: b")});
        QCOMPARE(textOf(Asking(scene.model, requestFor("?", {"\nQ:"})).result()), "<think>hm\nQ:</think>a");
        QVERIFY(!scene.server.requests().last().json().contains("stop"));
    }

    void hangsUpAtAStop() {
        Scene scene({Response::chatThatStalls("a = 1\nQ: and")});
        QCOMPARE(textOf(Asking(scene.model, requestFor("?", {"\nQ:"})).result()), "a = 1");
        QTRY_COMPARE(scene.server.stalledConnections(), 0);
    }

    void streamsTextUntilItIsStopped() {
        Scene scene({Response::chatThatStalls("a = 1\nQ")});
        Asking asking(scene.model, requestFor("?", {"\nQ:"}));
        QTRY_VERIFY(asking.texts.contains("a = 1"));
        asking.stop.request_stop();
        QCOMPARE(asking.result().error().kind, ModelError::Kind::Cancelled);
        QTRY_COMPARE(scene.server.stalledConnections(), 0);
    }

    void hasManyRequestsUnderWayAtOnce() {
        Scene scene({good, Response::chatThatStalls()});
        PAL_VERIFY_OK(Asking(scene.model).result());
        std::list<Asking> all;
        while (all.size() < 200) {
            all.emplace_back(scene.model);
        }
        QTRY_COMPARE_WITH_TIMEOUT(scene.server.stalledConnections(), 200, 60'000);
        for (Asking& asking : all) {
            asking.stop.request_stop();
            QCOMPARE(asking.result().error().kind, ModelError::Kind::Cancelled);
        }
    }

    void sendsEachRequestOnce() {
        Scene scene({good});
        for (int count = 1; count <= 300; ++count) {
            scene.server.respondWith({count % 2 == 0 ? good : Response::error(400, "No.")});
            QCOMPARE(Asking(scene.model).result().has_value(), count % 2 == 0);
            QCOMPARE(scene.server.requests().size(), count);
        }
    }

    void remembersRefusedParameters() {
        Scene scene({Response::error(400, "Not with this model.", "unsupported_parameter", "stop"),
                     Response::error(400, "'max_tokens' is not supported. Use 'max_completion_tokens' instead."),
                     {400, {}, R"([{"error":{"message":"Unknown name 'stream_options'"}}])"},
                     Response::chat("a\nQ: b")});
        const Request request = requestFor("?", {"\nQ:"});
        Asking first(scene.model, request);
        QCOMPARE(textOf(first.result()), "a");
        PAL_VERIFY_CONTAINS(first.statuses.value(0), "stop");
        QCOMPARE(textOf(Asking(scene.model, request).result()), "a");
        QCOMPARE(scene.server.requests().size(), 5);
        QCOMPARE(scene.server.requests().last().json().keys(),
                 QStringList({"max_completion_tokens", "messages", "model", "stream", "temperature"}));
    }

    void saysWhatWasReallySent() {
        Scene scene(
            {Response::error(400, "Only the default (1) is supported.", "unsupported_value", "temperature"), good});
        for (int round = 0; round < 2; ++round) {
            PAL_VERIFY_CONTAINS(Asking(scene.model).result().value().notes.join(' '), "not greedy");
        }
        QCOMPARE(scene.server.requests().size(), 3);
        QVERIFY(!scene.model.asCurl(requestFor("?")).contains("temperature"));
    }

    void saysThatReasoningUsedUpTheTokens() {
        Scene scene({Response::chat("", "length")});
        PAL_VERIFY_CONTAINS(Asking(scene.model).result().value().notes.join(' '), "Reasoning used up");
    }

    void givesEachSampleItsOwnSeed() {
        Scene scene({good});
        Request request = requestFor("?");
        PAL_VERIFY_OK(Asking(scene.model, request).result());
        QVERIFY(scene.lastBody()["seed"].isUndefined());
        request.sampling.temperature = 0.7;
        QSet<int> seeds;
        for (const int sample : {0, 1, 2, 0}) {
            request.sample = sample;
            PAL_VERIFY_OK(Asking(scene.model, request).result());
            seeds << scene.lastBody()["seed"].toInt();
        }
        QCOMPARE(seeds.size(), 4);
    }

    void hangsUpWhereOutputIsInvented() {
        const QString program = "```python\na = 1\n```\nThen:\n```python\nprint(a)\n```\n";
        Scene scene({Response::chatThatStalls(program + "Output:\n1")});
        Request request = requestFor("?");
        request.sampling.endsWithProgram = true;
        QCOMPARE(textOf(Asking(scene.model, request).result()), program);
        QTRY_COMPARE(scene.server.stalledConnections(), 0);
    }

    void pricesAReplyAndTheBrokenOneBeforeIt() {
        Scene scene({good, good, Response::chat("answer", ""), good});
        QVERIFY(!Asking(scene.model).result().value().usage.value().dollars);
        PAL_VERIFY_OK(setPrice("openai:scripted", Price{1e6, 1e5}));
        QCOMPARE(Asking(scene.model).result().value().usage.value().dollars.value(), 9.3);
        const Reply second = Asking(scene.model).result().value();
        QCOMPARE(second.usage.value().dollars.value(), 9.3 + 9.2);
        PAL_VERIFY_CONTAINS(second.notes.join(' '), "discarded: 1");
    }

    void aRateLimitPausesEveryRequestToTheServer() {
        Scene scene({Response::error(429, "Slow down.").withHeader("Retry-After", "100"), good});
        Asking first(scene.model);
        QTRY_VERIFY(!first.statuses.isEmpty());
        ServerModel other("other", hastyServer("openai", scene.server.baseUrl()));
        Asking second(other);
        PAL_VERIFY_CONTAINS(second.statuses.value(0), "Slow down.");
        Scene elsewhere({good});
        PAL_VERIFY_OK(Asking(elsewhere.model).result());
        QCOMPARE(scene.server.requests().size(), 1);
        for (Asking* asking : {&first, &second}) {
            asking->stop.request_stop();
            QCOMPARE(asking->result().error().kind, ModelError::Kind::Cancelled);
        }
    }

    void aBatchOutlastsARateLimitThatLetsFewThrough() {
        Scene scene({good});
        scene.server.respondBy([count = 0](const ReceivedRequest&) mutable {
            return ++count % 6 == 0 ? good : Response::error(429, "Slow down.").withHeader("retry-after-ms", "1");
        });
        std::list<Asking> all;
        while (all.size() < 20) {
            all.emplace_back(scene.model);
        }
        const auto answered = std::ranges::count_if(all, [](Asking& asking) { return asking.result().has_value(); });
        QCOMPARE(answered, 20);
    }

    void haltsOnlyIfEveryRequestWouldFail_data() {
        QTest::addColumn<QString>("provider");
        QTest::addColumn<Response>("response");
        QTest::addColumn<bool>("halts");
        const Response unpaid = Response::error(402, "No credit.");
        QTest::newRow("quota") << "openai" << Response::error(429, "", "insufficient_quota") << true;
        QTest::newRow("spend") << "openai" << Response::error(429, "", "project_spend_limit_exceeded") << true;
        QTest::newRow("key") << "openai" << Response::error(401, "") << true;
        QTest::newRow("forbidden") << "openai" << Response::error(403, "") << true;
        QTest::newRow("model") << "openai" << Response::error(404, "") << true;
        QTest::newRow("too long") << "openai" << Response::error(400, "", "context_length_exceeded") << false;
        QTest::newRow("fault") << "openai" << Response::error(500, "") << false;
        QTest::newRow("low balance") << "anthropic" << Response::error(400, "Your credit balance is too low.") << true;
        QTest::newRow("spend limit") << "anthropic" << spendLimit << true;
        QTest::newRow("key under 400") << "gemini" << Response::error(400, "API key not valid.") << true;
        QTest::newRow("flagged") << "openrouter" << Response::error(403, "Flagged.") << false;
        QTest::newRow("unpaid") << "openrouter" << unpaid << true;
        QTest::newRow("overdrawn") << "openrouter" << unpaid.withHeader("Retry-After", "0") << false;
    }

    void haltsOnlyIfEveryRequestWouldFail() {
        QFETCH(QString, provider);
        QFETCH(Response, response);
        Scene scene({response}, provider);
        const ModelResult result = Asking(scene.model).result();
        QVERIFY(!result);
        QTEST(result.error().kind == ModelError::Kind::Halting, "halts");
    }

    void recovers_data() {
        QTest::addColumn<Response>("setback");
        QTest::newRow("busy") << Response::error(429, "Slow down.").withHeader("Retry-After", "0.01");
        QTest::newRow("finer wait first")
            << Response::error(503, "").withHeader("Retry-After", "9999").withHeader("retry-after-ms", "1");
        QTest::newRow("told to") << Response::error(400, "").withHeader("x-should-retry", "true");
        QTest::newRow("broken stream") << Response::chat("answer = 2", "");
        QTest::newRow("connection cut") << Response::chat("answer = 2", "").withHeader("Content-Length", "9999");
        QTest::newRow("web page") << Response{.body = "<html>"};
        QTest::newRow("broken JSON") << Response{.body = "{\"choices\":["};
        QTest::newRow("garbled event") << Response::events({"{oops", R"({"choices":[{"finish_reason":"stop"}]})"});
        QTest::newRow("error in the stream") << Response::events({R"({"error":{"code":502,"message":"Gone."}})"});
    }

    void recovers() {
        QFETCH(Response, setback);
        Scene scene({setback, good});
        Asking asking(scene.model);
        QCOMPARE(textOf(asking.result()), "answer = 24");
        QCOMPARE(asking.texts.last(), "answer = 24");
        PAL_VERIFY_CONTAINS(asking.statuses.value(0), "Trying again");
    }

    void aProxysPageHaltsNothingOnceTheServerHasReplied() {
        for (const Response& page :
             {Response{.body = "<html>"}, Response{.body = R"({"ok":true})"}, Response{403, {}, "<html>"},
              Response{404, {}, "<html>"}, Response{302}.withHeader("Location", "/busy")}) {
            Scene scene({page});
            QCOMPARE(Asking(scene.model).result().error().kind, ModelError::Kind::Halting);
            scene.server.respondWith({good, page, page, good, page});
            PAL_VERIFY_OK(Asking(scene.model).result());
            PAL_VERIFY_OK(Asking(scene.model).result());
            QCOMPARE(Asking(scene.model).result().error().kind, ModelError::Kind::Failed);
        }
    }

    void waitsForCountsThatComeLate() {
        QTcpServer server;
        QVERIFY(server.listen(QHostAddress::LocalHost));
        ServerModel model("m", hastyServer("openai", QString("http://127.0.0.1:%1").arg(server.serverPort())));
        Asking asking(model);
        QTRY_VERIFY(server.hasPendingConnections());
        QTcpSocket* socket = server.nextPendingConnection();
        QTRY_VERIFY(socket->bytesAvailable() > 0);
        socket->write("HTTP/1.1 200 OK\r\n\r\n" +
                      Response::events({R"({"choices":[{"delta":{"content":"a"},"finish_reason":"stop"}]})"}).body);
        QTest::qWait(2500);
        socket->write(Response::events({R"({"usage":{"prompt_tokens":7,"completion_tokens":1}})", "[DONE]"}).body);
        QCOMPARE(asking.result().value().usage.value_or(Usage()).promptTokens, 7);
    }

    void givesUp_data() {
        QTest::addColumn<Response>("response");
        QTest::addColumn<QString>("advice");
        QTest::addColumn<int>("requests");
        const Response busy = Response::error(429, "Slow down.");
        QTest::newRow("no credit") << Response::error(429, "Quota.", "insufficient_quota") << "Add credit" << 1;
        QTest::newRow("wrong key") << Response::error(401, "Bad key " + secretKey) << "Bad key [key]" << 1;
        QTest::newRow("challenged") << Response::error(401, "No.").withHeader("WWW-Authenticate", "Basic realm=\"a\"")
                                    << "is for this server" << 1;
        QTest::newRow("wrong path") << Response{404, {}, "<html>"} << "/v1" << 1;
        QTest::newRow("web page") << Response{.body = "\n<html>"} << "OpenAI-compatible" << 2;
        QTest::newRow("other JSON") << Response{.body = R"({"ok":true})"} << "OpenAI-compatible" << 2;
        QTest::newRow("error under 200") << Response{.body = R"({"error":"No model."})"} << "No model." << 1;
        QTest::newRow("error event") << Response{.body = "event: error\ndata: Too long.\n\n"} << "Too long." << 1;
        QTest::newRow("bad value") << Response::error(400, "Above 2.", "", "temperature") << "Above 2." << 1;
        QTest::newRow("refused for ever") << Response::error(400, "Unsupported temperature") << "Unsupported" << 2;
        QTest::newRow("filtered") << Response::chat("a", "content_filter") << "content filter" << 1;
        QTest::newRow("always busy") << busy << "Slow down." << 4;
        QTest::newRow("always broken") << Response::chat("a", "") << "broke off" << 4;
        QTest::newRow("told not to") << busy.withHeader("x-should-retry", "false") << "Slow down." << 1;
        QTest::newRow("long wait") << busy.withHeader("Retry-After", "3600") << "60 minutes" << 1;
        QTest::newRow("late date") << busy.withHeader("Retry-After", "Fri, 01 Jan 2100 00:00:00 GMT") << "minutes" << 1;
        QTest::newRow("endless line") << Response{.body = QByteArray(5 << 20, 'x'), .stalls = true} << "not end" << 1;
    }

    void givesUp() {
        QFETCH(Response, response);
        QFETCH(QString, advice);
        Scene scene({response});
        PAL_VERIFY_CONTAINS(errorOf(Asking(scene.model).result()), advice);
        QTEST(int(scene.server.requests().size()), "requests");
    }

    void canBeStoppedWhileWaitingToRetry() {
        Scene scene({Response::error(429, "Slow down.").withHeader("Retry-After", "100")});
        Asking asking(scene.model);
        QTRY_VERIFY(asking.statuses.value(0).contains("100 s"));
        asking.stop.request_stop();
        QTRY_VERIFY(asking.task.isReady());
        QCOMPARE(asking.result().error().kind, ModelError::Kind::Cancelled);
    }

    void leavesASilentServer() {
        Scene scene({Response::chatThatStalls("a")});
        Server settings = hastyServer("openai", scene.server.baseUrl());
        settings.silenceLimit = 50ms;
        ServerModel model("scripted", settings);
        PAL_VERIFY_CONTAINS(errorOf(Asking(model).result()), "stopped sending");
    }

    void cutsAReplyThatNeverEnds() {
        const QByteArray event =
            QString(R"({"choices":[{"delta":{"content":"%1"}}]})").arg(QString(1000, 'x')).toUtf8();
        Response endless = Response::events(QByteArrayList(2000, event));
        endless.stalls = true;
        Scene scene({endless});
        const ModelResult result = Asking(scene.model).result();
        PAL_VERIFY_OK(result);
        QVERIFY(result->truncated);
        QVERIFY(result->text.size() <= ReplyReader::maxReplyLength + 1000);
    }

    void namesAServerThatCannotBeReached() {
        const QString url = ScriptedServer::unreachableUrl();
        ServerModel model("scripted", hastyServer("openai", url));
        PAL_VERIFY_CONTAINS(errorOf(Asking(model).result()), "Cannot reach " + url.chopped(3));
    }

    void followsNoRedirect() {
        const ScriptedServer elsewhere;
        Scene scene({Response{307}.withHeader("Location", elsewhere.baseUrl().toUtf8())});
        PAL_VERIFY_CONTAINS(errorOf(Asking(scene.model).result()), elsewhere.baseUrl());
        QVERIFY(elsewhere.requests().isEmpty());
    }
};

PAL_SUITE(ServerModelTest)
#include "server_model_test.moc"
