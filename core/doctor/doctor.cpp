#include "core/doctor/doctor.h"

#include "core/access/access.h"
#include "core/model/engine/engine_client.h"
#include "core/model/model_download.h"
#include "core/model/prices.h"

#include <QDir>
#include <QStorageInfo>
#include <QTemporaryFile>

namespace pal {
namespace {

using enum Finding::State;

/// With the allow-list off, so that only the kernel stands in its way. It answers with what was not refused.
constexpr const char* trespasser = R"(
import os, socket
acts = {"read files": lambda: os.listdir("/"), "open sockets": socket.socket,
        "start processes": lambda: os.fork() or os._exit(0), "send signals": lambda: os.kill(os.getppid(), 0)}
allowed = ["see the environment"] if set(os.environ) - set("%1".split()) else []
for name, act in acts.items():
    try:
        act()
        allowed.append(name)
    except PermissionError:
        pass
answer = ", ".join(allowed)
)";

Job withAnyModule(const QString& program) {
    return {program.toStdString(), {.modules = {"*"}}};
}

Finding confinement(const Result<protocol::Greeting>& worker, const Execution& trial) {
    const QString subject = QObject::tr("Confinement");
    if (!worker) {
        return {Broken, subject, worker.error().message,
                QObject::tr("Programs need Linux 5.13 or later with seccomp and Landlock. In a container, its own "
                            "seccomp profile must allow the landlock_* calls.")};
    }
    if (trial.answer != "") {
        return {Broken, subject,
                trial.answer ? QObject::tr("A trial program could %1.").arg(*trial.answer)
                             : trial.error.value_or(Fault()).message,
                QObject::tr("Run no program that you have not read, and report this as a bug.")};
    }
    return {Fine, subject,
            QObject::tr("%1. A trial program could not read files, open sockets, start or signal processes, or see the "
                        "environment.")
                .arg(QString::fromStdString(worker->confinement))};
}

Finding library(const QString& name, const Execution& imported) {
    return imported.answer
               ? Finding{Fine, name, *imported.answer}
               : Finding{Absent, name, imported.error.value_or(Fault()).message,
                         QObject::tr("Install it for the system's Python: sudo apt install python3-%1").arg(name)};
}

Finding engine(const std::optional<EngineStatus>& running) {
    const QString program = findEngine();
    if (program.isEmpty()) {
        return {Absent, "llama-server", QObject::tr("Not found, so local models cannot run."),
                QObject::tr("Start the workbench with ./dev run, or put llama-server on PATH.")};
    }
    const bool isLoaded = running && !running->file.isEmpty();
    return {Fine, "llama-server", isLoaded ? QObject::tr("%1, running %2").arg(program, running->file) : program};
}

Finding localModel() {
    const HubModel& model = defaultLocalModel();
    if (!missingDownload({})) {
        return {Fine, QObject::tr("Local model"), localPath(model)};
    }
    return {Absent, QObject::tr("Local model"), QObject::tr("%1 is not downloaded.").arg(model.title),
            QObject::tr("Ask a question, and it is fetched (%1). Or use any GGUF file that you have.")
                .arg(downloadSize(model.bytes))};
}

/// It says where keys are, and reads none from the keychain.
Finding keys() {
    const QString subject = QObject::tr("Keys");
    const Result<QStringList> origins = originsWithKeys();
    if (!origins) {
        return {Broken, subject, origins.error().message};
    }
    QStringList places;
    for (const Provider& provider : providers()) {
        if (!qEnvironmentVariableIsEmpty(qPrintable(provider.keyVariable))) {
            places << provider.keyVariable;
        }
    }
    if (!origins->isEmpty()) {
        places << QObject::tr("the keychain, for %1").arg(origins->join(", "));
    }
    if (places.isEmpty()) {
        return {Absent, subject, QObject::tr("None. Only hosted models need one."),
                QObject::tr("Save one in the model settings, or set a variable such as OPENAI_API_KEY.")};
    }
    return {Fine, subject, QObject::tr("In %1").arg(places.join(", "))};
}

Finding prices() {
    const auto table = loadPrices();
    if (!table || table->isEmpty()) {
        return {Absent, QObject::tr("Prices"),
                table ? QObject::tr("None, so no cost is shown.") : table.error().message,
                table ? QObject::tr("Give a model's price in the model settings, or with “palwb models price”.") : ""};
    }
    return {Fine, QObject::tr("Prices"), QObject::tr("For %1").arg(table->keys().join(", "))};
}

Finding dataFolder() {
    const QString folder = homeFolder();
    QDir().mkpath(folder);
    QTemporaryFile probe(folder + "/probe");
    if (!probe.open() || !probe.putChar('x') || !probe.flush()) {
        return {Broken, QObject::tr("Data folder"),
                QObject::tr("Cannot write in %1: %2.").arg(folder, probe.errorString()),
                QObject::tr("Free some space there, or set PALWB_HOME to another folder.")};
    }
    return {Fine, QObject::tr("Data folder"),
            QObject::tr("%1, with %2 free").arg(folder, downloadSize(QStorageInfo(folder).bytesAvailable()))};
}

} // namespace

QString Finding::stateName() const {
    return state == Fine ? QObject::tr("ok") : state == Absent ? QObject::tr("absent") : QObject::tr("broken");
}

QCoro::Task<QList<Finding>> examineSetUp(Sandbox& sandbox, std::stop_token stop) {
    // All are started before any is awaited: after a stop, the sandbox may be gone.
    const QStringList libraries{"dateutil", "numpy", "pandas", "sympy"};
    const Access given = accessInForce().access;
    auto greeting = sandbox.describe(stop);
    auto trial = sandbox.run(withAnyModule(QString(trespasser).arg(given.variables.join(' '))), stop);
    std::vector<QCoro::Task<Execution>> imports;
    for (const QString& name : libraries) {
        imports.push_back(sandbox.run(withAnyModule(QString("import %1\nanswer = %1.__version__").arg(name)), stop));
    }

    const Result<protocol::Greeting> worker = co_await greeting;
    const Execution tried = co_await trial;
    QList<Finding> findings{confinement(worker, tried)};
    if (worker) {
        findings.append({Fine, "Python", QString::fromStdString(worker->python)});
    }
    if (!given.venv.isEmpty()) {
        findings.append({Fine, QObject::tr("Virtual environment"), given.venv});
    }
    if (given.hasGrants()) {
        findings.append({Fine, QObject::tr("Grants"), QObject::tr("Programs may %1.").arg(describeGrants(given))});
    }
    for (qsizetype at = 0; at < libraries.size(); ++at) {
        const Execution imported = co_await imports[static_cast<std::size_t>(at)];
        if (worker) {
            findings.append(library(libraries[at], imported));
        }
    }
    const std::optional<EngineStatus> running = co_await engineStatus(stop);
    co_return findings << engine(running) << localModel() << keys() << prices() << dataFolder();
}

} // namespace pal
