#include "core/model/recent_models.h"

#include "core/model/base_url.h"
#include "core/model/model_download.h"
#include "core/model/settings_file.h"

#include <QFileInfo>
#include <QJsonArray>

namespace pal {
namespace {

constexpr const char* fileName = "recent-models.json";

} // namespace

QList<ModelChoice> recentModels() {
    const QJsonArray entries = readSettings(fileName).value_or(QJsonObject()).value("recent")["models"].toArray();
    QList<ModelChoice> choices;
    for (const QJsonValue entry : entries) {
        choices.append({entry["spec"].toString(), entry["baseUrl"].toString()});
    }
    return choices;
}

Result<> addRecentModel(const ModelChoice& choice) {
    constexpr qsizetype mostKept = 10;
    return changeSetting(fileName, "recent", [&](const QJsonObject& recent) {
        QJsonArray entries{QJsonObject{{"spec", choice.spec}, {"baseUrl", choice.baseUrl}}};
        for (const QJsonArray earlier = recent["models"].toArray(); const QJsonValue entry : earlier) {
            if (entries.size() < mostKept && !entries.contains(entry)) {
                entries << entry;
            }
        }
        return QJsonObject{{"models", entries}};
    });
}

QString titleOf(const ModelChoice& choice) {
    QString name = argumentOf(choice);
    QString place = kindOf(choice);
    if (const Provider* provider = findProvider(place)) {
        const Result<QUrl> root = apiRootFor(choice.baseUrl, *provider);
        place = root ? root->authority() : provider->title;
    } else if (place == "replay") {
        name = QFileInfo(name).fileName();
        place = QObject::tr("recorded");
    } else if (place == "local") {
        name = name.isEmpty() ? defaultLocalModel().title : QFileInfo(name).completeBaseName();
    } else {
        return choice.spec;
    }
    return QString("%1 (%2)").arg(name, place);
}

} // namespace pal
