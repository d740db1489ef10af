#include "core/model/model_download.h"
#include "core/model/server.h"
#include "tests/model/asking.h"
#include "tests/support/scripted_server.h"
#include "tests/support/suite.h"

using namespace pal;
using namespace pal::test;

class OpenModelTest : public QObject {
    Q_OBJECT

private slots:
    void init() { forgetProviderVariables(); }

    void saysWhatIsWrong_data() {
        QTest::addColumn<QString>("spec");
        QTest::addColumn<QString>("baseUrl");
        QTest::addColumn<QString>("advice");
        QTest::newRow("unknown") << "gpt-4o" << "" << "compatible:NAME or replay:FILE";
        QTest::newRow("no name") << "openai:" << "" << "has no name";
        QTest::newRow("no key") << "openai:gpt-4o" << "" << "OPENAI_API_KEY";
        QTest::newRow("no other key") << "anthropic:m" << "" << "ANTHROPIC_API_KEY";
        QTest::newRow("no address") << "compatible:m" << "" << "needs the server's address";
        QTest::newRow("no model file") << "local:absent.gguf" << "" << "no model file at absent.gguf";
        QTest::newRow("no GGUF") << "local:" + scratchFile("page.gguf", "<html>") << "" << "not a GGUF";
        QTest::newRow("no recording") << "replay:absent.jsonl" << "" << "Cannot read absent.jsonl";
        QTest::newRow("other scheme") << "openai:m" << "ftp://localhost" << "http://localhost:8080/v1";
        QTest::newRow("words") << "openai:m" << "my server" << "not a web address";
        QTest::newRow("password") << "openai:m" << "http://me:secret@localhost" << "password";
    }

    void saysWhatIsWrong() {
        QFETCH(QString, spec);
        QFETCH(QString, baseUrl);
        QFETCH(QString, advice);
        PAL_VERIFY_CONTAINS(errorOf(openModel({spec, baseUrl})), advice);
    }

    void refusesAKeyThatCannotBeSent() {
        qputenv("OPENAI_API_KEY", "sk-one\nsk-two");
        PAL_VERIFY_CONTAINS(errorOf(openModel({"openai:m"})), "line break");
    }

    void takesBaseUrlsAsTyped_data() {
        QTest::addColumn<QString>("wanted");
        QTest::newRow("openai  http://localhost:8080/v1/ ") << "http://localhost:8080/v1";
        QTest::newRow("openai localhost:8080") << "http://localhost:8080/v1";
        QTest::newRow("openai [::1]:8080/") << "http://[::1]:8080/v1";
        QTest::newRow("openai 192.168.1.5:1234/v1") << "http://192.168.1.5:1234/v1";
        QTest::newRow("openai example.org/api/v1") << "https://example.org/api/v1";
        QTest::newRow("openai https://example.org/d/chat/completions?v=1") << "https://example.org/d?v=1";
        QTest::newRow("openai openrouter.ai") << "https://openrouter.ai/api/v1";
        QTest::newRow("azure https://mine.openai.azure.com/") << "https://mine.openai.azure.com/openai/v1";
        QTest::newRow("anthropic example.org/gateway") << "https://example.org/gateway/v1";
        QTest::newRow("anthropic localhost:1/v1/messages") << "http://localhost:1/v1";
        QTest::newRow("ollama 0.0.0.0") << "http://0.0.0.0:11434/api";
        QTest::newRow("ollama http://box:1/v1") << "http://box:1/api";
    }

    void takesBaseUrlsAsTyped() {
        const QString typed = QTest::currentDataTag();
        QTEST(serverFor({typed.section(' ', 0, 0), typed.section(' ', 1)}).value().root.toString(), "wanted");
    }

    void asksAnotherServerWithoutAKey() {
        ScriptedServer server;
        server.replyWith({"a = 1"});
        const auto model = openModel({"openai:qwen3:4b", server.baseUrl()}).value();
        QCOMPARE(textOf(Asking(*model).result()), "a = 1");
        QCOMPARE(server.requests().first().json().value("model"), "qwen3:4b");
        QVERIFY(!server.requests().first().headers.contains("authorization"));
    }

    void leavesTheDownloadToTheCaller() {
        QCOMPARE(missingDownload({}).value().file, defaultLocalModel().file);
        QVERIFY(!missingDownload({"openai:m"}));
        const auto model = openModel({}).value();
        QCOMPARE(model->name(), "qwen2.5-coder-1.5b-instruct-q8_0");
        PAL_VERIFY_CONTAINS(errorOf(Asking(*model).result()), "Download the model first");
    }
};

PAL_SUITE(OpenModelTest)
#include "open_model_test.moc"
