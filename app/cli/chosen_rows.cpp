#include "app/cli/chosen_rows.h"

#include "app/cli/interrupt.h"
#include "app/cli/terminal.h"
#include "core/base/files.h"
#include "core/dataset/public_sets.h"

#include <QCoreApplication>
#include <QFileInfo>

#include <mutex>

namespace pal::cli {
namespace {

Result<QString> datasetPath(const QString& subject) {
    if (subject == "-") {
        constexpr qint64 maxPipedBytes = 256 << 20;
        QFile input;
        input.open(stdin, QIODevice::ReadOnly);
        return readText(input, QObject::tr("Standard input"), maxPipedBytes).and_then(savePastedRows);
    }
    const auto set = QFileInfo(subject).isFile() ? std::nullopt : findPublicSet(subject);
    if (!set) {
        if (QFileInfo::exists(subject)) {
            return subject;
        }
        QStringList names;
        for (const PublicSet& known : publicSets()) {
            names << known.name;
        }
        return failure(
            QObject::tr("There is no file %1. The public data sets are: %2.").arg(subject, names.join(", ")));
    }
    say(creditOf(*set));
    const auto onProgress = [](qint64 done, qint64 /*total*/) {
        showProgress(QObject::tr("Downloading: %1 kB").arg(done / 1000));
    };
    return QCoro::waitFor(fetchPublicSet(*set, onProgress, interruption()));
}

/// The rows may be read twice, and what was found is said once.
std::function<void(const DatasetSummary&)> noteTeller(bool skipBadRows) {
    return [skipBadRows, told = std::make_shared<std::once_flag>()](const DatasetSummary& summary) {
        QStringList notes = summary.layout.notes;
        if (summary.bad > 0) {
            notes << (skipBadRows ? summary.problemsText() + QObject::tr("\nThose rows are left out.")
                                  : QObject::tr("Some rows cannot be used. Mend them, or give --skip-bad-rows."));
        } else if (summary.labelled == 0) {
            notes << QObject::tr("No row has a label. --column label=NAME names their column.");
        }
        std::call_once(*told, [&] {
            QMetaObject::invokeMethod(QCoreApplication::instance(), [notes] { std::ranges::for_each(notes, say); });
        });
    };
}

} // namespace

Result<RowSource> chosenRows(const QString& subject, const QStringList& inputs, const RunOptions& more) {
    QStringList columns;
    for (const std::string& column : more.columns) {
        columns << QString::fromStdString(column);
    }
    return mappingFromText(columns.join('\n')).and_then([&](const Mapping& mapping) {
        return datasetPath(subject).map([&](const QString& path) {
            return rowsOfFile({{path, mapping, inputs}, more.limit, more.skipBadRows, noteTeller(more.skipBadRows)},
                              interruption());
        });
    });
}

QString datasetNameOf(const QString& subject) {
    return subject == "-" ? QObject::tr("standard input") : QFileInfo(subject).completeBaseName();
}

} // namespace pal::cli
