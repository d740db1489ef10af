#include "core/eval/preparation.h"

#include "core/access/working_folder.h"
#include "core/base/background.h"

#include <QFileInfo>

#include <algorithm>

namespace pal {
namespace {

QCoro::Task<Result<std::shared_ptr<Model>>> opened(ModelChoice choice) {
    if (choice.spec.isEmpty()) {
        co_return failure(QObject::tr("This run came from files, which do not say where requests go. Run its rows "
                                      "again with a model of your choice."));
    }
    const auto open = [choice] { return openModel(choice); };
    if (readsWholeFile(choice)) {
        co_return co_await inBackground(open);
    }
    co_return open();
}

} // namespace

QCoro::Task<Result<QList<Prepared>>> prepare(QList<RunSettings> runs) {
    QList<Prepared> all;
    for (RunSettings& settings : runs) {
        const Result<Template> source = parseTemplate(settings.templateText);
        if (!source) {
            co_return failure(settings.templateName + ": " + source.error().message, source.error().line);
        }
        if (const Result<> attached = checkAttached(source->environment); !attached) {
            co_return tl::unexpected(attached.error());
        }
        if (settings.shard.index < 1 || settings.shard.index > settings.shard.count) {
            co_return failure(QObject::tr("Shards count from 1 to their number: 1/4, 2/4, 3/4 and 4/4."));
        }
        if (const QFileInfo file(fileOf(settings.model)); file.isFile()) {
            settings.model.spec = kindOf(settings.model) + ':' + file.absoluteFilePath();
        }
        const auto same =
            std::ranges::find(all, settings.model, [](const Prepared& run) { return run.settings.model; });
        Result<std::shared_ptr<Model>> model = same != all.end() ? same->model : nullptr;
        if (*model == nullptr) {
            model = co_await opened(settings.model);
        }
        if (!model) {
            co_return tl::unexpected(model.error());
        }
        const auto files = co_await attachedFiles();
        if (!files) {
            co_return tl::unexpected(files.error());
        }
        all.append({settings, *source, *model, *files});
    }
    co_return all;
}

QCoro::Task<Result<QList<UsedFile>>> attachedFiles() {
    const Access access = accessInForce().access;
    const auto identify = [access] { return identifyFiles(access); };
    if (access.files.isEmpty()) {
        co_return identify();
    }
    co_return co_await inBackground(identify);
}

QString fileOf(const ModelChoice& model) {
    return readsWholeFile(model) || kindOf(model) == "local" ? argumentOf(model) : QString();
}

} // namespace pal
