#include "core/base/paths.h"
#include "core/model/local_model.h"
#include "core/model/server_model.h"
#include "tests/model/asking.h"
#include "tests/model/stand_ins.h"

#include <QDir>
#include <QProcess>

#include <array>
#include <csignal>
#include <list>

using namespace pal;
using namespace pal::test;

namespace {

constexpr int patienceMs = 120'000;

QString realModel() {
    return besideProgram("../models/test-model.gguf");
}

Request shortRequest() {
    Request request = requestFor("Count from 1 to 100.");
    request.sampling.maxTokens = 4;
    return request;
}

QByteArray contentOf(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

EngineStatus status() {
    return QCoro::waitFor(engineStatus()).value_or(EngineStatus());
}

void killProcess(qint64 process) {
    if (process > 0) {
        kill(static_cast<pid_t>(process), SIGKILL);
    }
}

bool isRunning(qint64 process) {
    return !contentOf(QString("/proc/%1/cmdline").arg(process)).isEmpty();
}

void putEngineOnPath(const QByteArray& script) {
    scratchProgram("bin/llama-server", script);
    qputenv("PATH", scratchPath("bin").toUtf8() + ':' + qgetenv("PATH"));
}

QString fakeModel(const QString& name) {
    putEngineOnPath(contentOf(PAL_FAKE_ENGINE));
    return scratchFile(name + ".gguf", "GGUF");
}

/// Another window or command.
struct Owner : QProcess {
    Owner(const QString& file, const QString& question) { start(besideProgram("engine_owner"), {file, question}); }
    ~Owner() override { end(); }
    Q_DISABLE_COPY_MOVE(Owner)

    void end() {
        kill();
        waitForFinished();
    }
};

} // namespace

class LocalModelTest : public QObject {
    Q_OBJECT

    const QByteArray m_path = qgetenv("PATH");

private slots:
    void cleanup() {
        qputenv("PATH", m_path);
        qunsetenv("PALWB_ENGINE_IDLE");
        const EngineStatus last = status();
        PAL_VERIFY_OK(QCoro::waitFor(stopEngine()));
        QTRY_VERIFY(!isRunning(last.keeperProcess) && !isRunning(last.engineProcess));
    }

    void aRealModelAnswersCountsAndSpeaksEveryDialect() {
        LocalModel model(realModel());
        QCOMPARE(model.name(), "test-model");
        QVERIFY(!QCoro::waitFor(model.measure(shortRequest(), {})).exact);
        QCOMPARE(status().keeperProcess, 0);

        Asking first(model, shortRequest());
        const ModelResult reply = first.result();
        PAL_VERIFY_OK(reply);
        QVERIFY(!reply->text.isEmpty());
        QVERIFY(reply->truncated);
        QCOMPARE(reply->usage.value().replyTokens, 4);
        PAL_VERIFY_CONTAINS(first.statuses.value(0), "Loading test-model");
        PAL_VERIFY_CONTAINS(errorOf(Asking(model, requestFor(QString("7 ").repeated(9000))).result()), "Shorten");

        const PromptSize size = QCoro::waitFor(model.measure(shortRequest(), {}));
        QVERIFY(size.exact);
        QCOMPARE(size.tokens, reply->usage->promptTokens);
        QCOMPARE(size.context, engineContextTokens);

        Request raw = requestFor("1, 2, 3, 4,", {"7"});
        raw.sampling.raw = true;
        QCOMPARE(textOf(Asking(model, raw).result()), " 5, 6, ");

        Server server = status().server;
        server.provider = findProvider("anthropic");
        ServerModel anthropic("local", server);
        const ModelResult same = Asking(anthropic, shortRequest()).result();
        PAL_VERIFY_OK(same);
        QVERIFY(same->truncated && !same->text.isEmpty());
        QCOMPARE(same->usage.value().promptTokens, size.tokens);
        QCOMPARE(QCoro::waitFor(anthropic.measure(shortRequest(), {})).tokens, size.tokens);
    }

    void clientsThatStartTogetherShareOneEngineWhichOutlastsThem() {
        const QString file = fakeModel("one");
        std::list<Owner> owners;
        while (owners.size() < 4) {
            owners.emplace_back(file, "?");
        }
        QSet<qint64> engines;
        for (Owner& owner : owners) {
            QTRY_VERIFY_WITH_TIMEOUT(owner.bytesAvailable() > 0, patienceMs);
            engines << status().engineProcess;
        }
        owners.clear();
        LocalModel model(file);
        Asking asking(model);
        QCOMPARE(textOf(asking.result()), "one");
        QVERIFY(!asking.statuses.join(' ').contains("Loading"));
        QCOMPARE(engines, QSet{status().engineProcess});
        QVERIFY(QDir(homeFolder()).isEmpty()); // So its key is in no file.
    }

    void endsByItselfOnceItHasNoClient() {
        qputenv("PALWB_ENGINE_IDLE", "0");
        auto model = std::make_unique<LocalModel>(fakeModel("one"));
        QCoro::waitFor(model->warm(requestFor("?"), {}));
        const EngineStatus running = status();
        QTest::qWait(1200);
        QVERIFY(isRunning(running.engineProcess));
        model.reset();
        QTRY_VERIFY(!isRunning(running.keeperProcess) && !isRunning(running.engineProcess));
    }

