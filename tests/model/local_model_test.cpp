#include "core/base/paths.h"
#include "core/model/local_model.h"
#include "tests/model/asking.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QProcess>

#include <csignal>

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

/// 0 if the process has no child.
pid_t childOf(qint64 parent = QCoreApplication::applicationPid()) {
    return contentOf(QString("/proc/%1/task/%1/children").arg(parent)).trimmed().toInt();
}

bool isRunning(pid_t process) {
    return !contentOf(QString("/proc/%1/cmdline").arg(process)).isEmpty();
}

void putEngineOnPath(const QByteArray& script) {
    QDir().mkpath(scratchPath("bin"));
    QFile::setPermissions(scratchFile("bin/llama-server", script),
                          QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    qputenv("PATH", scratchPath("bin").toUtf8() + ':' + qgetenv("PATH"));
}

} // namespace

class LocalModelTest : public QObject {
    Q_OBJECT

    const QByteArray m_path = qgetenv("PATH");

private slots:
    void cleanup() {
        qputenv("PATH", m_path);
        QTRY_COMPARE(childOf(), 0); // An engine ends with its model.
    }

    void aRealModelAnswersAndComesBackAfterACrash() {
        LocalModel model(realModel());
        QCOMPARE(model.name(), "test-model");
        QCOMPARE(childOf(), 0);

        Asking first(model, shortRequest());
        Asking second(model, shortRequest());
        const ModelResult reply = first.result();
        PAL_VERIFY_OK(second.result());
        PAL_VERIFY_OK(reply);
        QVERIFY(!reply->text.isEmpty());
        QVERIFY(reply->truncated);
        QCOMPARE(reply->usage.value().replyTokens, 4);
        PAL_VERIFY_CONTAINS(first.statuses.value(0), "Loading test-model");

        const pid_t engine = childOf();
        QVERIFY(engine > 0);
        PAL_VERIFY_CONTAINS(errorOf(Asking(model, requestFor(QString("7 ").repeated(9000))).result()), "Shorten");
        QCOMPARE(childOf(), engine);

        kill(engine, SIGKILL);
        PAL_VERIFY_OK(Asking(model, shortRequest()).result());
    }

    void theEngineDiesWithAKilledOwner() {
        QProcess owner;
        owner.start(besideProgram("engine_owner"), {realModel()});
        QVERIFY(owner.waitForReadyRead(patienceMs));
        QCOMPARE(owner.readAll(), "no error");
        const pid_t engine = childOf(owner.processId());
        QVERIFY(isRunning(engine));
        owner.kill();
        QVERIFY(owner.waitForFinished());
        QTRY_VERIFY(!isRunning(engine));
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
