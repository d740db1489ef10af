#include "core/base/files.h"
#include "core/base/paths.h"
#include "core/model/keys.h"
#include "core/model/local_files.h"
#include "core/model/prices.h"
#include "core/model/recent_models.h"
#include "tests/model/asking.h"
#include "tests/model/scene.h"
#include "tests/model/stand_ins.h"

#include <QDirIterator>
#include <QProcess>

#include <list>

using namespace pal;
using namespace pal::test;

namespace {

QString textAt(const QString& path) {
    return readTextFile(path, 1 << 20).value_or(QString());
}

/// What the server gets when this model is asked.
QByteArray authorization(Model& model, ScriptedServer& server) {
    server.replyWith({"a"});
    const ModelResult result = Asking(model).result();
    return result ? server.requests().last().headers.value("authorization") : result.error().message.toUtf8();
}

/// Standard output and error, and then the exit status.
QString run(const QString& program, const QStringList& arguments, const QByteArray& input = {}) {
    QProcess process;
    process.setProcessChannelMode(QProcess::MergedChannels);
    process.start(program, arguments);
    process.write(input);
    process.closeWriteChannel();
    const bool ended = QTest::qWaitFor([&] { return process.state() == QProcess::NotRunning; }, 60'000);
    return QString::fromUtf8(process.readAll()) + QString::number(ended ? process.exitCode() : -1);
}

QString models(const QString& arguments, const QByteArray& input = {}) {
    return run(besideProgram("palwb"), QProcess::splitCommand("models " + arguments), input);
}

} // namespace

class SettingsTest : public QObject {
    Q_OBJECT

private slots:
    void init() {
        forgetProviderVariables();
        useFakeKeychain();
        QDir(homeFolder()).removeRecursively();
        QDir().mkpath(modelsFolder());
    }

    void aStoredKeyGoesToItsAddressAlone() {
        ScriptedServer mine;
        ScriptedServer other;
        const auto model = openModel({"compatible:m", mine.baseUrl()}).value();
        const Server server = serverFor({"compatible", mine.baseUrl()}).value();
        QCOMPARE(authorization(*model, mine), "");
        QVERIFY(!QFile::exists(scratchPath("keychain/calls")));

        PAL_VERIFY_OK(QCoro::waitFor(storeKey(server, secretKey + '\n')));
        QCOMPARE(authorization(*model, mine), "Bearer " + secretKey);
        QCOMPARE(authorization(*openModel({"compatible:m", other.baseUrl()}).value(), other), "");
        for (QDirIterator stored(homeFolder(), QDir::Files, QDirIterator::Subdirectories); stored.hasNext();) {
            QVERIFY(!textAt(stored.next()).contains(secretKey));
        }
        mine.respondWith({Response::error(401, "Not " + secretKey)});
        PAL_VERIFY_CONTAINS(errorOf(Asking(*model).result()), "Not [key]");

        PAL_VERIFY_OK(QCoro::waitFor(forgetKey(server)));
        QCOMPARE(authorization(*model, mine), "");
    }

    void aVariableGoesOnlyWhereItsProviderIsNamed() {
        ScriptedServer server;
        qputenv("OPENAI_API_KEY", "from-variable");
        for (const QString provider : {"compatible", "vllm", "lmstudio", "gemini", "openrouter"}) {
            QCOMPARE(authorization(*openModel({provider + ":m", server.baseUrl()}).value(), server), "");
        }
        const auto model = openModel({"openai:m", server.baseUrl()}).value();
        QCOMPARE(authorization(*model, server), "Bearer from-variable");
        PAL_VERIFY_OK(QCoro::waitFor(storeKey(serverFor({"openai", server.baseUrl()}).value(), secretKey)));
        QCOMPARE(authorization(*model, server), "Bearer " + secretKey);

        qputenv("OPENROUTER_API_KEY", "its-own");
        QCOMPARE(keySourceOf(serverFor({"openai", "openrouter.ai"}).value()).variable, "OPENROUTER_API_KEY");
        QCOMPARE(keySourceOf(serverFor({"openai", "not-openrouter.ai"}).value()).variable, "OPENAI_API_KEY");
    }

    void requestsThatComeTogetherReadTheKeychainOnce() {
        ScriptedServer server;
        server.replyWith({"a"});
        PAL_VERIFY_OK(QCoro::waitFor(storeKey(serverFor({"vllm", server.baseUrl()}).value(), secretKey)));
        const auto model = openModel({"vllm:m", server.baseUrl()}).value();
        std::list<Asking> all;
        while (all.size() < 20) {
            all.emplace_back(*model);
        }
        QVERIFY(std::ranges::all_of(all, [](Asking& asking) { return asking.result().has_value(); }));
        QCOMPARE(textAt(scratchPath("keychain/calls")), "set\nget\n");
    }

    void aKeychainThatHangsCanBeLeft() {
        const ScriptedServer server;
        PAL_VERIFY_OK(QCoro::waitFor(storeKey(serverFor({"vllm", server.baseUrl()}).value(), secretKey)));
        qputenv("PALWB_KEYCHAIN", scratchProgram("hanging", "#!/bin/sh\nexec sleep 600\n").toUtf8());
        const auto model = openModel({"vllm:m", server.baseUrl()}).value();
        Asking asking(*model);
        asking.stop.request_stop();
        QCOMPARE(asking.result().error().kind, ModelError::Kind::Cancelled);
    }

