#include "core/eval/export.h"

#include "core/eval/export_formats.h"
#include "core/eval/run_file.h"
#include "core/eval/run_lines.h"
#include "core/eval/run_table.h"

#include <QFileInfo>
#include <QSaveFile>

namespace pal {
namespace {

void writeLines(const Exporting& exporting) {
    for (const Run& run : exporting.runs) {
        forEachLine(exporting.sql, run, [&](const QByteArray& line) {
            exporting.out.write(line + '\n');
            return exporting.onRow();
        });
    }
}

/// A pipe or a device is written to as it is. Any other file is replaced in one step.
Result<> writeTo(const QString& path, const std::function<Result<>(QFileDevice&)>& write) {
    const QFileInfo target(path);
    const bool isSpecial =
        path.startsWith("/dev/std") || path.startsWith("/dev/fd/") || (target.exists() && !target.isFile());
    QFile direct(path);
    QSaveFile replacing(path);
    QFileDevice& file = isSpecial ? static_cast<QFileDevice&>(direct) : replacing;
    if (file.open(isSpecial && target.isFile() ? QIODevice::Append : QIODevice::WriteOnly)) {
        if (Result<> written = write(file); !written) {
            return written;
        }
        if (file.error() == QFile::NoError && file.flush() && (isSpecial || replacing.commit())) {
            return {};
        }
    }
    return failure(QObject::tr("Cannot save %1: %2.").arg(path, file.errorString()));
}

} // namespace

QStringList exportSuffixes() {
    return {"jsonl", "csv", "xml", "html"};
}

ExportFormat exportFormatOf(const QString& path) {
    const QString suffix = QFileInfo(path).suffix().toLower();
    return static_cast<ExportFormat>(
        std::max<qsizetype>(0, exportSuffixes().indexOf(suffix == "htm" ? "html" : suffix)));
}

QCoro::Task<Result<>> exportRuns(const RunStore& store, QList<RunId> ids, ExportFormat format, QString path,
                                 Watch watch) {
    return store.file().apart([=, locks = store.file().locks](Database& database) {
        return writeTo(path, [&](QFileDevice& file) {
            return database.read([&](Transaction& sql) {
                if (QStringList{"xlsx", "xls", "ods", "pdf"}.contains(QFileInfo(path).suffix().toLower())) {
                    sql.fail({QObject::tr(
                        "Runs are exported as .jsonl, .csv, .xml or .html. A spreadsheet opens the .csv.")});
                }
                QList<Run> runs;
                int total = 0;
                for (const RunId id : ids) {
                    total += runs.emplace_back(readRun(sql, locks, id)).score.total;
                }
                const auto onRow = [&, done = 0]() mutable {
                    orFail(sql, watch.reach(++done, total));
                    if (file.error() != QFile::NoError) {
                        sql.fail({QObject::tr("Cannot save %1: %2.").arg(path, file.errorString())});
                    }
                    return !sql.failed();
                };
                static constexpr std::array writers{writeLines, writeCsv, writeJUnit, writeReport};
                if (!sql.failed()) {
                    writers.at(static_cast<std::size_t>(format))({sql, file, runs, onRow});
                }
            });
        });
    });
}

QCoro::Task<Result<QByteArray>> exportRow(const RunStore& store, RunId id, int number, const QJsonObject& more) {
    return store.file().reader.read([id, number, more, locks = store.file().locks](Transaction& sql) {
        const Run run = readRun(sql, locks, id);
        return lineOf(run, readRow(sql, id, number), more);
    });
}

} // namespace pal
