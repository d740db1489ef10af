#include "core/model/engine_process.h"

#include "core/base/paths.h"
#include "core/model/http_call.h"

#include <QDeadlineTimer>
#include <QRegularExpression>
#include <QStandardPaths>
#include <QTcpServer>
#include <QUuid>

#include <csignal>
#include <sys/prctl.h>
#include <unistd.h>

namespace pal {
namespace {

using namespace std::chrono_literals;

constexpr int contextTokens = 8192; // The engine lowers this to the model's own.
constexpr auto loadLimit = 10min;
constexpr qsizetype keptOutputBytes = 16 << 10;

QProcessEnvironment engineEnvironment(const QByteArray& key) {
    // Inherited settings could switch on the engine's shell tool, and it has no use for the user's keys.
    static const QRegularExpression withheld("^LLAMA_|_KEY$|_TOKEN$|SECRET|PASSWORD");
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const QStringList names = environment.keys().filter(withheld); const QString& name : names) {
        environment.remove(name);
    }
    // Without a key any web page could call the engine, and as an argument the key would show in `ps`.
    environment.insert("LLAMA_API_KEY", QString::fromLatin1(key));
    // A build that lacks one of these options ignores the variable, whereas it would refuse the flag.
    environment.insert("LLAMA_ARG_NO_WEBUI", "1");
    environment.insert("LLAMA_ARG_ENDPOINT_SLOTS", "0");
    environment.insert("LLAMA_ARG_CACHE_RAM", "512");
    environment.insert("LLAMA_OFFLINE", "1");
    return environment;
}

/// The last lines that speak of an error, or else simply the last lines.
QString relevantEnd(const QByteArray& output) {
    constexpr qsizetype lineCount = 6; // After the cause, llama-server says four times over that it failed.
    static const QRegularExpression trouble("error|fail|invalid|unknown|cannot|couldn't|unable|abort|assert",
                                            QRegularExpression::CaseInsensitiveOption);
    const QStringList lines = QString::fromUtf8(output).split('\n', Qt::SkipEmptyParts);
    const QStringList complaints = lines.filter(trouble);
    const QStringList& chosen = complaints.isEmpty() ? lines : complaints;
    return chosen.last(std::min(lineCount, chosen.size())).join('\n');
}

} // namespace

QString findEngine() {
    const QString onPath = QStandardPaths::findExecutable("llama-server");
    return onPath.isEmpty() ? QStandardPaths::findExecutable(besideProgram("../engine/bin/llama-server")) : onPath;
}

Result<std::shared_ptr<EngineProcess>> EngineProcess::start(const QString& modelFile) {
    const QString program = findEngine();
    if (program.isEmpty()) {
        return failure(QObject::tr("A local model needs llama.cpp's llama-server, which was not found. Start the "
                                   "workbench with ./dev run, which installs it, or put llama-server on PATH."));
    }
    QTcpServer portFinder;
    if (!portFinder.listen(QHostAddress::LocalHost)) {
        return failure(QObject::tr("There is no port for the local model: %1.").arg(portFinder.errorString()));
    }
    const quint16 port = portFinder.serverPort();
    portFinder.close();
    return std::make_shared<EngineProcess>(program, modelFile, port);
}

EngineProcess::EngineProcess(const QString& program, const QString& modelFile, quint16 port)
    : m_server{.url = QString("http://127.0.0.1:%1/v1/chat/completions").arg(port),
               .key = QUuid::createUuid().toByteArray(QUuid::Id128)},
      m_client("local", m_server) {
    m_process->setProcessEnvironment(engineEnvironment(m_server.key));
    m_process->setStandardInputFile(QProcess::nullDevice());
    m_process->setProcessChannelMode(QProcess::MergedChannels);
    m_process->setChildProcessModifier([parent = getpid()] {
        // A parent that died before prctl() would send no signal.
        if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != parent) {
            _exit(1);
        }
        setsid(); // Ctrl+C in the terminal is for us to handle.
    });
    QObject::connect(m_process.get(), &QProcess::readyRead, m_process.get(),
                     [this] { m_outputEnd = (m_outputEnd + m_process->readAll()).right(keptOutputBytes); });
    m_process->start(program, {"-m", modelFile, "--host", "127.0.0.1", "--port", QString::number(port), "--parallel",
                               "1", "-c", QString::number(contextTokens)});
}

EngineProcess::~EngineProcess() {
    m_process->disconnect();
    m_process->kill();
    // Giving back a large model's memory takes a while, and QProcess's destructor would wait for it.
    if (isAlive() && !m_process->waitForFinished(20)) {
        QProcess* dying = m_process.release();
        QObject::connect(dying, &QProcess::finished, dying, &QObject::deleteLater);
    }
}

QCoro::Task<Result<>> EngineProcess::waitUntilReady(std::stop_token stop) {
    const QNetworkRequest health(m_server.url.resolved(QUrl("/health")));
    const QDeadlineTimer deadline(loadLimit);
    while (!isReady() && !stop.stop_requested()) {
        if (!isAlive()) {
            co_return Result<>(failure(causeOfEnd()));
        }
        if (deadline.hasExpired()) {
            co_return Result<>(failure(
                QObject::tr("The model has not loaded in %1 minutes. Choose a smaller one.").arg(loadLimit.count())));
        }
        co_await pauseFor(50ms, stop);
        HttpCall call("GET", health, {}, stop);
        co_await call.readHeaders(2s);
        m_isLoaded = m_isLoaded || call.status() == 200;
    }
    co_return Result<>();
}

QString EngineProcess::causeOfEnd() const {
    if (m_process->error() == QProcess::FailedToStart) {
        return QObject::tr("Cannot start %1: %2. Install llama.cpp again.")
            .arg(m_process->program(), m_process->errorString());
    }
    const QString summary = m_isLoaded ? QObject::tr("llama-server ended while it was answering. Free some memory or "
                                                     "choose a smaller model, then try again.")
                                       : QObject::tr("llama-server could not load the model. Check that the file is "
                                                     "whole and fits in memory, and that llama.cpp is up to date.");
    const QString lastWords = relevantEnd(m_outputEnd).replace(QString::fromLatin1(m_server.key), QObject::tr("[key]"));
    return lastWords.isEmpty() ? summary : QObject::tr("%1 It said:\n%2").arg(summary, lastWords);
}

} // namespace pal
