#include "app/cli/models.h"

#include "app/cli/run_text.h"
#include "app/cli/terminal.h"
#include "core/model/base_url.h"
#include "core/model/engine/engine_client.h"
#include "core/model/keys.h"
#include "core/model/local_files.h"
#include "core/model/prices.h"
#include "core/model/probing.h"

#include <QFile>
#include <QJsonArray>

#include <array>
#include <iostream>
#include <unistd.h>

namespace pal::cli {
namespace {

ModelChoice choiceOf(const std::string& spec, const Options& options) {
    return {QString::fromStdString(spec), QString::fromStdString(options.baseUrl)};
}

Status conclude(const Options& options, const Result<QString>& result) {
    const QString message = result ? *result : result.error().message;
    if (options.json) {
        printJson(QJsonObject{{"ok", result.has_value()}, {"message", message}});
    }
    if (!result) {
        say("palwb: " + message);
    } else if (!options.json) {
        print(message + '\n');
    }
    return result ? Success : Failure;
}

Status conclude(const Options& options, const Result<>& result, const QString& success) {
    return conclude(options, result.map([&] { return success; }));
}

/// Each entry has a `spec` and a `detail`.
Status printList(const Options& options, const QJsonArray& entries) {
    if (options.json) {
        printJson(entries);
        return Success;
    }
    qsizetype width = 0;
    for (const QJsonValue entry : entries) {
        width = std::max(width, entry["spec"].toString().size() + 2);
    }
    for (const QJsonValue entry : entries) {
        print((entry["spec"].toString().leftJustified(width) + entry["detail"].toString()).trimmed() + '\n');
    }
    return Success;
}

void addServed(QJsonArray& entries, const QString& provider, const QStringList& names, const QString& detail) {
    for (const QString& name : names) {
        entries << QJsonObject{{"spec", provider + ':' + name}, {"detail", detail}, {"available", true}};
    }
}

QJsonArray modelsOnThisComputer() {
    const std::optional<EngineStatus> engine = QCoro::waitFor(engineStatus());
    QJsonArray entries;
    for (const LocalFile& file : localFiles()) {
        const bool isLoaded = engine && engine->file == localPath(file.model);
        entries << QJsonObject{{"spec", file.choice().spec},
                               {"detail", file.model.title + ": " + file.stateText() + (isLoaded ? ", loaded" : "")},
                               {"available", file.state == LocalFile::State::Whole}};
    }
    if (engine && !engine->file.isEmpty() && !engine->file.startsWith(modelsFolder() + '/')) {
        addServed(entries, "local", {engine->file}, QObject::tr("loaded"));
    }
    for (const auto& [provider, names] : QCoro::waitFor(findRunningServers())) {
        addServed(entries, provider->id, names, QObject::tr("%1, running on this computer").arg(provider->title));
    }
    return entries;
}

/// Never an argument, which would show in `ps` and in the shell's history.
QString keyFromInput(const Server& server) {
    if (isatty(STDIN_FILENO) != 0) {
        const char* typed = getpass(qPrintable(QObject::tr("Key for %1: ").arg(server.origin())));
        return QString::fromUtf8(typed);
    }
    std::array<char, 32 << 10> bytes{}; // More than a key may have, so one that is too long is refused and not cut.
    std::cin.read(bytes.data(), bytes.size());
    return QString::fromUtf8(bytes.data(), std::cin.gcount());
}

} // namespace

Status listModels(const Options& options) {
    if (options.subject.empty() || options.subject == "local") {
        return options.baseUrl.empty() ? printList(options, modelsOnThisComputer())
                                       : refuse({QObject::tr("With a base URL, name its provider, such as openai.")});
    }
    const ModelChoice choice = choiceOf(options.subject, options);
    if (const Result<> usable = serverFor(choice).and_then(checkKey); !usable) {
        return refuse(usable.error());
    }
    const Result<QStringList> names = QCoro::waitFor(pal::listModels(choice));
    if (!names) {
        return conclude(options, tl::unexpected(names.error()));
    }
    QJsonArray entries;
    addServed(entries, kindOf(choice), *names, {});
    return printList(options, entries);
}

Status testModel(const Options& options) {
    const ModelChoice choice = choiceOf(options.model, options);
    if (const auto model = openModel(choice); !model) {
        return refuse(model.error());
    }
    return conclude(options, QCoro::waitFor(pal::testModel(choice, {.onStatus = showProgress})));
}

Result<> fetchModel(const HubModel& model) {
    const QString facts = model.bytes > 0 ? downloadSize(model.bytes) + ", " + model.licence : model.repository;
    say(QObject::tr("Downloading %1 (%2) from huggingface.co. Ctrl+C stops it, and the next run goes on from there.")
            .arg(model.title, facts));
    const auto onProgress = [](qint64 done, qint64 total) {
        showProgress(QObject::tr("%1 of %2").arg(downloadSize(done), downloadSize(total)));
    };
    return QCoro::waitFor(download(model, onProgress, {}));
}

Status downloadModel(const Options& options) {
    const Result<HubModel> model = hubModelNamed(QString::fromStdString(options.model));
    if (!model) {
        return refuse(model.error());
    }
    const QString use = QObject::tr("Use it with --model %1").arg(LocalFile{*model}.choice().spec);
    if (QFile::exists(localPath(*model))) {
        return conclude(options, QObject::tr("There is a file named %1 already. %2").arg(model->file, use));
    }
    return conclude(options, fetchModel(*model), QObject::tr("Downloaded. %1").arg(use));
}

Status deleteModel(const Options& options) {
    return conclude(options, QCoro::waitFor(deleteLocalFile(QString::fromStdString(options.subject))),
                    QObject::tr("Deleted."));
}

Status changeKey(const Options& options, const ModelsOptions& own) {
    const Result<Server> server = serverFor(choiceOf(options.subject, options));
    if (!server) {
        return refuse(server.error());
    }
    const Result<> changed = QCoro::waitFor(own.remove ? forgetKey(*server) : storeKey(*server, keyFromInput(*server)));
    const QString done = own.remove ? QObject::tr("Removed. %1 gets %2.") : QObject::tr("Saved. %1 gets %2.");
    return conclude(options, changed, done.arg(server->origin(), keySourceOf(*server).description()));
}

Status changePrice(const Options& options, const ModelsOptions& own) {
    const QString spec = QString::fromStdString(options.subject).trimmed();
    if (own.remove || !own.price.empty()) {
        const Result<> set =
            setPrice(spec, own.remove ? std::nullopt : std::optional(Price{own.price[0], own.price[1]}));
        if (!set) {
            return refuse(set.error());
        }
    }
    const auto prices = loadPrices();
    if (!prices) {
        return refuse(prices.error());
    }
    QJsonArray entries;
    for (const auto& [model, price] : prices->asKeyValueRange()) {
        const QString detail = QObject::tr("$%1 for a million prompt tokens, $%2 for a million reply tokens")
                                   .arg(price.prompt)
                                   .arg(price.reply);
        if (spec.isEmpty() || model == spec) {
            entries << QJsonObject{
                {"spec", model}, {"detail", detail}, {"prompt", price.prompt}, {"reply", price.reply}};
        }
    }
    if (entries.isEmpty()) {
        say(QObject::tr("No price is set."));
    }
    return printList(options, entries);
}

Status changeServer(const Options& options, const ModelsOptions& own) {
    const ModelChoice choice = choiceOf(options.subject, options);
    const Result<Server> server = serverFor(choice);
    if (!server) {
        return refuse(server.error());
    }
    const Provider& provider = *findProvider(kindOf(choice));
    Result<> changed;
    if (!choice.baseUrl.isEmpty() && !provider.hasFixedAddress()) {
        changed = setUsualAddress(provider, choice.baseUrl);
    } else if (!choice.baseUrl.isEmpty() && own.proxy.empty()) {
        return refuse(
            {QObject::tr("%1's address is fixed. Save another server's as “compatible”.").arg(provider.title)});
    }
    if (changed && !own.proxy.empty()) {
        changed = setBypassesProxy(*server, own.proxy == "none");
    }
    const bool isDirect = settingsOf(*server).bypassesProxy || isOnThisComputer(server->root);
    return conclude(options, changed,
                    QObject::tr("%1 is reached %2, and gets %3.")
                        .arg(withoutSecrets(server->root),
                             isDirect ? QObject::tr("directly") : QObject::tr("through the system's proxy, if any"),
                             keySourceOf(*server).description()));
}

Status stopModels(const Options& options) {
    return conclude(options, QCoro::waitFor(stopEngine()).map([](bool wasRunning) {
        return wasRunning ? QObject::tr("The local engine has ended.") : QObject::tr("No local engine was running.");
    }));
}

} // namespace pal::cli
