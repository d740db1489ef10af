#include "core/solve/artifacts.h"

#include "core/base/files.h"
#include "core/protocol/artifacts.h"

#include <QDir>
#include <QObject>
#include <QRegularExpression>

#include <algorithm>

namespace pal {

QList<Artifact> artifactsOf(const Solution& solution) {
    QList<Artifact> all;
    const Attempt& deciding = solution.deciding();
    for (const Attempt& attempt : solution.attempts) {
        const bool isOwnStage = attempt.stage == deciding.stage;
        const bool ledToIt = (attempt.round > 0 || (!isOwnStage && attempt.execution.answer)) &&
                             attempt.request.sample == (isOwnStage ? deciding.request.sample : 0);
        for (Artifact artifact : ledToIt || &attempt == &deciding ? attempt.execution.artifacts : QList<Artifact>()) {
            if (artifact.name == passedTypesName) {
                continue;
            }
            if (!attempt.stage.isEmpty() && artifact.name == passedTableName) {
                artifact.name = attempt.stage.toStdString();
            }
            all.removeIf([&](const Artifact& earlier) {
                return earlier.kind == Artifact::Kind::Table && earlier.name == artifact.name;
            });
            all.append(artifact);
        }
    }
    std::ranges::stable_sort(all, {}, &Artifact::kind);
    return all;
}

Result<QStringList> saveArtifacts(const QList<Artifact>& artifacts, const QString& folder) {
    // A program chose the name, so nothing of a path may be left in it.
    static const QRegularExpression gaps(R"([^\p{L}\p{N}_]+)");
    constexpr qsizetype maxNameCharacters = 60;
    if (!artifacts.isEmpty() && !QDir().mkpath(folder)) {
        return failure(QObject::tr("Cannot make the folder %1.").arg(folder));
    }
    QStringList paths;
    for (const auto& [kind, name, bytes] : artifacts) {
        const QString words = QString::fromStdString(name).split(gaps, Qt::SkipEmptyParts).join('-');
        const QString path =
            QDir(folder).filePath(QString("%1-%2.%3")
                                      .arg(QString::number(paths.size() + 1), words.left(maxNameCharacters),
                                           kind == Artifact::Kind::Figure ? "png" : "csv"));
        if (const Result<> written = writeFileAtomically(path, QByteArray::fromStdString(bytes)); !written) {
            return tl::unexpected(written.error());
        }
        paths << path;
    }
    return paths;
}

} // namespace pal