    void aMissingKeyringIsNamedAndNothingIsKept() {
        qunsetenv("PALWB_KEYCHAIN");
        qputenv("DBUS_SESSION_BUS_ADDRESS", "unix:path=" + scratchPath("no-bus").toUtf8());
        const Server server = serverFor({"anthropic"}).value();
        PAL_VERIFY_CONTAINS(errorOf(QCoro::waitFor(storeKey(server, secretKey))), "or set ANTHROPIC_API_KEY");
        QVERIFY(!keySourceOf(server).exists());
    }

    void theCurlCommandSendsTheSameRequestAndHoldsNoKey() {
        ScriptedServer server;
        server.replyWith({"a"});
        qputenv("OPENAI_API_KEY", secretKey);
        const auto model = openModel({"openai:m", server.baseUrl()}).value();
        const Request request = requestFor("It's $(true) `true` \"café\"\nEND\n\\");
        const QString command = model->asCurl(request);
        QVERIFY(!command.contains(secretKey));
        PAL_VERIFY_OK(Asking(*model, request).result());
        PAL_VERIFY_CONTAINS(run("/bin/sh", {}, "export no_proxy=127.0.0.1\n" + command.toUtf8()), "[DONE]");
        QCOMPARE(server.requests().last().json(), server.requests().first().json());
        QCOMPARE(server.requests().last().headers["authorization"], "Bearer " + secretKey);

        const auto keyed = openModel({"openai:m", server.baseUrl() + "?api-version=1&api-key=" + secretKey}).value();
        QVERIFY(!(keyed->asCurl(request) + keyed->identity()).contains(secretKey));
        QVERIFY(keyed->identity() != model->identity());
    }

    void pricesAreTheUsersOwn() {
        QVERIFY(!costOf({"openai:m"}, 1, 1));
        PAL_VERIFY_CONTAINS(models("price openai:m 0.5 2"), "$0.5 for a million prompt");
        QCOMPARE(costOf({"openai:m"}, 2'000'000, 500'000), 2.0);
        PAL_VERIFY_CONTAINS(models("price openai:m nan 2"), "needs a number");
        QCOMPARE(models("price openai:m --remove"), "No price is set.\n0");

        const QByteArray broken = "{\n\n oops";
        PAL_VERIFY_OK(writeFileAtomically(homeFolder() + "/prices.json", broken));
        PAL_VERIFY_CONTAINS(errorOf(setPrice("openai:m", Price{1, 1})), "line 3");
        QCOMPARE(textAt(homeFolder() + "/prices.json"), broken);
    }

    void theCommandLineSetsUpAndTestsAServer() {
        ScriptedServer server;
        server.replyWith({"ready"});
        PAL_VERIFY_CONTAINS(models("test compatible:m"), "needs the server's address");
        PAL_VERIFY_CONTAINS(models("server compatible --base-url " + server.origin()), "gets no key");
        PAL_VERIFY_CONTAINS(models("key compatible", "one\ntwo"), "line break");
        PAL_VERIFY_CONTAINS(models("key compatible", secretKey), "gets the key in the keychain.\n0");
        PAL_VERIFY_CONTAINS(models("test compatible:m"), "“ready”\n0");
        QCOMPARE(server.requests().last().headers["authorization"], "Bearer " + secretKey);
        server.respondWith({Response::error(404, "Gone.")});
        PAL_VERIFY_CONTAINS(models("list compatible --json"), "\"ok\":false");
        QCOMPARE(models("stop"), "No local engine was running.\n0");
    }

    void localFilesAreListedChosenAndDeleted() {
        PAL_VERIFY_OK(writeFileAtomically(modelsFolder() + "/mine.gguf", "GGUF"));
        PAL_VERIFY_OK(writeFileAtomically(localPath(defaultLocalModel()) + ".part", "GG"));
        QCOMPARE(localFiles().first().state, LocalFile::State::Partial);
        QCOMPARE(openModel(localFiles().last().choice()).value()->name(), "mine");

        const QString outside = scratchFile("outside.gguf", "GGUF");
        PAL_VERIFY_CONTAINS(models("delete ../../outside.gguf"), "There is no model");
        PAL_VERIFY_CONTAINS(models("download a/b/../../outside.gguf"), "OWNER/REPOSITORY/FILE.gguf");
        QVERIFY(QFile::exists(outside));
        QCOMPARE(models("delete mine.gguf") + models("delete local"), "Deleted.\n0Deleted.\n0");
        QVERIFY(QDir(modelsFolder()).isEmpty());
    }

    void recentModelsAreFewAndDistinct() {
        for (int count = 0; count < 30; ++count) {
            PAL_VERIFY_OK(addRecentModel({"ollama:" + QString::number(count / 2)}));
        }
        QCOMPARE(recentModels().size(), 10);
        QCOMPARE(titleOf(recentModels()[0]) + titleOf(recentModels()[1]), "14 (Ollama)13 (Ollama)");
    }
};

PAL_SUITE(SettingsTest)
#include "settings_test.moc"
