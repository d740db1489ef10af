#include "core/model/probing.h"

#include "core/base/background.h"
#include "core/model/base_url.h"
#include "core/model/dialects/dialect.h"
#include "core/model/server_link.h"

#include <QElapsedTimer>

namespace pal {
namespace {

using namespace std::chrono_literals;

QCoro::Task<Result<QStringList>> modelsOn(Server server, std::stop_token stop) {
    ServerLink link(server);
    const auto dialect = dialectFor(server, {});
    Result<QStringList> names = co_await dialect->listModels(link, stop);
    if (names) {
        names->sort(Qt::CaseInsensitive);
        names->removeDuplicates();
    }
    co_return names;
}

} // namespace

QCoro::Task<Result<QStringList>> listModels(ModelChoice choice, std::stop_token stop) {
    const Result<Server> server = serverFor(choice);
    if (const Result<> usable = server.and_then(checkKey); !usable) {
        co_return Result<QStringList>(tl::unexpect, usable.error());
    }
    co_return co_await modelsOn(*server, stop);
}

QCoro::Task<Result<QString>> testModel(ModelChoice choice, ReplyListener listener, std::stop_token stop) {
    const auto open = [choice] { return openModel(choice); };
    const auto model = co_await inBackground(open);
    if (!model) {
        co_return Result<QString>(tl::unexpect, model.error());
    }
    const QString name = (*model)->name();
    if (readsWholeFile(choice)) {
        co_return Result<QString>(QObject::tr("%1 can be read.").arg(name));
    }
    Request request{.messages = {{Role::User, "Reply with the one word: ready"}}, .sampling = {.maxTokens = 16}};
    QElapsedTimer clock;
    clock.start();
    const ModelResult reply = co_await (*model)->complete(request, listener, stop);
    if (!reply) {
        co_return Result<QString>(failure(reply.error().message));
    }
    const QString seconds = QString::number(static_cast<double>(clock.elapsed()) / 1000, 'f', 1);
    const QString text = reply->text.simplified().left(80);
    co_return Result<QString>(
        (QStringList(QObject::tr("%1 answered in %2 s: “%3”").arg(name, seconds, text)) << reply->notes).join('\n'));
}

QCoro::Task<QList<RunningServer>> findRunningServers(std::stop_token stop) {
    // Something else may hold the port and never answer.
    std::stop_source looking;
    const auto stopLooking = [looking]() mutable { looking.request_stop(); };
    const std::stop_callback onStop(stop, stopLooking);
    const QObject whileLooking;
    QTimer::singleShot(2s, &whileLooking, stopLooking);

    std::vector<std::pair<const Provider*, QCoro::Task<Result<QStringList>>>> searches;
    for (const Provider& provider : providers()) {
        Result<Server> server = serverFor({provider.id});
        if (provider.isDesktopApp && server && isOnThisComputer(server->root)) {
            server->ownKey = QByteArray();
            searches.emplace_back(&provider, modelsOn(*server, looking.get_token()));
        }
    }
    QList<RunningServer> running;
    for (auto& search : searches) {
        const Result<QStringList> models = co_await search.second;
        if (models) {
            running.append({search.first, *models});
        }
    }
    co_return running;
}

} // namespace pal
