#include "core/model/engine/engine_process.h"

#include "core/model/engine/engine_client.h"
#include "core/model/engine/engine_socket.h"
#include "core/model/http_call.h"

#include <QCoreApplication>
#include <QDeadlineTimer>
#include <QRegularExpression>
#include <QTcpServer>
#include <QUuid>

#include <csignal>
#include <sys/prctl.h>
#include <unistd.h>

namespace pal {
namespace {

using namespace std::chrono_literals;

constexpr auto loadLimit = 10min;
constexpr qsizetype keptOutputBytes = 16 << 10;

quint16 freePort() {
    QTcpServer finder;
    finder.listen(QHostAddress::LocalHost);
    return finder.serverPort();
}

QProcessEnvironment environmentWith(const QString& key) {
    QProcessEnvironment environment = engineEnvironment();
    // Without a key any web page could call the engine, and as an argument the key would show in `ps`.
    environment.insert("LLAMA_API_KEY", key);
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

EngineProcess::EngineProcess(const QString& program, const QString& modelFile, std::function<void()> onChange)
    : m_onChange(std::move(onChange)), m_port(freePort()), m_key(QUuid::createUuid().toString(QUuid::Id128)) {
    m_process.setProcessEnvironment(environmentWith(m_key));
    m_process.setStandardInputFile(QProcess::nullDevice());
    m_process.setProcessChannelMode(QProcess::MergedChannels);
    m_process.setChildProcessModifier([parent = getpid()] {
        // A parent that died before prctl() would send no signal.
        if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != parent) {
            _exit(1);
        }
    });
    QObject::connect(&m_process, &QProcess::readyRead, &m_process,
                     [this] { m_outputEnd = (m_outputEnd + m_process.readAll()).right(keptOutputBytes); });
    QObject::connect(&m_process, &QProcess::stateChanged, &m_process, [this] { announceChange(); });
    m_process.start(program, {"-m", modelFile, "--host", "127.0.0.1", "--port", QString::number(m_port), "--parallel",
                              "1", "-c", QString::number(engineContextTokens)});
    watchLoading(m_stop.get_token());
}

EngineProcess::~EngineProcess() {
    m_stop.request_stop();
    m_process.disconnect();
    m_process.kill();
    m_process.waitForFinished(); // The next model may need its memory.
}

void EngineProcess::announceChange() {
    // Not from within a signal of ours, since the listener may delete us.
    QTimer::singleShot(0, QCoreApplication::instance(), m_onChange);
}

QCoro::Task<> EngineProcess::watchLoading(std::stop_token stop) {
    const QNetworkRequest health(QString("http://127.0.0.1:%1/health").arg(m_port));
    const QDeadlineTimer deadline(loadLimit);
    while (isAlive() && !m_hasLoaded) {
        co_await pauseFor(20ms, stop);
        HttpCall call("GET", health, {}, stop);
        co_await call.readHeaders(2s);
        if (stop.stop_requested()) {
            co_return;
        }
        m_hasLoaded = call.status() == 200;
        if (m_hasLoaded) {
            announceChange();
        } else if (deadline.hasExpired()) {
            m_tookTooLong = true;
            m_process.kill();
        }
    }
}

QString EngineProcess::causeOfEnd() const {
    if (m_tookTooLong) {
        return QObject::tr("The model has not loaded in %1 minutes. Choose a smaller one.").arg(loadLimit.count());
    }
    if (m_process.error() == QProcess::FailedToStart) {
        return QObject::tr("Cannot start %1: %2. Install llama.cpp again.")
            .arg(m_process.program(), m_process.errorString());
    }
    const QString summary = m_hasLoaded ? QObject::tr("llama-server ended while it was answering. Free some memory or "
                                                      "choose a smaller model, then try again.")
                                        : QObject::tr("llama-server could not load the model. Check that the file is "
                                                      "whole and fits in memory, and that llama.cpp is up to date.");
    const QString lastWords = relevantEnd(m_outputEnd).replace(m_key, QObject::tr("[key]"));
    return lastWords.isEmpty() ? summary : QObject::tr("%1 It said:\n%2").arg(summary, lastWords);
}

} // namespace pal