    void eachDataFolderHasItsOwnWhichEndsWithTheFolder() {
        const QByteArray home = qgetenv("PALWB_HOME");
        const QString file = fakeModel("one");
        LocalModel here(file);
        PAL_VERIFY_OK(Asking(here).result());
        qputenv("PALWB_HOME", scratchPath("elsewhere").toUtf8());
        auto there = std::make_unique<LocalModel>(file);
        const ModelResult reply = Asking(*there).result();
        const qint64 other = status().engineProcess;
        qputenv("PALWB_HOME", home);
        PAL_VERIFY_OK(reply);
        QVERIFY(other != status().engineProcess);
        there.reset();
        QDir(scratchPath("elsewhere")).removeRecursively();
        QTRY_VERIFY(!isRunning(other));
    }

    void anotherModelWaitsForTheRequestUnderWayOrItsClientsDeath() {
        Owner owner(fakeModel("one"), "stall");
        QTRY_VERIFY_WITH_TIMEOUT(owner.bytesAvailable() > 0, patienceMs);
        const qint64 first = status().engineProcess;
        LocalModel model(fakeModel("two"));
        Asking asking(model);
        QTRY_VERIFY(asking.statuses.join(' ').contains("busy"));
        QVERIFY(isRunning(first));
        owner.end();
        QCOMPARE(textOf(asking.result()), "two");
        QVERIFY(!isRunning(first));
    }

    void manyRequestsToTwoModelsEachGetTheirOwn() {
        std::array models{LocalModel(fakeModel("one")), LocalModel(fakeModel("two"))};
        std::list<Asking> all;
        while (all.size() < 60) {
            all.emplace_back(models[all.size() % 2]);
        }
        QString replies;
        for (Asking& asking : all) {
            replies += textOf(asking.result());
        }
        QCOMPARE(replies, QString("onetwo").repeated(30));
    }

    void aReplacedFileIsLoadedAgain() {
        LocalModel model(fakeModel("one"));
        PAL_VERIFY_OK(Asking(model).result());
        const std::pair before(status().engineProcess, model.identity());
        scratchFile("one.gguf", "GGUF, but another");
        PAL_VERIFY_OK(Asking(model).result());
        QVERIFY(status().engineProcess != before.first && model.identity() != before.second);
    }

    void comesBackAfterAKill_data() {
        QTest::addColumn<bool>("ofKeeper");
        QTest::newRow("llama-server") << false;
        QTest::newRow("pal-engine") << true;
    }

    void comesBackAfterAKill() {
        QFETCH(bool, ofKeeper);
        LocalModel model(fakeModel("one"));
        Asking stalled(model, requestFor("stall"));
        for (const int round : {1, 2}) {
            QTRY_COMPARE_WITH_TIMEOUT(stalled.texts.count("one"), round, patienceMs);
            const EngineStatus running = status();
            killProcess(ofKeeper ? running.keeperProcess : running.engineProcess);
            QTRY_VERIFY(!isRunning(running.engineProcess));
        }
        PAL_VERIFY_CONTAINS(errorOf(stalled.result()), "ended while it was answering");
        QCOMPARE(textOf(Asking(model).result()), "one");
    }

    void stoppingItHaltsTheRequestsThatUseIt() {
        LocalModel model(fakeModel("one"));
        Asking stalled(model, requestFor("stall"));
        QTRY_VERIFY_WITH_TIMEOUT(stalled.texts.contains("one"), patienceMs);
        QCOMPARE(QCoro::waitFor(stopEngine()).value(), true);
        QCOMPARE(stalled.result().error().kind, ModelError::Kind::Halting);
        QCOMPARE(status().keeperProcess, 0);
    }

    void theRealEngineSaysWhyItCannotLoadAFile() {
        LocalModel model(scratchFile("cut.gguf", "GGUF"));
        const QString message = errorOf(Asking(model).result());
        PAL_VERIFY_CONTAINS(message, "could not load the model");
        PAL_VERIFY_CONTAINS(message, "cut.gguf");
        PAL_VERIFY_CONTAINS(message, "failed to read header");
    }

    void reportsAnEngineThatCannotRun() {
        putEngineOnPath("#!/absent/interpreter\n");
        LocalModel model(scratchFile("any.gguf", "GGUF"));
        PAL_VERIFY_CONTAINS(errorOf(Asking(model).result()), "Cannot start " + scratchPath("bin/llama-server"));
    }

    void reportsTheErrorAmongTheChatterAndTriesAfresh() {
        LocalModel model(scratchFile("any.gguf", "GGUF"));
        for (const QByteArray complaint : {"error: no memory", "error: no file"}) {
            putEngineOnPath("#!/bin/sh\nseq 100000\necho '" + complaint + "' >&2\nseq 20\nexit 1\n");
            const QString message = errorOf(Asking(model).result());
            QVERIFY2(message.endsWith("It said:\n" + complaint), qPrintable(message));
        }
    }

    void keepsKeysAndSettingsFromTheEngineAndCanBeStoppedWhileItLoads() {
        qputenv("LLAMA_ARG_TOOLS", "all");
        qputenv("OPENAI_API_KEY", "sk-secret");
        const QString notes = scratchPath("notes");
        putEngineOnPath("#!/bin/sh\n{ env; echo \"arguments: $*\"; } > '" + notes.toUtf8() + "'\nexec sleep 600\n");
        LocalModel model(scratchFile("any.gguf", "GGUF"));
        Asking asking(model);
        QTRY_VERIFY(contentOf(notes).contains("--host 127.0.0.1"));
        asking.stop.request_stop();
        QCOMPARE(asking.result().error().kind, ModelError::Kind::Cancelled);
        QVERIFY(contentOf(notes).contains("LLAMA_API_KEY="));
        QVERIFY(!contentOf(notes).contains("LLAMA_ARG_TOOLS"));
        QVERIFY(!contentOf(notes).contains("sk-secret"));
    }
};

PAL_SUITE(LocalModelTest)
#include "local_model_test.moc"
